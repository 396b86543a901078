"""Nothing typed, pasted or clicked by mistake may decide a game."""

import asyncio

import pytest

from screens.session import bursts
from screens.ui import pointing
from tests.support.caller import PASSWORD
from tests.support.emulators import EMULATORS
from tests.support.world import account, new_game, pour

QUESTION = "You cannot come back"
STRAY = "stray typing"
DROPPED = "the rest was dropped"


async def at_board(world, kind="ansi", **options):
    pour(world.store, new_game(world.store, "Drip", "Drop", size=5), "a1", "e5")
    caller = await world.call("Drip", kind, **options)
    await caller.press("x", "game 1")
    await caller.quiet()
    return caller


def new_moves(world):
    return [move.move for move in world.store.games.get(1).moves[2:]]


def posts(world, wall="1"):
    return [post.text for post in world.store.walls.get(wall).posts]


async def type_like_a_person(caller, text):
    for key in text:
        caller.type(key)
        await asyncio.sleep(1.2 * bursts.BURST_GAP)


@pytest.mark.parametrize("kind", EMULATORS)
async def test_a_word_that_starts_with_r_resigns_nothing(world, kind):
    caller = await at_board(world, kind)
    await caller.press("ready?", STRAY)
    await caller.press("yr", QUESTION)
    assert new_moves(world) == []
    await caller.press("y", "Drop wins")


@pytest.mark.parametrize("other", ["e", "\r", " ", "?", "n", "q"])
async def test_any_other_key_cancels(world, other):
    caller = await at_board(world)
    await caller.press("r", QUESTION)
    await caller.press(other, "Resign ", "Help")
    await caller.press("yc3\r", "Waiting for Drop")
    assert new_moves(world) == ["c3"]


@pytest.mark.parametrize("kind", EMULATORS)
async def test_a_yes_that_is_typed_ahead_does_not_answer(world, kind):
    caller = await at_board(world, kind)
    await caller.press("ryy", QUESTION)
    await caller.quiet()
    assert new_moves(world) == []
    await caller.press("y", "Drop wins")


async def test_a_yes_that_crosses_the_question_on_a_slow_line_does_not_answer(world):
    caller = await at_board(world, answers=False)
    await caller.press("r", QUESTION)
    caller.send(b"y\x1b[23;20R")  # the key left before the terminal had reached the question
    await caller.quiet(0.4)
    assert new_moves(world) == []
    await caller.press("y", "Drop wins")


async def test_a_terminal_that_never_reports_its_cursor_can_still_say_yes(world):
    caller = await at_board(world, answers=False)
    await caller.press("r", QUESTION)
    await caller.press("y", "Drop wins")


@pytest.mark.parametrize("text", ["hi there ", "very", "zz\r"])
async def test_words_typed_slowly_on_a_board_make_no_move(world, monkeypatch, text):
    monkeypatch.setattr(pointing, "_TYPING_PAUSE", 600)  # so that a busy machine's delay is no pause
    caller = await at_board(world)
    await type_like_a_person(caller, text)
    await caller.press("\x15c3\r", "Waiting for Drop")
    assert new_moves(world) == ["c3"]


@pytest.mark.parametrize("kind", EMULATORS)
async def test_a_paste_on_a_board_makes_no_move(world, kind):
    caller = await at_board(world, kind)
    caller.paste("ok then\r\rb2\rry")
    await caller.see("no field here" if caller.brackets_pastes else STRAY)
    await caller.press("c3\r", "Waiting for Drop")
    assert new_moves(world) == ["c3"]


async def test_a_pasted_move_waits_for_enter(world):
    caller = await at_board(world, "utf8")
    caller.paste("C3\r")
    await caller.see("Pour: c3")
    assert new_moves(world) == []
    await caller.press("\r", "Waiting for Drop")


async def test_a_pasted_yes_does_not_answer(world):
    caller = await at_board(world, "utf8")
    await caller.press("r", QUESTION)
    caller.paste("y")
    await caller.see(STRAY)
    assert new_moves(world) == []


@pytest.mark.parametrize("kind", ["utf8", "ansi"])
async def test_a_bracketed_paste_stays_in_the_post(world, kind):
    caller = await at_board(world, kind)
    await caller.press("wp", "Cancel")
    caller.paste("good luck\rqc3\rry\r")
    await caller.see("good luck qc3 ry")
    assert posts(world) == []
    await caller.press("\r", "Close")
    assert (posts(world), new_moves(world)) == (["good luck qc3 ry"], [])


@pytest.mark.parametrize("kind", ["amiga", "plain", "petscii", "atascii"])
async def test_elsewhere_the_rest_of_a_paste_is_dropped(world, kind):
    caller = await at_board(world, kind)
    await caller.press("wp", "Cancel")
    caller.paste("good luck\rqc3\rry")
    await caller.see("good luck", DROPPED)
    await caller.press("q", "Resign")
    assert (posts(world), new_moves(world)) == (["good luck"], [])


async def test_a_paste_that_trickles_in_at_300_baud_is_dropped_too(world, monkeypatch):
    seconds_a_character = 1 / 30
    assert 2 * seconds_a_character < bursts.BURST_GAP
    caller = await at_board(world, "petscii")
    await caller.press("wp", "RUN/STOP Cancel")
    for gap in ("BURST_GAP", "_GAP_WITHIN_BURST"):  # so that a busy machine's delay does not end the burst
        monkeypatch.setattr(bursts, gap, 1.5)
    for key in "hi\rqc3\r":
        caller.type(key)
        await asyncio.sleep(seconds_a_character)
    await caller.see(DROPPED)
    assert (posts(world), new_moves(world)) == (["hi"], [])


async def test_a_refused_answer_drops_the_rest_of_its_paste(world):
    caller = await world.call("Drip", "amiga")
    await caller.press("fn", "new game")
    await caller.press("i", "Cancel")
    caller.paste("see you\r\r\r")
    await caller.see(DROPPED, "new game")


async def test_a_short_field_takes_the_first_line_of_a_paste(world):
    account(world.store, "Drip")
    caller = await world.connect("utf8")
    await caller.see("Name:")
    caller.paste(f"Drip\r{PASSWORD}\r")
    await caller.see("Name: Drip", DROPPED)
    assert not caller.shows(PASSWORD)
    await caller.press("\r", "Password:")
    caller.paste(f"{PASSWORD}\r")
    await caller.press("\r", "Main menu")


async def test_bracketed_paste_is_on_only_where_it_works_and_off_after_the_call(world):
    other = await world.call("Drop", "ansi", reports="ansi-bbs")
    assert b"2004" not in other.received
    caller = await world.call("Drip", "utf8")
    assert caller.brackets_pastes
    await caller.press("*", "PRESS")
    assert not caller.brackets_pastes
    await caller.press("\r", "Main menu")
    assert caller.brackets_pastes
    caller.type("q")
    await caller.hung_up_on()
    assert not caller.brackets_pastes


@pytest.mark.parametrize("clicked", ["Log in", "Looks wrong?", "# "])
async def test_a_click_never_types(world, clicked):
    account(world.store, "Drip")
    caller = await world.connect()
    await caller.see("Name:")
    await caller.press("Drip", "Name: Drip")
    x, y = caller.find(clicked)
    caller.click(x, y)
    caller.click(x, y)
    if clicked != "Log in":
        caller.type("\r")
    await caller.press(f"{PASSWORD}\r", "Main menu")


async def test_a_click_on_the_page_does_not_type_into_an_open_field(world):
    caller = await world.call("Drip")
    await caller.press("cp", "Cancel")
    caller.click(*caller.find("Language"))
    await caller.press(f"{PASSWORD}\r", "Choose")


async def test_a_double_click_does_not_reach_the_screen_that_it_opens(world):
    pour(world.store, new_game(world.store, "Drip", "Drop", size=5), "a1", "e5")
    caller = await world.call("Drip")
    await caller.press("f", "Your games", "Drop")
    _, y = caller.find("Your turn")
    caller.click(12, y)
    caller.click(12, y)  # on the board, this is a bucket
    await caller.see("game 1")
    await caller.quiet()
    assert new_moves(world) == []
    caller.click(13, y)
    await caller.see("Waiting for Drop")


async def test_one_packet_can_log_in_pass_the_menus_and_move(world):
    pour(world.store, new_game(world.store, "Drip", "Drop", size=5), "a1", "e5")
    caller = await world.connect("utf8")
    await caller.press(f"Drip\r{PASSWORD}\rxc3\rqsd2d4\rf3-d3\ru", "Pawns: 31", "Moves: 1")
    assert new_moves(world) == ["c3"]


@pytest.mark.parametrize(("kind", "key"), [("ansi", "Esc"), ("petscii", "RUN/STOP")])
async def test_help_names_the_key_that_the_terminal_has(world, kind, key):
    caller = await world.call("Drip", kind)
    await caller.press("s", "Pawns")
    await caller.press("?", f"{key} puts the pawn down")
