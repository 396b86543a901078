"""The search that proves our pars, checked against plain recursion and the literature."""

import random
import shutil

import pytest

from engine.samotnik.puzzle import Puzzle, count_moves
from engine.samotnik.solver import solve
from tests.benchmarks.samotnik import fewest_moves as search
from tests.benchmarks.samotnik.collection import load
from tests.benchmarks.solver import play_at_random
from tests.engine.samotnik.test_solver import fewest_moves, never, small_puzzle, wins

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


def crowded_puzzle(rng):
    """The late middle of a game on a board with many corners, where Merson's bound has most to say."""
    board = load(rng.choice(["Chocolate Bar", "Four Corners", "Hammer", "Castle"]))
    start = board.play(solve(board, never).jumps[: -rng.randint(5, 7)])
    return Puzzle(board.fields, start, rng.choice([board.target, play_at_random(board, start, 6, rng)]))


def test_it_finds_the_true_minimum_and_nothing_shorter(monkeypatch):
    monkeypatch.setattr(search, "POSITIONS_PER_QUESTION", 4)  # so that even these get pagodas
    rng = random.Random(11)
    puzzles = [load("Plus"), load("Submarine"), load("Round Trip")]
    puzzles += [small_puzzle(rng, 9) for _ in range(30)] + [crowded_puzzle(rng) for _ in range(6)]
    solvable = [puzzle for puzzle in puzzles if solve(puzzle, never).jumps]
    assert len(solvable) >= 15
    for puzzle in solvable:
        fewest = fewest_moves(puzzle)
        for allowed in (fewest, fewest + 2):
            jumps = search.shortest_solution(puzzle, allowed)
            assert wins(puzzle, jumps) and count_moves(jumps) == fewest, puzzle
        assert search.shortest_solution(puzzle, fewest - 1) is None


def test_the_english_central_game_cannot_be_won_in_17_moves():
    assert search.shortest_solution(load("Standard"), 17) is None


def test_a_search_that_outgrows_its_room_proves_nothing():
    with pytest.raises(search.TooLarge):
        search.shortest_solution(load("Standard"), 17, most_positions=1000)
