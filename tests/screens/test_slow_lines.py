"""At 2400 baud a second is 240 bytes."""

import random

import pytest

from engine.samotnik.puzzle import parse_jumps
from tests.gallery.flut_table import lively_pours
from tests.support.played_games import played_game
from tests.support.world import account, new_game, pour, solve

OPENING, STEP, MOVE = 2400, 100, 400


async def cost(caller, *keys):
    """Each key is answered before the next is pressed, as when a person types."""
    await caller.quiet(0.05)
    before = len(caller.received)
    for key in keys:
        count = len(caller.received)
        caller.arrows(key) if key in caller.terminal.arrows else caller.type(key)
        await caller.until(lambda count=count: len(caller.received) > count)
        await caller.quiet(0.03)
    return len(caller.received) - before


@pytest.mark.parametrize(("jumps", "size"), [(15, None), (30, None), (0, (40, 24)), (0, (132, 50))])
async def test_standard_opens_within_the_budget_at_any_stage_and_size(world, jumps, size):
    board = world.store.boards.get("standard")
    solve(world.store, account(world.store, "Drip"), board, parse_jumps(board.known_solution)[:jumps])
    caller = await world.call("Drip", size=size)
    assert await cost(caller, "s") <= OPENING


async def test_samotnik(world):
    caller = await world.call("Drip")
    assert await cost(caller, "s") <= OPENING
    for arrow in ["up"] * 3 + ["left"] * 3 + ["down"] * 4 + ["right"] * 4:
        assert await cost(caller, arrow) <= STEP
    for jump in ("d2-d4", "f3-d3", "e1-e3", "e4-e2"):
        before = len(caller.received)
        await cost(caller, *jump, "\r")
        await caller.quiet(0.2)  # the jump's motion counts too
        assert len(caller.received) - before <= MOVE
    await caller.see("Pawns: 28")
    await caller.press("xc3c5e5\r", "Pawns: 2")
    await caller.quiet(0.2)
    before = len(caller.received)
    await caller.press("f5d5\r", "Up next")
    assert len(caller.received) - before <= MOVE + OPENING


@pytest.mark.parametrize(("players", "played"), [(2, 0), (2, 20), (2, 36), (6, 0), (6, 36), (6, 48)])
async def test_flut(world, players, played):
    names = ("Drip", "Drop", "Splash", "Spill", "Kübel", "Plusk")[:players]
    game = pour(world.store, new_game(world.store, *names, size=6), *[random.Random(2).choice] * played)
    caller = await world.call("Drip")
    assert await cost(caller, "x") <= OPENING
    for arrow in ["up"] * 6 + ["left"] * 6:
        assert await cost(caller, arrow) <= STEP
    bucket = next(str(field) for field in game.position.legal_pours(1) if game.position[field].thirds < 2)
    assert await cost(caller, *bucket, "\r") <= MOVE
    await caller.see("Waiting for Drop")


@pytest.mark.parametrize(("share_full", "seed"), [(0.05, 6), (0.3, 5), (0.3, 11)])
async def test_flut_opens_for_six_with_long_names_and_many_lakes(world, share_full, seed):
    names = [f"Caller number {number}" for number in range(1, 7)]
    pour(world.store, new_game(world.store, *names, size=6), *lively_pours(6, 6, share_full, seed))
    caller = await world.call(names[0])
    assert await cost(caller, "x") <= OPENING
    await caller.see("Goal:")


async def test_each_lesson_opens(world):
    caller = await world.call("Drip")
    assert await cost(caller, "x") <= OPENING
    for _ in range(7):
        assert await cost(caller, "+") <= OPENING
    await caller.see("lesson 8 of 8")


async def test_the_coachs_page_fills_in_and_shows_a_slip(world, monkeypatch):
    monkeypatch.setattr("screens.flut.ending.FINAL_BOARD_SECONDS", 0)
    moves = played_game(6, 2, random.Random(1)).moves
    pour(world.store, new_game(world.store, "Drip", "Drop", size=6), *[move.move for move in moves])
    caller = await world.call("Drip")
    await caller.press("x", "Final board")
    await caller.quiet()
    before = len(caller.received)
    await caller.press("s", "Press Enter to see them")
    assert len(caller.received) - before <= OPENING
    assert await cost(caller, "\r") <= OPENING
    await caller.see("Better:")
