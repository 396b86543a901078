"""Which puzzle a date gets. It is the same on every installation."""

from datetime import date

from engine.samotnik.board import DAILY_KEY, Board
from engine.samotnik.growing import FIRST_TARGETS, grow_puzzle
from engine.samotnik.puzzle import Jump, Puzzle, chains

JUMPS_BY_WEEKDAY = (6, 8, 10, 12, 15, 18, 21)


def first_release_board(day: date) -> Board:
    from engine.samotnik.solver.par import quick_par  # the calendar's days can do without the solver

    puzzle, jumps = first_release_puzzle(day)
    par = quick_par(puzzle, jumps)
    return _board(day, puzzle, " ".join(chains(par.jumps)), par.optimal)


def first_release_puzzle(day: date) -> tuple[Puzzle, tuple[Jump, ...]]:
    return grow_puzzle(day.toordinal(), JUMPS_BY_WEEKDAY[day.weekday()], FIRST_TARGETS)


def _board(day: date, puzzle: Puzzle, solution: str, par_is_optimal: bool) -> Board:
    key = f"{DAILY_KEY}{day}"
    return Board(
        key, str(day), puzzle, "daily", day=day, known_solution=solution, par_is_optimal=par_is_optimal
    )
