import asyncio

import pytest

from screens.session import keyboard
from screens.terminal.kinds import KINDS
from screens.text.words import languages
from tests.support.caller import PASSWORD, Caller
from tests.support.disks import contents
from tests.support.world import account, free_port


async def test_sign_up_then_log_in_after_a_restart(world):
    caller = await world.connect()
    await caller.see("Name:")
    await caller.press("Quentin?\b\r", "Quentin is new", "Password:")
    await caller.press("hunter two\r", "Again:")
    await caller.press("hunter too\r", "did not match", "Password:")
    await caller.press("hunter two\rhunter two\r", "Main menu", "Quentin")
    await caller.press("Q", "Goodbye")
    await caller.hung_up_on()
    stored = b"".join(contents(world.data).values())
    assert b"hunter" not in caller.received + stored and b"scrypt$" in stored

    await world.stop()
    caller = await world.connect()
    await caller.see("Name:")
    await caller.press("QUENTIN\rwrong\r", "Wrong password")
    await caller.press("\r", "Name:")
    await caller.press("quentin\rhunter two\r", "Main menu", "Quentin")


@pytest.mark.parametrize("enter", [b"\r", b"\n", b"\r\n", b"\r\0"])
@pytest.mark.parametrize("backspace", [b"\x08", b"\x7f"])
async def test_every_enter_and_backspace_typed_ahead_of_the_first_screen(world, enter, backspace):
    caller = await world.connect()
    caller.send(enter.join([b"Dripp" + backspace, b"pw", b"pw", b"s"]))
    await caller.see("Pawns: 32", "Drip")
    assert not caller.shows("Dripp")


async def test_the_sysop_stopping_the_server_tells_everyone(world):
    callers = [await world.call("Drip"), await world.connect("utf8")]
    await callers[1].see("Name:")
    await world.stop()
    for caller in callers:
        await caller.see("shutting down")
    assert b"\x1b[?1000h" in callers[0].received and b"\x1b[?1000l" in callers[0].received[-30:]


@pytest.mark.parametrize(
    ("kind", "reports"),
    [(kind, reports) for kind in ("ansi", "utf8") for reports in ("ansi-bbs", "XTERM-256color", "vt100")],
)
async def test_the_character_set_follows_the_probe_whatever_the_name(world, kind, reports):
    caller = await world.connect(kind, reports=reports)
    caller.terminal.strict = False
    await caller.see("Name:", "█████")
    await caller.press("Müller\r", "Müller is new")


async def test_a_raw_terminal_that_answers_the_probe_also_gives_its_size(world):
    caller = await world.connect("ansi", telnet=False, size=(80, 23))
    caller.terminal.strict = False
    await caller.see("Name:", "Log in")
    assert caller.find("Log in")[1] == 22


@pytest.mark.parametrize(
    ("digit", "kind"), list(enumerate(["ansi", "utf8", "amiga", "plain", "petscii", "atascii"], 1))
)
async def test_a_silent_caller_is_asked_and_a_late_answer_is_not_typing(world, digit, kind):
    await world.start()
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["telnet"])
    question = (await reader.readuntil(b"1-%d: " % len(KINDS))).partition(b"TERMINAL")[2]
    assert question == question.upper() and question.isascii() and max(map(len, question.splitlines())) <= 32
    caller = world.keep(Caller(reader, writer, kind, telnet=False))
    caller.send(b"\x1b[2;3R" + b"%d" % digit + caller.terminal.encode("Drip") + b"\x1b[1;3R")
    await caller.press("\rpw\rpw\r", "Main menu")
    assert world.store.users.find("Drip").name == "Drip"


async def test_a_caller_who_echoes_us_is_asked_and_can_play(world):
    await world.start()
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["telnet"])

    async def echo_until(text):
        heard = b""
        while text not in heard:
            heard += (data := await asyncio.wait_for(reader.read(4096), 20))
            assert data, heard
            writer.write(data)
        return heard

    await echo_until(b"1-%d: " % len(KINDS))
    writer.write(b"4")
    assert b"\x1b" not in await echo_until(b"Name: ")
    writer.write(b"Drip\rpw\rpw\r")
    await echo_until(b"Main menu == Drip")
    writer.close()


async def test_a_terminal_name_that_comes_late_still_answers_the_question(world):
    caller = await world.connect("atascii", telnet=False)
    caller.terminal.strict = False
    await caller.see("TERMINAL")
    caller.send(b"\xff\xfb\x18\xff\xfa\x18\0ATASCII\xff\xf0")
    await caller.see("Name:")


async def test_a_wrong_guess_is_corrected_on_the_first_screen_and_remembered_for_that_terminal(world):
    account(world.store, "Drip")
    caller = await world.connect("amiga", reports="syncterm")
    caller.terminal.strict = False
    await caller.see("Looks wrong?")
    await caller.press("*", "TERMINAL")
    await caller.press(f"3Drip\r{PASSWORD}\rc", "Settings", "< Amiga")
    for reports, label in (("syncterm", "< Amiga"), ("ansi-bbs", "< ANSI")):
        await (await world.call("Drip", reports=reports)).press("c", label)


async def test_a_port_of_its_own_needs_no_question(world):
    await world.start(telnet={"terminal_ports": {"petscii": free_port()}})
    caller = await world.connect("petscii", way="petscii", telnet=False)
    caller.terminal.strict = False
    await caller.sign_up("Drip")
    assert b"TERMINAL" not in caller.received


async def test_a_commodore_that_swaps_letter_case_still_logs_in(world):
    account(world.store, "Drip")
    await (await world.connect("petscii")).log_in("dRIP", PASSWORD.upper())


async def test_language_and_password_are_settings_that_last(world):
    caller = await world.call("Drip", "utf8")
    await caller.press("cpwrong\r", "Wrong password")
    await caller.press(f"{PASSWORD}\rnew\rnew\r", "password is changed")
    await caller.press("l" * languages().index("pl"), "Ustawienia", "Język")
    caller = await world.connect()
    await caller.see("Name:")
    await caller.press("#" * languages().index("de"), "Gib deinen Namen")
    await caller.press("#" * (len(languages()) - languages().index("de")), "Type your name")
    caller = await world.connect()
    await caller.press("Drip\rnew\r", "Menu glówne")


async def test_escape_goes_back_but_a_delayed_arrow_does_not(world, monkeypatch):
    monkeypatch.setattr(keyboard, "ESCAPE_WAIT", 600)  # so that a busy machine's delay is no Esc
    caller = await world.call("Drip")
    await caller.press("s", "Pawns: 32")
    for part in (b"\x1b", b"[A\x1b", b"[A\r"):
        caller.send(part)
        await asyncio.sleep(0.2)
    await caller.see("d2 can land on d4")
    monkeypatch.setattr(keyboard, "ESCAPE_WAIT", 0.05)
    await caller.press("\x1b", "Type a jump")  # the first drops the pawn
    await caller.press("\x1b", "Main menu")


async def test_ctrl_l_redraws_and_a_window_can_be_resized(world):
    caller = await world.call("Drip", "utf8")
    await caller.press("s", "Pawns: 32")
    caller.terminal.feed(b"\x1b[2J")
    await caller.press("\x0c", "Pawns: 32", "Q Back")
    for size in ((120, 40), (40, 24), (50, 10)):
        caller.terminal.strict = False  # what was sent for the old size may land anywhere
        caller.resize(size)
        await caller.until(
            lambda size=size: (
                caller.terminal.lines[0][size[0] - 5 :] == "Drip "
                and "Q Back" in "".join(caller.terminal.lines[-2:])
            )
        )
    caller.arrows("down", "down", "down")
    await caller.until(lambda: any(line.split()[:1] == ["7"] for line in caller.terminal.lines))


async def test_help_turns_through_the_three_pages_and_on_to_samotnik(world):
    caller = await world.call("Drip")
    await caller.press("h", "Documentation", "chain reaction", ">>RETURN<<")
    await caller.press("\r", "Full buckets", "Fillings", "three days", ">>RETURN<<")
    await caller.press("\r", "Gamestart", "X-SIZE", "Y-SIZE", "DIRECTION", "BORDERS", "PLAYERS")
    await caller.press("\r", "Samotnik", "jumps")
    await caller.press("\r", ".sam", "7x7")
    for page in range(6, 13):
        await caller.press("\r", f"page {page} of 12")
    await caller.press("\r", "Main menu")


async def test_the_sysops_own_art_and_help_are_served(world):
    (world.folder / "title.ans").write_bytes(b"\x1b[1;35m" + b"MY BOARD".ljust(79, b"\xb1") + b"|\x1aSAUCE")
    (world.folder / "bye.ans").write_bytes(b"CALL AGAIN\x1b]0;x\x07")
    (world.folder / "flut.help").write_bytes(b"A1H \nFirst page\n>>RETURN<<  DG0\nH\nSecond page\nCG0\n")
    files = {"title": "title.ans", "goodbye": "bye.ans", "flut_help": "flut.help"}
    await world.start(art={key: str(world.folder / name) for key, name in files.items()})
    caller = await world.connect()
    await caller.see("MY BOARD" + "▒" * 71 + "|", "Name:")
    await caller.sign_up("Drip")
    await caller.press("h", "First page", ">>RETURN<<")
    await caller.press("\r", "Second page")
    await caller.press("\r", "Samotnik")
    await caller.press("qq", "CALL AGAIN")
    assert not any(code in caller.received for code in (b"SAUCE", b"G0", b"A1H", b"\x07"))
