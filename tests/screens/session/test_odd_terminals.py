"""Noise, parity, and terminals that are not what their names say."""

import asyncio
import unicodedata

import pytest

from engine.names import without_vowel_signs
from screens.terminal.charsets import UNICODE
from tests.screens.ui.test_screen_errors import calls
from tests.support.caller import PASSWORD, Caller
from tests.support.emulators import FTELNET, SYNCTERM
from tests.support.processes import door32
from tests.support.world import account, eventually, free_port, new_game, pour

CONNECT = b"\r\nCONNECT 2400\r\n"
NOISE = [b"\r\nRING\r\n" + CONNECT, b"~\xfe\x02\x032\xb4}\xe0\r3\x81\x1e", b"2\xf8\x80\x1c\xfex"]


async def silent(world, kind="plain", first=b""):
    """A raw line that answers nothing, at the question."""
    await world.start()
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["telnet"])
    writer.write(first)
    await reader.readuntil(b"PRESS 1-6: ")
    return world.keep(Caller(reader, writer, kind, telnet=False, answers=False))


async def test_noise_and_wrong_answers_bring_the_question_again(world, monkeypatch):
    caller = await silent(world, first=CONNECT)
    for wrong in (b"9\r\n", b"9", b"\r", b"\xff\xf6", *NOISE):
        caller.send(wrong)
        await caller.see("TERMINAL")
        assert caller.text.count("TERMINAL") == 1 and not caller.shows("Name")
    # A busy machine's delay must not make a digit seem the start of what is sent.
    monkeypatch.setattr("screens.session.question.BURST_GAP", 1)
    for byte in CONNECT:  # as slowly as a modem says it
        caller.send(bytes([byte]))
        await asyncio.sleep(0.004)
    await caller.see("TERMINAL")
    await caller.press("4Drip\r", "Drip is new")


@pytest.mark.parametrize("noise", NOISE)
async def test_noise_is_no_name_on_a_terminal_that_needs_no_question(world, noise):
    caller = await world.connect()
    caller.send(noise)
    await caller.see("Name:")
    await caller.quiet(0.05)
    await caller.press("Drip\r", "Drip is new")


def with_parity(text):
    return bytes(code | code.bit_count() % 2 << 7 for code in text.encode())


async def test_even_parity_is_found_without_the_question_too(world):
    caller = await world.connect("plain")
    await caller.see("Name:")
    caller.send(with_parity("\r"))
    [call] = calls(world)
    await eventually(lambda: call.line.has_parity)
    caller.send(with_parity("Drip\r"))
    await caller.see("Drip is new")


async def test_even_parity_gets_plain_text(world):
    caller = await silent(world)
    assert with_parity("4\r") == b"\xb4\x8d"
    caller.send(with_parity("4\r"))
    await caller.see("Name:")
    caller.send(with_parity("Dripx\x7f\rpw\rpw\rsd2d4\r"))
    await caller.see("Pawns: 31", "Drip")
    assert world.store.users.find("Drip")


async def test_an_atari_st_gets_plain_text(world):
    caller = await world.connect("plain", reports="AtariST+VT52")
    await caller.sign_up("Drip")


async def test_the_first_screen_waits_for_no_probe(world):
    caller = await world.connect("ansi", reports="xterm", answers=False)
    caller.terminal.strict = False
    await caller.see("Name:", "█".encode().decode("cp437"))
    caller.send(b"\x1b[1;3R\x1b[1;4R")
    await caller.see("Name:", "█████")


async def test_a_terminal_that_the_caller_has_chosen_outranks_the_probe(world):
    caller = await world.call("Drip", "utf8")
    caller.terminal.strict = False
    await caller.press("*", "TERMINAL")
    await caller.press("3c", "< Amiga")
    again = await world.connect("utf8")
    again.terminal.strict = False
    await again.press(f"Drip\r{PASSWORD}\rc", "< Amiga")


@pytest.mark.parametrize("reports", ["xterm", "vt100"])
async def test_a_terminal_that_draws_ambiguous_characters_double_is_sent_none(world, reports):
    pour(world.store, new_game(world.store, "Drip", "Żółć", size=5), *[min] * 8)
    caller = await world.connect("utf8", reports=reports)
    caller.terminal.screen.draws_double, caller.terminal.strict = True, False
    await caller.until(lambda: caller.shows("Name:") and caller.shows("/__/"))
    caller.terminal.strict = True
    before = len(caller.received)
    await caller.log_in("Drip")
    for keys, seen in (("x", "Your turn"), ("qs", "Pawns: 32"), ("qr", "Rankings"), ("qc", "< UTF-8")):
        await caller.press(keys, seen)
    sent = set(caller.received[before:].decode())
    assert not {character for character in sent if unicodedata.east_asian_width(character) == "A"}


async def test_a_name_with_vowel_signs_is_taken_and_keeps_the_columns(world):
    caller = await world.connect("utf8")
    await caller.sign_up("किरण")
    assert world.store.users.find("किरण").name == "किरण"
    assert caller.terminal.lines[0].endswith(" kirn ")
    assert UNICODE.spell("कमल & किरण") == "कमल & kirn"


def test_only_a_scripts_own_signs_count_as_vowels():
    assert [without_vowel_signs(name) for name in ("किरण", "น้ำ", "முருகன்")] == ["करण", "น", "மரகன"]
    for odd in ("िक", "Bिob", "Bo\u0336b", "क\u093f\u093f", "क\ufe0f", "ក\u17b4", "1ि"):
        assert not without_vowel_signs(odd).isalnum()


@pytest.mark.parametrize(("maker", "has_mouse"), [(SYNCTERM, True), (FTELNET, True), (None, False)])
async def test_the_mouse_follows_the_maker_where_no_name_tells(world, maker, has_mouse):
    account(world.store, "Drip")
    caller = await world.connect(reports="ansi-bbs")
    caller.terminal.maker = maker
    await caller.log_in("Drip")
    await caller.press("c", "Settings")
    assert (b"\x1b[?1000h" in caller.received) == has_mouse


async def test_through_a_bbs_syncterm_gets_its_mouse_and_topaz_and_its_own_font_back(doors):
    caller = await doors.over_pipes(door32(doors.folder, "Drip"))
    caller.terminal.maker, caller.terminal.font = SYNCTERM, 26
    await caller.until(lambda: b"\x1b[?1000h" in caller.received)
    caller.click(*caller.find("Looks wrong?"))
    await caller.see("TERMINAL")
    await caller.press("3", "Main menu")
    assert caller.terminal.font == 40
    await caller.press("q", "Goodbye")
    await caller.hung_up_on()
    assert caller.terminal.font == 26


async def test_an_rlogin_board_that_reports_no_size_has_its_terminal_asked(world):
    await world.start(rlogin={"port": free_port(), "hosts": [{"tag": "north", "secret": "the north secret"}]})
    caller = await world.connect(way="rlogin", telnet=False, size=(100, 37))
    caller.terminal.strict = False
    caller.send(b"\0the north secret\0Drip\0ansi-bbs/38400\0")
    await caller.until(lambda: "Q Quit" in caller.terminal.lines[36])
