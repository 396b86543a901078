from datetime import timedelta

import pytest

from screens.terminal.kinds import KINDS
from tests.screens.test_slow_lines import OPENING, cost
from tests.support.world import START, account, count_results, finish, new_game, pour, resigned

pytestmark = pytest.mark.usefixtures("straight_to_the_ending")


@pytest.fixture
def lasting_final_board(straight_to_the_ending, monkeypatch):
    monkeypatch.setattr("screens.flut.ending.FINAL_BOARD_SECONDS", 60)


def all_but_won(store):
    """Drip wins with the pour that is returned."""
    whole = new_game(store, "Drip", "Drop")
    while not whole.result:
        seat = store.schedule.awaited(whole, START)[0]
        whole = whole.with_move(seat, str(min(whole.position.legal_pours(seat))), START)
    *earlier, last = whole.moves
    assert (last.seat,) == whole.result.winners == (1,)
    pour(store, store.games.get(whole.id), *(move.move for move in earlier))
    return f"{last.move}\r"


async def test_winner_loser_and_watcher_each_get_their_ending(world):
    last_pour = all_but_won(world.store)
    drip, drop, spill = [await world.call(name) for name in ("Drip", "Drop", "Spill")]
    await drop.press("f1\r", "Waiting for Drip")
    await spill.press("fv1\r", "Waiting for Drip")
    await drip.press("x" + last_pour, "You win", "1500 > 1516 (+16)", "Longest chain", "Club record")
    await drop.see("Drip wins", "1500 > 1484 (-16)", "Your first game")
    await spill.see("Drip 1500 > 1516 (+16)", "Drop 1500 > 1484 (-16)", "Drip: Club record")
    assert not spill.shows("Rematch")
    await drop.press("z", "Waiting for Drip to answer")
    await drip.see("You are asked for a rematch")
    await drip.press("z", "game 2", "Waiting for Drop")


@pytest.mark.usefixtures("lasting_final_board")
@pytest.mark.parametrize("kind", ["ansi", "petscii"])
async def test_the_final_board_comes_first_and_keys_typed_ahead_start_no_rematch(world, kind):
    last_pour = all_but_won(world.store)
    drip = await world.call("Drip", kind)
    await drip.press("x" + last_pour + "\rz a1\rz", "You win", "Result")
    await drip.quiet(0.3)
    assert not drip.shows("end of game")
    await drip.press("\r", "end of game 1", "You win")
    await drip.press("v", "Flut: game 1", "Result")
    await drip.press("\r", "end of game 1")
    await drip.press("q", "Main menu")
    assert world.store.indexes.games().last == 1


async def test_on_paper_the_result_follows_the_final_board(world):
    last_pour = all_but_won(world.store)
    drip = await world.call("Drip", "plain")
    await drip.press("x" + last_pour + "z", "(+16)")
    paper = drip.received.decode("ascii", "ignore")
    assert paper.index("[Enter] Result") < paper.index("VICTORY")
    assert world.store.indexes.games().last == 1


async def test_a_caller_who_was_away_sees_the_ending_once(world, monkeypatch):
    monkeypatch.setattr("engine.club.tally.NEWS_KEPT", 1)
    resigned(world.store, new_game(world.store, "Drip", "Drop"), "Drop")
    later = START + timedelta(minutes=1)
    finish(world.store, new_game(world.store, "Drop", "Spill"), later)
    drip = await world.call("Drip")
    await drip.press("x", "end of game 1", "You win", "1500 > 1516 (+16)", "Drop: resigned", "New game")
    await drip.press("qf1\r", "Flut: game 1", "Result")
    await drip.quiet(0.3)
    assert not drip.shows("end of game")


async def test_an_unrated_game_says_why(world):
    finish(world.store, new_game(world.store, "Drip", "easy"))
    short = new_game(world.store, "Drip", "Drop")
    world.store.games.resign(short.id, account(world.store, "Drop").id, START)
    drip = await world.call("Drip")
    await drip.press("x", "end of game 2", "unrated", "Not every seat poured twice")
    await drip.press("x", "end of game 1", "unrated", "Only games between callers are rated")


async def test_the_ending_follows_the_sysop_who_voids_and_reopens(world):
    game = pour(world.store, new_game(world.store, "Drip", "Drop"), *[min] * 5)
    world.now += timedelta(days=8)
    world.store.games.settle(game.id, world.now)
    count_results(world.store)
    drip = await world.call("Drip")
    await drip.press("x", "(+16)", "Drop: timed out")
    world.store.games.void(game.id)
    await drip.see("unrated", "The sysop has voided this result")
    assert not drip.shows("(+16)")
    world.store.games.reopen(game.id, world.now)
    await drip.see("Flut: game 1", "Resign")
    world.store.games.resign(game.id, account(world.store, "Drop").id, world.now)
    await drip.see("end of game 1", "(+16)", "Drop: resigned")


async def test_an_ending_opens_within_ten_seconds_at_2400_baud(world):
    names = ["Drip", "Drop", "Spill", "Splash", "Puddle", "Ripple"]
    game = finish(world.store, new_game(world.store, *names, size=5))
    winner = game.people[game.result.winners[0]]
    world.store.games.note_seen(winner.id, game)
    for kind in KINDS:
        caller = await world.call(winner.name, kind)
        await caller.press("f1\r", "Result")
        assert await cost(caller, "\r") <= OPENING, kind
        await caller.see("end of game 1")


async def test_a_short_window_still_names_the_victory(world):
    finish(world.store, new_game(world.store, "Drip", "Drop"))
    winner = world.store.games.get(1).people[world.store.games.get(1).result.winners[0]]
    caller = await world.call(winner.name, size=(60, 18))
    await caller.press("x", "end of game 1", "*** VICTORY! ***")


@pytest.mark.usefixtures("lasting_final_board")
@pytest.mark.parametrize(("is_after_first_answer", "text"), [(True, "to answer"), (False, "end of game 1")])
async def test_z_counts_once_the_final_board_has_begun_to_arrive(world, is_after_first_answer, text):
    new_game(world.store, "Drip", "Drop")
    drip = await world.call("Drip")
    await drip.press("x", "Your turn")
    await drip.quiet(0.05)
    drip._answers = False  # so that the test can put Z among them
    before = len(drip.received)
    world.store.games.resign(1, account(world.store, "Drop").id, START)
    await drip.until(lambda: drip.received[before:].count(b"\x1b[6n") == 2)
    answer = b"\x1b[1;1R"
    drip.send(answer + b"z" + answer if is_after_first_answer else b"z" + answer + answer + b"\r")
    await drip.see(text)
    assert world.store.indexes.games().last == (2 if is_after_first_answer else 1)
