"""Times the Samotnik solver against plain depth-first search: `python -m tests.benchmarks.solver`.

With `--hopeless` it measures the memory and the pauses of a search that does not end.
With `--pars WIDTH` it searches the collection for better pars instead, and rewrites collection.json.
"""

import argparse
import json
import random
from bisect import bisect
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import pairwise, product
from pathlib import Path
from statistics import median
from time import process_time

import engine.samotnik
from engine.fields import Field
from engine.samotnik.bitboard import to_bits
from engine.samotnik.daily import daily_puzzle
from engine.samotnik.puzzle import Puzzle, chains, count_moves, parse_jumps
from engine.samotnik.samfile import parse_sam
from engine.samotnik.solver import solve
from engine.samotnik.solver.par import ParSearch
from engine.samotnik.solver.problem import finish, problem_of

BOARDS = Path(engine.samotnik.__file__).parent / "boards"
COLLECTION = BOARDS / "collection.json"
CLASSICS = ("Standard", "French", "Six by Six")
SOLVER_SECONDS = 5
BASELINE_SECONDS = 1
HOPELESS_SECONDS = 10
FEWEST_JUMPS_BY_GRADE = (0, 7, 15, 20, 30)


def load(name):
    return parse_sam((BOARDS / f"{name}.sam").read_bytes(), name).puzzle


def grade(jumps):
    return bisect(FEWEST_JUMPS_BY_GRADE, len(jumps))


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


def random_win_chance(puzzle, width=1000):
    """How likely random jumps are to win: an unbiased estimate from about `width` positions a level."""
    problem = problem_of(puzzle)
    rng = random.Random(1)
    chances = {to_bits(puzzle.start): 1.0}
    for _ in range(problem.jumps_needed):
        passing = problem.sieve.passing(list(chances))
        hopeful = finish(problem.learn(passing))  # no samples are wasted on proved losses
        share = sum(map(chances.get, hopeful)) / width
        following = defaultdict(float)
        for pawns in hopeful:
            # A position less likely than one share is kept by chance, and then stands for a whole share.
            if chances[pawns] >= rng.random() * share:
                choices = problem.board.after([pawns])
                for later in choices:
                    following[later] += max(chances[pawns], share) / len(choices)
        chances = following
    return chances.get(to_bits(puzzle.target), 0)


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
    for entry in json.loads(COLLECTION.read_text()):
        puzzle, jumps = load(entry["name"]), parse_jumps(entry["solution"])
        pawns = play_at_random(puzzle, puzzle.play(jumps[: len(jumps) // 3]), 2, rng)
        slips.append(Puzzle(puzzle.fields, pawns, puzzle.target))
    compare("Collection, a third played, then 2 random jumps", slips)


def benchmark_daily(weeks=40):
    print("\n| Day | Jumps | Random play wins one game in | Made in |\n|---|--:|--:|--:|")
    for weekday in range(7):
        chances = []
        times = []
        for week in range(weeks):
            day = date(2027, 1, 4) + timedelta(days=weekday, weeks=week)
            began = process_time()
            puzzle, jumps = daily_puzzle(day)
            times.append(process_time() - began)
            chances.append(random_win_chance(puzzle))
        odds = 1 / median(chances)
        print_row(f"{day:%A}", len(jumps), f"{odds:,.0f}", f"{median(times) * 1000:.1f} ms")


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


def improve_pars(width, names):
    entries = json.loads(COLLECTION.read_text())
    if not names:
        names = [entry["name"] for entry in entries if not entry["optimal"]]
    for entry in entries:
        if entry["name"] in names:
            improve_par(entry, width)
            lines = [f"  {json.dumps(each)}" for each in entries]
            COLLECTION.write_text("[\n" + ",\n".join(lines) + "\n]\n")


def improve_par(entry, width):
    puzzle = load(entry["name"])
    jumps = tuple(parse_jumps(entry["solution"]))
    if not jumps:  # a new board
        jumps = solve(puzzle, lambda: False).jumps
    for backwards, move_weight in product((False, True), (4, 9)):
        jumps, optimal = ParSearch(puzzle, width, backwards).improve(jumps, move_weight)
        if optimal:
            entry["optimal"] = True
            break
    remark = ", optimal" if optimal else ""
    print(f"{entry['name']}: {entry['par']} -> {count_moves(jumps)}{remark}", flush=True)
    entry.update(grade=grade(jumps), par=count_moves(jumps), solution=" ".join(chains(jumps)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hopeless", action="store_true")
    parser.add_argument("--pars", type=int, metavar="WIDTH", help="positions to keep after each jump")
    parser.add_argument("names", nargs="*", help="boards for --pars; default: all that are not yet optimal")
    options = parser.parse_args()
    if options.pars:
        improve_pars(options.pars, options.names)
    elif options.hopeless:
        benchmark_hopeless()
    else:
        benchmark_solver()
        benchmark_daily()


if __name__ == "__main__":
    main()
