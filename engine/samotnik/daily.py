"""Which puzzle a date gets. It is the same on every installation.

The puzzles come from a calendar, `boards/daily.txt`, which was made in advance so that each par is proved.
From `CYCLE_BEGINS` on, no puzzle repeats until the last line, after which the cycle begins again.

Earlier days keep the puzzles that the first release grew from the date, since callers may have played them.
So does a later day on which somebody played that release; only the store knows of those.
"""

from collections.abc import Sequence
from datetime import date

from engine.samotnik.board import DAILY_KEY, Board
from engine.samotnik.growing import FIRST_TARGETS, grow_puzzle, outline_fields
from engine.samotnik.puzzle import Jump, Puzzle, chains, parse_jumps, parse_path

CALENDAR_BEGINS = date(2026, 1, 1)
CYCLE_BEGINS = date(2026, 12, 26)
JUMPS_BY_WEEKDAY = (6, 8, 10, 12, 15, 18, 21)


def calendar_board(day: date, calendar: Sequence[str]) -> Board:
    if day < CALENDAR_BEGINS:
        return first_release_board(day)
    if day < CYCLE_BEGINS:
        return _from_line(day, calendar[(day - CALENDAR_BEGINS).days])
    cycle = calendar[(CYCLE_BEGINS - CALENDAR_BEGINS).days :]
    return _from_line(day, cycle[(day - CYCLE_BEGINS).days % len(cycle)])


def first_release_board(day: date) -> Board:
    from engine.samotnik.solver.par import quick_par  # the calendar's days can do without the solver

    puzzle, jumps = first_release_puzzle(day)
    par = quick_par(puzzle, jumps)
    return _board(day, puzzle, " ".join(chains(par.jumps)), par.optimal)


def first_release_puzzle(day: date) -> tuple[Puzzle, tuple[Jump, ...]]:
    return grow_puzzle(day.toordinal(), JUMPS_BY_WEEKDAY[day.weekday()], FIRST_TARGETS)


def _from_line(day: date, line: str) -> Board:
    """A line is an outline's name, a target and a solution in par. Undoing the solution gives the start."""
    outline, target_fields, solution = line.split(": ")
    target = frozenset(parse_path(target_fields))
    start = target
    for jump in reversed(parse_jumps(solution)):
        start = (start - {jump.landing}) | {jump.source, jump.over}
    puzzle = Puzzle(outline_fields(outline), start, target)
    return _board(day, puzzle, solution, par_is_optimal=True)


def _board(day: date, puzzle: Puzzle, solution: str, par_is_optimal: bool) -> Board:
    key = f"{DAILY_KEY}{day}"
    return Board(
        key, str(day), puzzle, "daily", day=day, known_solution=solution, par_is_optimal=par_is_optimal
    )
