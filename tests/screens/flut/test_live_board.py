"""The live clock, talk and company, as callers see them."""

import signal
from datetime import timedelta

import pytest

from engine.club.identity import HostIdentity
from engine.club.ignoring import with_ignored
from engine.flut.clock import Clock, time_to_show
from engine.flut.game import Seat
from tests.gallery.flut_table import NAMES, lively_pours
from tests.screens.flut.test_flut import at_board
from tests.screens.test_slow_lines import MOVE, OPENING, cost
from tests.support.live_games import live_game, say
from tests.support.meeting import come_to_board
from tests.support.processes import door32, exit_code
from tests.support.systems import needs_signals
from tests.support.world import START, account, eventually, new_game, pour

SECOND = timedelta(seconds=1)
BYTES_A_SECOND = 240

pytestmark = pytest.mark.usefixtures("straight_to_the_ending")


def posts(world):
    return [post.text for post in world.store.walls.get("1").posts]


def wait_until_left(world, seconds):
    world.now = world.store.schedule.next_deadline(world.store.games.get(1)) - seconds * SECOND


# The clock


async def test_the_form_offers_a_clock_which_ticks_warns_and_runs_out(world):
    caller = await world.call("Drip")
    await caller.press("fntt", "Live duel", "5 min + 5 s")
    await caller.press("llll", "3 min + 2 s")
    await caller.press("2\r", "Your turn", "3:00", "Live 3+2")
    wait_until_left(world, 125)
    await caller.see("2:05")
    wait_until_left(world, 9)
    await caller.see("0:09", "under 10 s")
    assert caller.received.count(b"\a") == 1
    wait_until_left(world, 0)
    await caller.see("Drip: timed out")
    await caller.press("z", "game 2", "Live 3+2", "3:00")


async def test_plain_text_gets_warnings_but_no_ticks(world):
    live_game(world.store, "Drip", "Drop")
    caller = await at_board(world, "Drip", "[5:00]", kind="plain")
    await caller.quiet()
    before = len(caller.received)
    wait_until_left(world, 200)
    await caller.quiet(1.1)
    assert len(caller.received) == before
    await caller.press("\r", "Drip 3:20, Drop 5:00")
    await caller.press("c", "Pour: c")
    wait_until_left(world, 30)
    await caller.see("under 30 s! Pour: c")


async def test_the_flag_falls_with_nobody_at_the_board(world):
    live_game(world.store, "Drip", "Drop", "easy")
    drip = await at_board(world, "Drip")
    await drip.press("q", "The clock of game 1 goes on")
    wait_until_left(world, 0)
    await eventually(lambda: world.store.games.get(1).position.gone == {1})


async def test_a_dropped_line_holds_the_clock_until_its_caller_is_back(world):
    pour(world.store, live_game(world.store, "Drip", "Drop"), "a1", "c3")
    drip = await at_board(world, "Drip")
    drop = await at_board(world, "Drop", "Drip (here)")
    await drip.hang_up()
    await drop.see("Drip (away)", "Drip has lost the line")
    world.now += 20 * SECOND
    await at_board(world, "Drip", "Your turn")
    await drop.see("Drip (here)", "Waiting for Drip to pour")
    await eventually(lambda: not world.store.games.get(1).times.held_from)
    times = world.store.games.get(1).times
    assert times.left[0] == 305 and 0 < times.to_reconnect[0] < 40


async def test_the_clock_survives_a_restart_of_the_server(world):
    pour(world.store, live_game(world.store, "Drip", "Drop", clock=Clock(1, 2)), "a1", "c3")
    await at_board(world, "Drip", "1:02")
    await world.stop()
    world.now += 240 * SECOND
    await world.start()
    world.service.referee.start_rounds()
    await at_board(world, "Drip", "Your turn", "1:02")
    assert world.store.games.get(1).running


@pytest.mark.parametrize(("kind", "most"), [("ansi", 30), ("petscii", 60)])
async def test_a_live_board_with_talk_keeps_the_byte_budgets(world, kind, most):
    pour(world.store, live_game(world.store, *NAMES[:2], size=6), *lively_pours(6, 2, 0.25, seed=1))
    come_to_board(world.store, "Kübel", 1)
    for _ in range(6):
        say(world.store, "Kübel", "This is what a talkative caller has to say.")
    caller = await world.call("Drip", kind)
    assert await cost(caller, "x") <= OPENING
    wait_until_left(world, 55)
    await caller.see("0:55")
    await caller.quiet(0.05)
    before = len(caller.received)
    wait_until_left(world, 54)
    await caller.see("0:54")
    assert len(caller.received) - before <= most
    if kind == "ansi":
        assert await cost(caller, *"a4\r") <= MOVE


@pytest.mark.parametrize(("size", "players"), [(6, 2), (8, 4), (16, 6)])
async def test_the_delay_covers_a_board_in_plain_text(world, size, players):
    live_game(world.store, *NAMES[:players], size=size)
    caller = await at_board(world, "Drip", kind="plain")
    assert await cost(caller, *"a1\r") / BYTES_A_SECOND <= time_to_show(size * size, 0).total_seconds()


# Talk


@pytest.mark.parametrize("kind", ["ansi", "petscii", "plain"])
async def test_talk_goes_on_through_moves_and_the_end_of_the_game(world, kind):
    pour(world.store, new_game(world.store, "Drip", "Drop"), "a1", "c3", "a1", "c3", "b1")
    drip, drop = await at_board(world, "Drip", kind=kind), await at_board(world, "Drop")
    await drop.press("/Watch this\r", "Drop: Watch this")
    await drip.see("Drop: Watch this")
    await drip.press("/Oh", "Say: Oh")
    await drop.press("c3\r", "Waiting for Drip")
    await drip.see("Your turn.")
    await drip.press(" no", "Oh no")
    await drop.press("r", "Resign?")
    await drop.press("y", "Final board")
    await drip.quiet()
    await drip.press("!\r", "Final board")
    await drop.see("Drip: Oh no!")
    await drop.press("/Again?\r")
    await drip.see("Drop: Again?")
    assert posts(world) == ["Watch this", "Oh no!", "Again?"]


@pytest.mark.parametrize("kind", ["petscii", "plain"])
async def test_neither_a_move_nor_half_of_one_hides_talk(world, kind):
    game = new_game(world.store, "Drop", "Drip")
    caller = await at_board(world, "Drip", kind=kind)
    await caller.press("c", "Pour: c")
    with world.store.transaction():
        pour(world.store, game, "a1")
        say(world.store, "Drop", "Over to you")
    await caller.see("Your turn. Drop: Over to you", "Pour: c")


async def test_talk_has_the_walls_limits_and_counts_as_read(world):
    await world.start(limits={"posts_per_hour": 1, "post_length": 10})
    new_game(world.store, "Drip", "Drop")
    say(world.store, "Drop", "Hello")
    caller = await at_board(world, "Drip", "Drop: Hello")
    await caller.press("/Much too long\r", "Drip: Much too l")
    await caller.press("/More\r", "The limit is 1 posts an hour")
    caller.type("q")
    await eventually(lambda: account(world.store, "Drip").walls_read == {"1": 2})


async def test_an_ignored_caller_is_not_heard(world):
    new_game(world.store, "Drip", "Drop")
    troll = account(world.store, "Troll").person
    world.store.users.update(account(world.store, "Drip").id, lambda user: with_ignored(user, troll))
    caller = await at_board(world, "Drip")
    say(world.store, "Troll", "Boo")
    say(world.store, "Drop", "Hello")
    await caller.see("Drop: Hello")
    assert b"Boo" not in caller.received


async def test_a_flood_under_a_question_does_not_take_its_answer(world):
    game = pour(world.store, new_game(world.store, "Drip", "Drop"), "a1", "c3", "a1", "c3", "b1")
    caller = await at_board(world, "Drip")
    await caller.press("r", "Resign?")
    pour(world.store, game, "c3")
    await caller.see("poured c3")
    assert b"Flood!" not in caller.received
    await caller.press("y", "Drip: resigned")


# Company


async def test_a_narrow_board_tells_who_comes_and_goes(world, monkeypatch):
    for module in ("table_talk", "game_view"):
        monkeypatch.setattr(f"screens.flut.{module}.SECONDS_TO_READ", 0.3)
    new_game(world.store, "Drip", "Drop")
    caller = await at_board(world, "Drip", "Drop (away)", size=(40, 24))
    splash = await world.call("Splash")
    await splash.press("fv1\r", "Drip (here)", "Drop (away)")
    await caller.see("Your turn. Splash is watching.", "(1 watching)")
    splash.type("q")
    await caller.see("Splash has left.")
    assert not caller.shows("watching")
    await caller.see("Your turn. Type a bucket")


@pytest.mark.parametrize("end", ["kill", pytest.param("SIGHUP", marks=needs_signals)])
async def test_a_door_caller_who_is_cut_off_leaves_no_ghost_and_holds_the_clock(world, doors, end):
    await world.start(real_time=True)
    store = world.service.store
    drop = store.users.admit(HostIdentity("bbs", "Drop", "Test Caller", 7), START)
    live_game(store, Seat(drop.person), "Drip", now=store.clock.now())
    door = await doors.over_pipes(door32(world.folder, "Drop"))
    await door.see("Main menu")
    await door.press("f1\r", "Your turn", "Drip@net (away)")
    drip = await at_board(world, "Drip", "Drop@bbs (here)")
    await drip.press("/Hello\r")
    await door.see("Drip@net: Hello", "Drip@net (here)")
    if end == "kill":
        door.process.kill()
    else:
        door.process.send_signal(signal.SIGHUP)
    await exit_code(door.process)
    await drip.see("Drop@bbs (away)", "has lost the line")
