from functools import cache
from math import inf

import pytest

from engine.samotnik.grades import grade_of
from engine.samotnik.puzzle import Puzzle, parse_path
from engine.samotnik.solver.odds import random_play_odds
from tests.benchmarks.samotnik.collection import load


def exact_odds(puzzle):
    @cache
    def chance(pawns):
        if puzzle.is_solved(pawns):
            return 1
        jumps = puzzle.jumps(pawns)
        return sum(chance(puzzle.jump(pawns, jump)) / len(jumps) for jump in jumps)

    return 1 / chance(puzzle.start)


@pytest.mark.parametrize("name", ["First Steps", "Latin Cross", "Plus"])
def test_the_odds_of_a_small_board_are_exact(name):
    puzzle = load(name)
    anywhere = Puzzle(puzzle.fields, puzzle.start, frozenset())
    assert random_play_odds(puzzle, 1000) == pytest.approx(exact_odds(puzzle))
    assert random_play_odds(anywhere, 1000) == pytest.approx(exact_odds(anywhere))


def test_a_sample_comes_near_a_larger_one():
    puzzle = load("Horseshoe")
    sampled, finer = random_play_odds(puzzle, 200), random_play_odds(puzzle, 1500)
    assert sampled != pytest.approx(finer)
    assert finer / 2 < sampled < finer * 2


def test_a_board_without_a_solution_has_endless_odds():
    fields = load("Standard").fields
    for target in ("d1", "d4", "c4"):
        puzzle = Puzzle(fields, frozenset(parse_path("b4 c4 d7")), frozenset(parse_path(target)))
        assert random_play_odds(puzzle, 100) == inf


@pytest.mark.parametrize(
    ("odds", "jumps", "grade"), [(4, 3, 1), (299, 8, 1), (300, 8, 2), (100, 9, 2), (5000, 6, 3), (inf, 9, 5)]
)
def test_the_grade_goes_by_the_odds_but_a_lesson_is_short(odds, jumps, grade):
    assert grade_of(odds, jumps) == grade
