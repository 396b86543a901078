from datetime import date, timedelta

import pytest

from engine.club import solitaire
from engine.errors import Refused
from engine.fields import Field
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Puzzle, parse_jumps
from engine.store.solitaire import Step
from tests.support.world import START, account, solve

MONDAY = date(2026, 3, 23)
# Pawns on a1, b1 and d1, and two more on a3 and b3. Each row is cleared by itself, in any order.
PUZZLE = Puzzle(
    fields=frozenset(Field(x, y) for x in range(5) for y in (0, 2)),
    start=frozenset(map(Field.parse, ["a1", "b1", "d1", "a3", "b3"])),
    target=frozenset(map(Field.parse, ["e1", "c3"])),
)
BOARD = Board("rows", "Rows", PUZZLE, "sysop")
IN_TWO = parse_jumps("a1-c1-e1 a3-c3")
IN_THREE = parse_jumps("a1-c1 a3-c3 c1-e1")


def daily(day):
    return Board(f"daily/{day}", str(day), PUZZLE, "daily", day=day)


def record(store):
    return [(best.person.name, best.moves) for best in store.solitaire.records().values()]


def test_only_a_better_solve_without_help_takes_the_record(store):
    def takes_record(name, jumps, helped=False):
        return solve(store, account(store, name), BOARD, jumps, helped).new_record

    assert takes_record("Drip", IN_THREE)
    assert not takes_record("Drop", IN_THREE)
    assert not takes_record("Drop", IN_TWO, helped=True)
    assert record(store) == [("Drip", 3)]
    assert takes_record("Drop", IN_TWO)
    assert not takes_record("Spill", IN_THREE)
    assert record(store) == [("Drop", 2)]


def test_a_callers_best_only_improves_and_help_sticks_until_a_solve(store):
    def progress_after(jumps, helped=False):
        return solitaire.progress(solve(store, account(store, "Drip"), BOARD, jumps, helped).user, BOARD)

    assert progress_after(IN_TWO[:1], helped=True).helped
    assert progress_after([]).helped
    helped = progress_after(IN_TWO)
    assert (helped.solved, helped.helped, helped.fewest_moves, helped.fewest_pawns) == (
        True,
        False,
        None,
        None,
    )
    assert progress_after(IN_TWO[:1]).fewest_pawns is None
    assert [progress_after(jumps).fewest_moves for jumps in (IN_THREE, IN_TWO, IN_THREE)] == [3, 2, 2]
    assert progress_after([]).fewest_pawns == 2


def test_the_daily_table_has_each_callers_best_with_the_fewest_moves_first(store):
    solves = [
        ("Helped", IN_TWO, True),
        ("Slow", IN_THREE, False),
        ("Improved", IN_THREE, False),
        ("Quick", IN_TWO, False),
        ("Improved", IN_TWO, False),
        ("Quick", IN_THREE, False),
        ("Helped", IN_TWO, False),  # help stays all day
    ]
    for minute, (name, jumps, helped) in enumerate(solves):
        solve(store, account(store, name), daily(MONDAY), jumps, helped, START + timedelta(minutes=minute))
    table = [(entry.person.name, entry.moves) for entry in store.solitaire.daily(MONDAY)]
    assert table == [("Quick", 2), ("Improved", 2), ("Slow", 3), ("Helped", 2)]
    assert record(store) == []


def test_a_streak_counts_each_day_once_and_ends_with_a_day_missed(store):
    streaks = []
    for days in (0, 0, 1, 2, 4):
        user = solve(store, account(store, "Drip"), daily(MONDAY + timedelta(days)), IN_TWO).user
        streaks.append(user.streak)
    assert streaks == [1, 1, 2, 3, 1]
    assert [solitaire.streak(user, MONDAY + timedelta(days)) for days in (4, 5, 6)] == [1, 1, 0]
    assert list(user.boards) == ["daily/2026-03-27"]


def test_a_call_that_is_behind_cannot_overwrite_the_attempt(store):
    user = account(store, "Drip")
    solve(store, user, BOARD, IN_TWO[:2])
    with pytest.raises(Refused, match="played_elsewhere"):
        store.solitaire.save(user.id, BOARD, Step([], IN_TWO[2:], helped=False), START)
    assert solitaire.attempt(account(store, "Drip"), BOARD) == IN_TWO[:2]


def test_a_damaged_table_costs_no_solve(store):
    user = account(store, "Drip")
    (store.folder.root / "samotnik").mkdir()
    (store.folder.root / "samotnik/records.json").write_text("{")
    assert solitaire.progress(solve(store, user, BOARD, IN_TWO).user, BOARD).solved
    assert (store.folder.root / "samotnik/records.json").read_text() == "{"


def test_the_daily_puzzle_and_the_other_boards_keep_each_others_attempts(store):
    drip = account(store, "Drip")
    solve(store, drip, daily(MONDAY), IN_TWO[:1])
    solve(store, drip, BOARD, IN_TWO[:2])
    user = solve(store, drip, daily(MONDAY), IN_THREE[:2]).user
    assert (solitaire.attempt(user, BOARD), solitaire.attempt(user, daily(MONDAY))) == (
        IN_TWO[:2],
        IN_THREE[:2],
    )
    assert user.last_board == BOARD.key


def test_the_jump_that_solved_a_board_can_be_taken_back(store):
    drip = account(store, "Drip")
    solve(store, drip, BOARD, IN_TWO)
    user = store.solitaire.save(drip.id, BOARD, Step(IN_TWO, IN_TWO[:-1], helped=False), START).user
    assert solitaire.attempt(user, BOARD) == IN_TWO[:-1]
