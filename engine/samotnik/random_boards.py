"""Fresh boards at any grade. A board is named by its grade and a number, from which it can be grown again."""

import re
from math import log

from engine.samotnik.board import Board
from engine.samotnik.grades import GRADES, LEAST_ODDS, grade_of
from engine.samotnik.growing import MANY_TARGETS, grow_puzzle
from engine.samotnik.puzzle import Jump, Puzzle, chains
from engine.samotnik.solver.odds import random_play_odds
from engine.samotnik.solver.par import quick_par

HARDEST = GRADES[-1]
_JUMPS_BY_GRADE = {1: 6, 2: 10, 3: 12, 4: 13, 5: 14}  # longer ones cannot be measured in a moment
_ODDS_WIDTH = 600
_MOST_TRIES = 20
# Only one board in fifty is of the hardest grade. These are, by `tests.benchmarks.samotnik.spare_boards`.
SPARES = (
    *(42, 91, 100, 104, 145, 212, 236, 331, 357, 437, 546, 572),
    *(579, 646, 655, 793, 843, 859, 929, 991, 1115, 1124, 1139, 1183),
)
_KEY = re.compile(r"random/([1-5])/([0-9]{1,20})")


def fresh_board(grade: int, seed: int) -> Board:
    """Measures puzzles until one is of the grade, else takes a spare or the nearest. It may take seconds."""
    misses = {}
    for number in range(seed * _MOST_TRIES, (seed + 1) * _MOST_TRIES):
        puzzle, jumps = _grown(grade, number)
        odds = random_play_odds(puzzle, _ODDS_WIDTH)
        if grade_of(odds, len(jumps)) == grade:
            return _board(grade, number)
        misses[number] = abs(log(odds / LEAST_ODDS[grade]))
    if grade == HARDEST:
        return _board(grade, SPARES[seed % len(SPARES)])
    return _board(grade, min(misses, key=misses.__getitem__))


def measured_grade(grade: int, number: int, width: int) -> int:
    puzzle, jumps = _grown(grade, number)
    return grade_of(random_play_odds(puzzle, width), len(jumps))


def board_with_key(key: str) -> Board | None:
    match = _KEY.fullmatch(key)
    if not match:
        return None
    return _board(grade=int(match[1]), number=int(match[2]))


def _grown(grade: int, number: int) -> tuple[Puzzle, tuple[Jump, ...]]:
    return grow_puzzle(number, _JUMPS_BY_GRADE[grade], MANY_TARGETS)


def _board(grade: int, number: int) -> Board:
    puzzle, jumps = _grown(grade, number)
    par = quick_par(puzzle, jumps)
    return Board(
        key=f"random/{grade}/{number}",
        title=f"#{number}",
        puzzle=puzzle,
        source="random",
        known_solution=" ".join(chains(par.jumps)),
        par_is_optimal=par.optimal,
        grade=grade,
    )
