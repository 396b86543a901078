"""Times the Samotnik solver against plain depth-first search: `python -m tests.benchmarks.solver`.

With `--hopeless` it measures the memory and the pauses of a search that does not end.
"""

import argparse
import random
from collections import Counter
from itertools import pairwise, product
from statistics import median
from time import process_time

from engine.fields import Field
from engine.samotnik.puzzle import Puzzle, parse_jumps
from engine.samotnik.solver import solve
from tests.benchmarks.samotnik.collection import entries, load

CLASSICS = ("Standard", "French", "Six by Six")
SOLVER_SECONDS = 5
BASELINE_SECONDS = 1
HOPELESS_SECONDS = 10


def depth_first(puzzle, out_of_time=lambda: False):
    """The baseline: bit sets and a table of dead ends. It shares no code with the solver."""
    bit = {field: 1 << place for place, field in enumerate(sorted(puzzle.fields))}
    jumps = []  # the three fields of each, and the two that must hold a pawn
    for (x, y), (dx, dy) in product(bit, ((1, 0), (0, 1), (-1, 0), (0, -1))):
        over, landing = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if over in bit and landing in bit:
            lifted = bit[x, y] | bit[over]
            jumps.append((lifted | bit[landing], lifted))
    start = sum(bit[field] for field in puzzle.start)
    target = sum(bit[field] for field in puzzle.target)
    dead_ends = set()

    def wins(pawns, jumps_left):
        if jumps_left <= 0:
            return pawns == target or not target
        if pawns in dead_ends:
            return False
        if len(dead_ends) % 1024 == 0 and out_of_time():
            raise TimeoutError
        for touched, lifted in jumps:
            if pawns & touched == lifted and wins(pawns ^ touched, jumps_left - 1):
                return True
        dead_ends.add(pawns)
        return False

    try:
        return wins(start, len(puzzle.start) - max(1, len(puzzle.target)))
    except TimeoutError:
        return None


def single_vacancy_problems(fields):
    """Every problem from one vacancy to one survivor, up to the symmetries of the square."""
    last = max(field.x for field in fields)

    def images(field):
        for x, y in product((field.x, last - field.x), (field.y, last - field.y)):
            yield from (Field(x, y), Field(y, x))

    pairs = {min(zip(images(a), images(b), strict=True)) for a, b in product(fields, fields)}
    return [Puzzle(fields, fields - {vacancy}, frozenset({survivor})) for vacancy, survivor in sorted(pairs)]


def play_at_random(puzzle, pawns, jumps, rng):
    for _ in range(jumps):
        choices = puzzle.jumps(pawns)
        if choices:
            pawns = puzzle.jump(pawns, rng.choice(choices))
    return pawns


def timed(search, puzzle, seconds):
    """The answer, and the CPU time that it took."""
    began = process_time()
    answer = search(puzzle, lambda: process_time() - began > seconds)
    return answer, process_time() - began


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare(title, puzzles):
    """Prints one row of the table, and checks the solver's answers on the way."""
    verdicts = Counter()
    times = []
    baseline_answers = []
    for puzzle in puzzles:
        verdict, seconds = timed(solve, puzzle, SOLVER_SECONDS)
        expected, _ = timed(depth_first, puzzle, BASELINE_SECONDS)
        if verdict.solvable:
            assert puzzle.is_solved(puzzle.play(verdict.jumps)), puzzle
        if None not in (expected, verdict.solvable):
            assert verdict.solvable == expected, puzzle
        verdicts[verdict.solvable] += 1
        times.append(seconds)
        baseline_answers.append(expected)
    print_row(
        title,
        verdicts[True],
        verdicts[False],
        verdicts[None],
        f"{median(times) * 1000:.0f} ms",
        f"{max(times):.2f} s",
        len([seconds for seconds in times if seconds <= BASELINE_SECONDS]),
        len([answer for answer in baseline_answers if answer is not None]),
    )


def benchmark_solver():
    verdict, seconds = timed(solve, load("Standard"), SOLVER_SECONDS)
    baseline, baseline_seconds = timed(depth_first, load("Standard"), 60)
    print(f"English central game: solver {verdict.solvable} in {seconds * 1000:.0f} ms,", end=" ")
    print(f"depth-first {baseline} in {baseline_seconds * 1000:.0f} ms\n")
    print("| Problems | Solved | Proved lost | Unknown | Median | Slowest | In 1 s | Depth-first in 1 s |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    rng = random.Random(1)
    for name in CLASSICS:
        problems = single_vacancy_problems(load(name).fields)
        # Depth-first search cannot exhaust a full board, so it is spared the problems of the wrong class.
        refuted = [p for p in problems if solve(p, lambda: True).solvable is False]
        open_problems = [p for p in problems if p not in refuted]
        compare(f"{name}, one vacancy (and {len(refuted)} refuted without search)", open_problems)
    for name in CLASSICS:
        puzzle = load(name)
        starts = [play_at_random(puzzle, puzzle.start, jumps, rng) for jumps in [*range(3, 23)] * 2]
        compare(f"{name}, after 3-22 random jumps", [Puzzle(puzzle.fields, s, puzzle.target) for s in starts])
    slips = []
    for entry in entries():
        puzzle, jumps = load(entry["name"]), parse_jumps(entry["solution"])
        pawns = play_at_random(puzzle, puzzle.play(jumps[: len(jumps) // 3]), 2, rng)
        slips.append(Puzzle(puzzle.fields, pawns, puzzle.target))
    compare("Collection, a third played, then 2 random jumps", slips)


def benchmark_hopeless():
    """The whole square, to a target of scattered pawns that the solver neither reaches nor refutes."""
    import resource  # not on Windows, where the tests import this file too

    square = [Field(x, y) for y in range(7) for x in range(7)]
    fields = frozenset(square)
    rng = random.Random(1)
    asked = []

    def out_of_time():
        asked.append(process_time())
        return asked[-1] - asked[0] > HOPELESS_SECONDS

    while True:
        asked.clear()
        puzzle = Puzzle(fields, fields - {Field(3, 3)}, frozenset(rng.sample(square, 22)))
        if solve(puzzle, out_of_time).solvable is None:
            break
    longest = max(later - earlier for earlier, later in pairwise(asked))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kilobytes
    print(f"Unknown after {HOPELESS_SECONDS} s: {megabytes:.0f} MB; longest step {longest:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hopeless", action="store_true")
    options = parser.parse_args()
    if options.hopeless:
        benchmark_hopeless()
    else:
        benchmark_solver()


if __name__ == "__main__":
    main()
