from datetime import date, timedelta
from itertools import pairwise
from zlib import crc32

import pytest

from engine.fields import Field
from engine.samotnik.daily import JUMPS_BY_WEEKDAY, first_release_puzzle

MONDAY = date(2027, 1, 4)


@pytest.fixture(scope="module")
def half_year():
    return {day: first_release_puzzle(day) for day in (MONDAY + timedelta(days) for days in range(182))}


@pytest.mark.parametrize(
    ("day", "fingerprint"),
    [
        (date(2027, 1, 4), "00166c2c8e1a4c9d7d2c0be8ef172"),
        (date(2028, 2, 29), "00a17044c11d4f0aadbc2192c5bb4"),
        (date(2031, 7, 18), "00166c2c90072e12e25c4d9b7d043"),
        (date(2099, 12, 27), "008b049fa18a3f691e8862b0b143c"),
    ],
)
def test_a_date_gives_the_same_puzzle_everywhere(day, fingerprint):
    assert first_release_puzzle(day)[0].fingerprint() == fingerprint


def test_so_does_every_date_of_half_a_year_though_some_take_several_attempts(half_year):
    fingerprints = "".join(puzzle.fingerprint() for puzzle, _ in half_year.values())
    assert crc32(fingerprints.encode()) == 218619756


def test_each_is_solvable_and_symmetric(half_year):
    for puzzle, jumps in [
        *half_year.values(),
        first_release_puzzle(date.min),
        first_release_puzzle(date.max),
    ]:
        assert puzzle.is_solved(puzzle.play(jumps))
        assert puzzle.start | puzzle.target <= puzzle.fields
        assert puzzle.start == {Field(6 - x, y) for x, y in puzzle.start}


def test_few_repeat(half_year):
    assert len({puzzle for puzzle, _ in half_year.values()}) >= 0.95 * len(half_year)


def test_each_day_of_a_week_takes_more_jumps(half_year):
    assert all(earlier < later for earlier, later in pairwise(JUMPS_BY_WEEKDAY))
    assert all(len(jumps) == JUMPS_BY_WEEKDAY[day.weekday()] for day, (_, jumps) in half_year.items())
