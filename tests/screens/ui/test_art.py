import re

import pytest

from screens.terminal.ansifile import parse_art, parse_picture
from screens.terminal.art_printer import ArtPrinter
from screens.terminal.canvas import BLUE, BRIGHT, GREEN, GREY, RED, WHITE, style
from screens.terminal.kinds import KINDS
from screens.ui import own_art
from tests.support.caller import PASSWORD
from tests.support.inspector import Inspector
from tests.support.processes import door32
from tests.support.world import account, free_port


def with_sauce(art, ice=False, font="IBM VGA"):
    record = b"SAUCE00".ljust(94) + b"\1\1P\0".ljust(11, b"\0") + bytes([ice]) + font.encode()
    return art + b"\x1a" + record.ljust(128, b"\0")


ICE = b"\x1b[0;5;47m \x1b[41m\xdc\x1b[44mx\x1b[0;47m "
MANY_COLOURS = b"\x1b[38;5;196mr\x1b[38;2;0;255;0;44mg\x1b[0m\x1b[1;10;20;200tb\x1b[38:2::250:250:250mw"
TOPAZ = with_sauce(b"\xaf\xf8", font="Amiga Topaz 2+")
TALL = b"\r\n".join(b"\x1b[1;32mrow %02d" % number + b"\xdb" * 74 for number in range(40))


async def call_with_title(world, data, kind, **options):
    art = world.folder / "title.ans"
    art.write_bytes(data)
    await world.start(art={"title": str(art)})
    caller = await world.connect(kind, **options)
    # The emulator of ANSI keeps to what every classic terminal has.
    caller.terminal.strict = options.get("reports") != "syncterm"
    return caller


def colours_at(caller, text):
    x, y = caller.find(text)
    cells = [caller.terminal.screen.buffer[y][column] for column in range(x, x + len(text))]
    return [(cell.fg, cell.bg) for cell in cells]


@pytest.mark.parametrize("art", [with_sauce(ICE, ice=True), b"\x1b[?33h" + ICE])
def test_ice_colours_are_bright_papers_and_blocks_stand_in_for_them(art):
    papers = [paper for _, _, paper in parse_picture(art).cells[0]]
    assert papers == [WHITE, RED | BRIGHT, BLUE | BRIGHT, GREY]
    styles = [style(WHITE), style(RED | BRIGHT, GREY), style(GREY, BLUE), style(GREY, GREY)]
    assert parse_art(art) == [("█▀x ", bytes(styles))]


def test_without_ice_colours_blinking_changes_nothing():
    assert parse_art(with_sauce(ICE)) == parse_art(ICE.replace(b"5;", b""))


def test_further_colours_have_their_nearest_and_hide_no_code_after_them():
    [(text, styles)] = parse_art(MANY_COLOURS)
    assert (text, styles) == ("rgbw", bytes([RED, style(GREEN, BLUE), BLUE, WHITE]))


@pytest.mark.parametrize(
    ("art", "shown"),
    [
        (b"\x1b]8;;http://example.org/\aby Drip\x1b]8;;\a", "by Drip"),
        (b"\x1b]0;title\x1b\\a\x1bPq#0;2;0;0;0\r\n~~\x1b\\b\x1b(Bc", "abc"),
        (b"a\x1b]4;1;never ended\rb", "b"),
        (b"\x14\x15\x17\x1d\x12\x13\x1c\x7f\x0b\x0c\x08\x07\x03", "¶§↨↔↕‼∟⌂♂♀◘•♥"),
        (with_sauce(b"\x0c\xaf\xb8\x9b1m\xb0\xf8\xb7", font="Amiga Topaz 2+"), "¯¸°ø·"),
        (with_sauce("żółw█".encode("cp852"), font="IBM VGA 852"), "żółw█"),
        ("▄▀".encode(), "▄▀"),
        ("Γö▄▄▄".encode("cp437"), "Γö▄▄▄"),
    ],
)
def test_each_byte_shows_what_its_artist_saw(art, shown):
    assert [text for text, _ in parse_art(art)] == [shown]


@pytest.mark.parametrize(("kind", "shown"), [("ansi", "█+ xé█"), ("utf8", "█╭ xé█")])
async def test_a_sysops_art_in_utf8_keeps_its_columns_on_any_terminal(world, kind, shown):
    caller = await call_with_title(world, "█╭水xé█".encode(), kind)
    await caller.see("Name:", shown)


@pytest.mark.parametrize(
    ("kind", "name", "inks"),
    [
        ("utf8", "xterm-kitty", ["ff0000", "00ff00", "0a14c8", "fafafa"]),
        ("ansi", "syncterm", ["ff0000", "00ff00", "0a14c8", "fafafa"]),
        ("utf8", "xterm-256color", ["ff0000", "00ff00", "0000d7", "ffffff"]),
        ("utf8", "linux", ["red", "green", "blue", "brightwhite"]),
        ("ansi", "ansi", ["red", "green", "blue", "white"]),
    ],
)
async def test_each_terminal_gets_all_the_colours_that_it_has(world, kind, name, inks):
    caller = await call_with_title(world, MANY_COLOURS, kind, reports=name)
    await caller.see("Name:", "rgbw")
    assert [ink for ink, _ in colours_at(caller, "rgbw")] == inks


@pytest.mark.parametrize(
    ("kind", "name", "sent"),
    [("utf8", "xterm", "♥►‼".encode()), ("ansi", "syncterm", b"\x03\x10!"), ("ansi", "ansi", b"*>!")],
)
async def test_low_pictures_go_only_where_they_are_no_commands(world, kind, name, sent):
    caller = await call_with_title(world, b"<\x03\x10\x13>", kind, reports=name)
    await caller.see("Name:")
    assert b"<%b>" % sent in caller.received


@pytest.mark.parametrize(("kind", "shown"), [("amiga", "¯ø"), ("utf8", "¯ø"), ("ansi", "-o")])
async def test_art_in_an_amiga_font(world, kind, shown):
    caller = await call_with_title(world, TOPAZ, kind, reports={"ansi": "ansi"}.get(kind))
    await caller.see("Name:", shown)


def test_syncterm_draws_it_in_that_font_and_goes_back_to_its_own():
    picture = parse_picture(TOPAZ)
    sent = ArtPrinter(picture, KINDS["ansi"], "syncterm", own_font=17).row(picture.cells[0])
    assert re.fullmatch(rb"\x1b\[0;40 D.*\xaf\xf8\x1b\[0;17 D", sent)


def rows_shown(caller):
    return [int(number) for number in re.findall(r"(?m)^row (\d\d)█{74}$", caller.text)]


@pytest.mark.parametrize(("kind", "name"), [("ansi", "ansi"), ("utf8", "xterm")])
async def test_tall_art_scrolls_by_once_and_its_end_stays_above_the_login(world, monkeypatch, kind, name):
    monkeypatch.setattr(own_art, "SECONDS_A_ROW", 0.001)
    caller = await call_with_title(world, TALL, kind, reports=name)
    await caller.see("Name:")
    assert re.findall(rb"row (\d\d)", caller.received) == [b"%02d" % number for number in range(40)]
    assert rows_shown(caller) == list(range(19, 40)) and not caller.shows("Any key")
    await caller.press("\x0cDr", "Name: Dr")  # Ctrl-L paints all anew
    assert rows_shown(caller) == list(range(19, 40))


@pytest.mark.parametrize("keys", [" Drip", "Drip"])
async def test_any_key_skips_to_the_end_and_a_name_typed_ahead_is_kept(world, monkeypatch, keys):
    monkeypatch.setattr(own_art, "SECONDS_A_ROW", 60)
    account(world.store, "Drip")
    caller = await call_with_title(world, TALL, "utf8")
    await caller.see("row 00", "row 20", "Any key skips this.")
    await caller.press(keys, "Name: Drip")
    assert rows_shown(caller) == list(range(19, 40))
    await caller.press(f"\r{PASSWORD}\r", "Main menu")
    assert not caller.shows("row ")


async def test_tall_goodbye_art_scrolls_through_a_door(doors):
    (doors.folder / "bye.ans").write_bytes(b"\r\n".join(TALL.split(b"\r\n")[:24]))
    config = doors.folder / "config.toml"
    config.write_text('[art]\ngoodbye = "bye.ans"\n')
    caller = await doors.over_pipes(door32(doors.folder, "Drip"), "--config", config)
    await caller.see("Main menu")
    caller.type("q")
    await caller.hung_up_on()
    assert rows_shown(caller) == list(range(3, 24)) and b"row 00" in caller.received


async def test_a_door_caller_sees_the_title_and_a_key_goes_on_to_where_it_leads(doors):
    (doors.folder / "title.ans").write_bytes(b"\x1b[1;35mPUDDLE BBS")
    config = doors.folder / "config.toml"
    config.write_text('[art]\ntitle = "title.ans"\n')
    caller = await doors.over_pipes(door32(doors.folder, "Drip"), "--config", config)
    await caller.until(lambda: b"PUDDLE" in caller.received)
    await caller.press("s", "Pawns: 32")


async def test_the_title_goes_by_itself(world, monkeypatch):
    monkeypatch.setattr(own_art, "SECONDS_TO_ADMIRE", 0.01)
    (world.folder / "title.ans").write_bytes(MANY_COLOURS)
    rlogin = {"port": free_port(), "hosts": [{"tag": "north", "secret": "a long secret"}]}
    await world.start(art={"title": str(world.folder / "title.ans")}, rlogin=rlogin)
    caller = await world.connect("utf8", way="rlogin", telnet=False)
    caller.send(b"\0a long secret\0Drip\0xterm/9600\0")
    await caller.see("Main menu")
    assert b"38;5;196" in caller.received and not caller.shows("rgbw")


@pytest.mark.parametrize("kind", KINDS)
async def test_the_boards_name_is_on_the_title_and_the_paper(world, monkeypatch, kind):
    name = "The Very Leaky Bucket Club BBS"
    inspector = Inspector(monkeypatch)
    await world.start(name=name)
    caller = await world.connect(kind)
    await caller.see(name, "Name:")
    await caller.sign_up("Drip")
    await caller.press("n", name, "Q")
    assert inspector.faults == set()
