from datetime import date, timedelta
from zlib import crc32

import pytest

from engine.fields import Field
from engine.samotnik.daily import (
    CALENDAR_BEGINS,
    CYCLE_BEGINS,
    JUMPS_BY_WEEKDAY,
    first_release_puzzle,
)
from engine.samotnik.puzzle import Puzzle, parse_jumps
from engine.samotnik.solver.par import ParSearch
from engine.store.boards import published_daily
from tests.benchmarks.samotnik.make_calendar import WEEKS, days, pattern

MONDAY = date(2027, 1, 4)
YEAR_BEFORE = days(CALENDAR_BEGINS, (CYCLE_BEGINS - CALENDAR_BEGINS).days)


@pytest.fixture(scope="module")
def cycle():
    return [published_daily(day) for day in days(CYCLE_BEGINS, 7 * WEEKS)]


def checksum(puzzles):
    return crc32("".join(puzzle.fingerprint() for puzzle in puzzles).encode())


def test_the_first_releases_puzzles_are_still_grown_as_it_grew_them():
    assert checksum(first_release_puzzle(day)[0] for day in days(MONDAY, 182)) == 218619756


def test_the_cycle_stays_as_callers_know_it(cycle):
    assert checksum(board.puzzle for board in cycle) == 3164217903


def test_days_before_the_cycle_have_those_puzzles():
    for day in [date.min, CALENDAR_BEGINS - timedelta(days=1), *YEAR_BEFORE[::5], YEAR_BEFORE[-1]]:
        assert published_daily(day).puzzle == first_release_puzzle(day)[0]


def test_no_puzzle_repeats_in_three_years_even_turned_or_moved(cycle):
    patterns = {pattern(board.puzzle) for board in cycle}
    assert len(patterns) == len(cycle) > 3 * 366
    assert patterns.isdisjoint(pattern(published_daily(day).puzzle) for day in YEAR_BEFORE)


def test_a_pattern_is_the_same_turned_or_moved_but_not_with_another_target():
    def moved(fields):
        return frozenset(Field(9 - y, x + 1) for x, y in fields)

    puzzle = published_daily(MONDAY).puzzle
    assert pattern(Puzzle(frozenset(), moved(puzzle.start), moved(puzzle.target))) == pattern(puzzle)
    assert pattern(Puzzle(puzzle.fields, puzzle.start, moved(puzzle.target))) != pattern(puzzle)


def test_the_cycle_begins_again_after_its_last_day(cycle):
    assert published_daily(cycle[-1].day + timedelta(days=1)).puzzle == cycle[0].puzzle


def test_each_is_symmetric_and_solved_in_its_weekdays_jumps(cycle):
    others = [published_daily(day) for day in (date.min, date.max, *YEAR_BEFORE)]
    for board in cycle + others:
        puzzle, jumps = board.puzzle, parse_jumps(board.known_solution)
        assert puzzle.is_solved(puzzle.play(jumps))
        assert len(jumps) == JUMPS_BY_WEEKDAY[board.day.weekday()]
        assert board.par == len(board.known_solution.split())
        assert puzzle.start | puzzle.target <= puzzle.fields
        assert puzzle.start == {Field(6 - x, y) for x, y in puzzle.start}


def test_a_second_search_agrees_that_short_days_have_optimal_pars(cycle):
    for board in [board for board in cycle[:70] if board.day.weekday() < 2]:
        jumps = tuple(parse_jumps(board.known_solution))
        assert board.par_is_optimal
        assert ParSearch(board.puzzle, 5000, False).improve(jumps, 4) == (jumps, True)
