"""The daily Flut puzzle, through calls."""

import re
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from engine.club import puzzle_attempts
from engine.store.flut_puzzles import daily_puzzle
from tests.support.flut_puzzles import (
    TODAY,
    attempt_of,
    solve_puzzle,
    winning_keys,
    winning_pours,
    wrong_pour,
)
from tests.support.processes import door32
from tests.support.world import START, eventually, solve

pytestmark = pytest.mark.usefixtures("straight_to_the_ending")


async def at_the_puzzle(world, kind="ansi", text="Just one pour wins"):
    caller = await world.call("Drip", kind)
    await caller.press("p", "Flut puzzle 2026-03-23", text)
    return caller


@pytest.mark.parametrize("kind", ["ansi", "petscii", "plain"])
async def test_a_solve_has_its_ending_its_table_and_its_line_on_the_menu(world, kind):
    solve_puzzle(world.store, "Drop", misses=1)
    caller = await at_the_puzzle(world, kind)
    await caller.press(winning_keys(TODAY), "Won at the first try!", "Streak: 1 day", "Place: 1 of 2")
    await caller.see(f"Winning pour: {winning_pours(TODAY)[0]}")
    await caller.press("s", "1 Drip 1 try", "2 Drop 2 tries")
    await caller.press("qq", "Solved. Streak: 1")
    await caller.press("fp", "Won at the first try!")


async def test_through_a_door(doors):
    caller = await doors.over_pipes(door32(doors.folder, "Drip"))
    await caller.see("Main menu")
    await caller.press("p", "Just one pour wins")
    day = date.fromisoformat(re.search(r"Flut puzzle ([\d-]+)", caller.text)[1])
    await caller.press(winning_keys(day), "You have won")


async def test_a_wrong_pour_counts_even_after_a_hang_up(world):
    caller = await at_the_puzzle(world)
    await caller.press(f"{wrong_pour(TODAY)}\r", "Press U")
    await caller.hang_up()
    caller = await at_the_puzzle(world, text="Press U")
    await caller.press("u", f"Try 2. {wrong_pour(TODAY)} is taken back")
    await caller.press(winning_keys(TODAY), "Won in 2 tries")


async def test_playing_a_lost_game_out_costs_no_more_tries(world):
    caller = await at_the_puzzle(world)
    await caller.press(f"{wrong_pour(TODAY)}\r", "Press U")
    while True:
        attempt = attempt_of(world.store, "Drip")
        play = puzzle_attempts.play_of(daily_puzzle(TODAY), attempt)
        if play.position.winners():
            break
        caller.type(f"{play.position.legal_pours(play.seat)[0]}\r")
        await eventually(lambda before=attempt: attempt_of(world.store, "Drip") != before)
    await caller.see(f"Lost, because of {wrong_pour(TODAY)}")
    await caller.press("u", "Try 2")


async def test_a_stray_enter_and_a_forbidden_pour_cost_no_try(world):
    caller = await at_the_puzzle(world)
    await caller.press("\rf6\r", "e5")
    await caller.press(winning_keys(TODAY), "Won at the first try!")


async def test_the_arrows_start_from_the_last_pour(world):
    _, start = daily_puzzle(TODAY).play.pours[-1]
    goal = winning_pours(TODAY)[0]
    caller = await at_the_puzzle(world)
    caller.arrows(*["right"] * ((goal.x - start.x) % 5), *["down"] * ((goal.y - start.y) % 5))
    await caller.press("\r", "Right!")


async def test_two_calls_of_one_account_play_one_attempt(world):
    first, second = await at_the_puzzle(world), await at_the_puzzle(world)
    first.type(f"{wrong_pour(TODAY)}\r")
    await second.see("Press U")
    await second.press("u", "Try 2")
    await first.see("Try 2")
    await first.press(winning_keys(TODAY), "Won in 2 tries")
    await second.see("Won in 2 tries")
    assert len(world.store.flut_puzzles.solvers(TODAY)) == 1


async def test_midnight_leaves_the_board_and_then_offers_the_new_one(world):
    caller = await at_the_puzzle(world)
    first, *others = winning_pours(TODAY)
    await caller.press(f"{first}\r", "Right!")
    world.now = START + timedelta(hours=13)
    await caller.press("".join(f"{field}\r" for field in others), "Streak: 1 day", "past midnight")
    await caller.press("x", "Flut puzzle 2026-03-24", "Difficulty 2 of 7")
    await caller.press(winning_keys(TODAY + timedelta(days=1)), "Streak: 2 days")


async def test_the_next_thing_after_one_puzzle_is_the_other(world):
    user = solve_puzzle(world.store, "Drip")
    caller = await at_the_puzzle(world, text="Daily peg puzzle")
    await caller.press("x", "Puzzle of 2026-03-23")
    tomorrow = TODAY + timedelta(days=1)
    solve(world.store, user, world.store.boards.daily(tomorrow))
    world.store.users.update(user.id, lambda user: replace(user, unseen_finish=None))
    world.now = START + timedelta(days=1)
    caller = await world.call("Drip")
    await caller.see("Solve today's Flut puzzle", "Keep your streak of 1")


async def test_each_of_its_screens_opens_within_ten_seconds_at_2400_baud(world):
    caller = await at_the_puzzle(world)
    for keys, text in [("", "Just one pour"), (winning_keys(TODAY), "Tomorrow"), ("s", "1 try")]:
        await caller.press(keys, text)
        await caller.quiet()
        caller.received = b""
        caller.type("\x0c")
        await caller.until(lambda: b"Back" in caller.received)
        assert len(caller.received) <= 2400
