"""Writes the calendar of daily puzzles: `python -m tests.benchmarks.samotnik.make_calendar`.

Callers' attempts and tables hang on the calendar, so a released one must stay as it is.
"""

from datetime import timedelta
from itertools import count, product

from engine.samotnik.daily import CALENDAR_BEGINS, CYCLE_BEGINS, JUMPS_BY_WEEKDAY, first_release_puzzle
from engine.samotnik.growing import MANY_TARGETS, OUTLINES, grow_puzzle, outline_fields
from engine.samotnik.puzzle import chains, count_moves
from engine.samotnik.solver.odds import random_play_odds
from tests.benchmarks.samotnik.collection import BOARDS, entries, load
from tests.benchmarks.samotnik.fewest_moves import shortest_solution

WEEKS = 160
# Random play wins one game in so many, at least and at most.
ODDS_BY_WEEKDAY = ((20, 400), (150, 2e3), (600, 1e4), (2e3, 5e4), (5e3, 3e5), (1e4, 3e6), (3e4, 1e12))
ODDS_WIDTH = 150
TRIES_PER_DAY = 100_000


def pattern(puzzle):
    """What a caller would know again: start and target, on any outline, in any place and any way round."""
    images = []
    for transpose, sign_x, sign_y in product((False, True), (1, -1), (1, -1)):
        marks = []
        for square, pawns in enumerate((puzzle.start, puzzle.target)):
            for x, y in pawns:
                if transpose:
                    x, y = y, x
                marks.append((sign_x * x, sign_y * y, square))
        first_x, first_y, _ = min(marks)
        images.append(tuple(sorted((x - first_x, y - first_y, square) for x, y, square in marks)))
    return min(images)


def fresh_puzzle(day, seen):
    """Adds it to the patterns that have been seen."""
    least, most = ODDS_BY_WEEKDAY[day.weekday()]
    for number in count(day.toordinal() * TRIES_PER_DAY):
        puzzle, jumps = grow_puzzle(number, JUMPS_BY_WEEKDAY[day.weekday()], MANY_TARGETS)
        if pattern(puzzle) not in seen and least <= random_play_odds(puzzle, ODDS_WIDTH) <= most:
            seen.add(pattern(puzzle))
            return puzzle, jumps


def line(puzzle, jumps):
    (outline,) = [name for name in OUTLINES if outline_fields(name) == puzzle.fields]
    target = " ".join(map(str, sorted(puzzle.target)))
    solution = " ".join(chains(shortest_solution(puzzle, count_moves(jumps))))
    return f"{outline}: {target}: {solution}\n"


def days(first, number):
    return [first + timedelta(days=later) for later in range(number)]


def main():
    earlier_days = days(CALENDAR_BEGINS, (CYCLE_BEGINS - CALENDAR_BEGINS).days)
    puzzles = [first_release_puzzle(day) for day in earlier_days]
    seen = {pattern(puzzle) for puzzle, _ in puzzles}
    seen |= {pattern(load(entry["name"])) for entry in entries()}
    for day in days(CYCLE_BEGINS, 7 * WEEKS):
        puzzles.append(fresh_puzzle(day, seen))
        print(day, end="\r", flush=True)
    (BOARDS / "daily.txt").write_text("".join(line(puzzle, jumps) for puzzle, jumps in puzzles))


if __name__ == "__main__":
    main()
