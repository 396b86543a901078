from datetime import timedelta

import pytest

from engine.club import flut_puzzles
from engine.club.accounts import PuzzleAttempt
from engine.errors import Refused
from tests.support.flut_puzzles import TODAY, attempt_of, pour_in_puzzle, solve_puzzle, wrong_pour
from tests.support.world import START, account, problems

DAY = timedelta(days=1)


def table(store):
    return [(solver.person.name, solver.tries) for solver in store.flut_puzzles.solvers(TODAY)]


def test_the_table_goes_by_tries_and_then_by_time(store):
    solve_puzzle(store, "Drip", misses=2)
    solve_puzzle(store, "Drop", now=START + timedelta(hours=2))
    solve_puzzle(store, "Spill", now=START + timedelta(hours=1))
    assert table(store) == [("Spill", 1), ("Drop", 1), ("Drip", 3)]
    assert problems(store) == []
    store.delete_account(account(store, "Spill").id, START)
    assert table(store) == [("Drop", 1), ("Drip", 3)]


def test_a_streak_needs_every_day_but_not_the_first_try(store):
    for days in range(5):
        user = solve_puzzle(store, "Drip", TODAY + 7 * DAY + days * DAY, misses=days % 2)
    last = TODAY + 11 * DAY
    assert [flut_puzzles.streak(user, last + days * DAY) for days in range(3)] == [5, 5, 0]
    assert len(user.flut_puzzles) == 3
    assert flut_puzzles.streak(solve_puzzle(store, "Drip", last + 2 * DAY), last + 2 * DAY) == 1


def test_yesterdays_puzzle_solved_after_todays_joins_the_streak(store):
    for day in (TODAY, TODAY + 2 * DAY, TODAY + DAY):
        user = solve_puzzle(store, "Drip", day)
    assert flut_puzzles.streak(user, TODAY + 2 * DAY) == 3


def test_a_call_that_has_not_seen_a_wrong_pour_cannot_write_over_it(store):
    user = pour_in_puzzle(store, "Drip", TODAY, wrong_pour(TODAY))
    with pytest.raises(Refused, match="played_elsewhere"):
        store.flut_puzzles.save(user.id, TODAY, PuzzleAttempt(), PuzzleAttempt(pours="a1"), START)
    assert attempt_of(store, "Drip").misses == 1


def test_a_damaged_table_does_not_cost_the_solve(store):
    solve_puzzle(store, "Drop")
    (store.folder.root / f"flut-puzzles/{TODAY}.json").write_text("{")
    assert flut_puzzles.streak(solve_puzzle(store, "Drip"), TODAY) == 1
    assert problems(store) == [f"flut-puzzles/{TODAY}.json"]
