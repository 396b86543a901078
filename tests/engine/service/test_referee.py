from datetime import timedelta

import pytest

from engine.service import referee
from tests.support.world import START, eventually, new_game, pour


@pytest.fixture
async def serving(world, monkeypatch):
    """A server whose rounds follow each other at once, and which is never thought to have been down."""
    monkeypatch.setattr(referee, "ROUND_SECONDS", 0.01)
    await world.start()
    world.service.referee.start_rounds()
    world.service.store.clock.serving = False
    return world


async def test_a_server_settles_games_that_nobody_looks_at_and_passes_over_a_bad_file(serving):
    store = serving.store
    _, overdue, waiting = (new_game(store, "Drip", other) for other in ("Drop", "Drop", None))
    pour(store, overdue, *[min] * 4)
    later = new_game(store, "Drip", "Drop", now=START + timedelta(days=2))
    (serving.data / "games/1.json").write_text("{")
    serving.now += timedelta(days=8)
    await eventually(lambda: store.indexes.games().unfinished == (1, later.id))
    assert store.games.get(waiting.id).result.ending == "expired"
    scores = serving.data / "bulletins/scores.txt"
    await eventually(lambda: scores.exists() and "1516" in scores.read_text())


async def test_a_server_plays_a_computers_turn_that_a_hang_up_cut_short(serving):
    game = pour(serving.store, new_game(serving.store, "Drip", "easy"), "a1")
    await eventually(lambda: len(serving.store.games.get(game.id).moves) == 2)


@pytest.mark.parametrize("rival", ["Drop", "easy"])
async def test_a_round_reads_no_game_whose_deadline_is_far_or_never(serving, monkeypatch, rival):
    new_game(serving.store, "Drip", rival)
    store, calls = serving.service.store, []
    for part, name in ((store.games, "get"), (store.clock, "keep")):
        real = getattr(part, name)
        monkeypatch.setattr(part, name, lambda *args, name=name, real=real: calls.append(name) or real(*args))
    await eventually(lambda: calls.count("keep") >= 5)
    assert calls.count("get") == 1


async def test_a_caller_on_the_board_sees_no_forfeit_when_the_clock_jumps(world):
    new_game(world.store, "Drip", "Drop")
    world.store.clock.keep()
    caller = await world.call("Drip")
    world.clocks = world.clocks._replace(wall=START + timedelta(days=365))
    await caller.press("f1\r", "Your turn")
    await caller.press("a1\r", "Waiting for Drop")
    assert world.store.games.get(1).moves[0].at == START
