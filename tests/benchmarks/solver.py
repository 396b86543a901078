"""Times the Samotnik solver against plain depth-first search: `python -m tests.benchmarks.solver`.

With `--pars WIDTH` it searches the collection for better pars instead, and rewrites collection.json.
"""

import argparse
import json
import random
from bisect import bisect
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from statistics import median
from time import process_time

import engine.samotnik
from engine.fields import Field
from engine.samotnik.daily import daily_puzzle
from engine.samotnik.puzzle import Puzzle, chains, count_moves, parse_jumps
from engine.samotnik.samfile import parse_sam
from engine.samotnik.solver import solve
from engine.samotnik.solver.bitboard import Board, to_bits
from engine.samotnik.solver.fewest import ParSearch
from engine.samotnik.solver.game import Game, finish

BOARDS = Path(engine.samotnik.__file__).parent / "boards"
CLASSICS = ("Standard", "French", "Six by Six")
SOLVER_SECONDS, BASELINE_SECONDS = 5, 1


def load(name):
    return parse_sam((BOARDS / f"{name}.sam").read_bytes(), name).puzzle


def grade(jumps):
    return 1 + bisect((7, 15, 20, 30), len(jumps))


def depth_first(puzzle, out_of_time=lambda: False):
    """The baseline: bit sets and a table of dead ends. It shares no code with the solver."""
    bit = {field: 1 << place for place, field in enumerate(sorted(puzzle.fields))}
    jumps = [
        (bit[x, y] | bit[x + dx, y + dy] | bit[x + 2 * dx, y + 2 * dy], bit[x, y] | bit[x + dx, y + dy])
        for x, y in bit
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        if (x + dx, y + dy) in bit and (x + 2 * dx, y + 2 * dy) in bit
    ]
    target, dead_ends = sum(map(bit.get, puzzle.target)), set()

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
        return wins(sum(map(bit.get, puzzle.start)), len(puzzle.start) - max(1, len(puzzle.target)))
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
        if choices := puzzle.jumps(pawns):
            pawns = puzzle.jump(pawns, rng.choice(choices))
    return pawns


def random_win_chance(puzzle, width=1000):
    """How likely random jumps are to win: an unbiased estimate from about `width` positions a level."""
    board, start, target = Board(to_bits(puzzle.fields)), to_bits(puzzle.start), to_bits(puzzle.target)
    game, chances, rng = Game(board, [start], [target]), {start: 1.0}, random.Random(1)
    for _ in range(game.length):
        hopeful = finish(game.learn(game.sieve.passing(list(chances))))  # no samples wasted on proved losses
        share = sum(map(chances.get, hopeful)) / width
        following = defaultdict(float)
        for pawns in hopeful:
            if chances[pawns] >= rng.random() * share:
                choices = board.after([pawns])
                for later in choices:
                    following[later] += max(chances[pawns], share) / len(choices)
        chances = following
    return chances.get(target, 0)


def timed(search, puzzle, seconds):
    began = process_time()
    return search(puzzle, lambda: process_time() - began > seconds), process_time() - began


def compare(title, puzzles):
    verdicts, times, baseline_settled = Counter(), [], 0
    for puzzle in puzzles:
        verdict, seconds = timed(solve, puzzle, SOLVER_SECONDS)
        expected, _ = timed(depth_first, puzzle, BASELINE_SECONDS)
        assert not verdict.solvable or puzzle.is_solved(puzzle.play(verdict.jumps)), puzzle
        assert None in (expected, verdict.solvable) or expected == verdict.solvable, puzzle
        verdicts[verdict.solvable] += 1
        times.append(seconds)
        baseline_settled += expected is not None
    print(
        f"| {title} | {verdicts[True]} | {verdicts[False]} | {verdicts[None]} | {median(times) * 1000:.0f} ms"
        f" | {max(times):.2f} s | {sum(seconds <= BASELINE_SECONDS for seconds in times)}"
        f" | {baseline_settled} |",
        flush=True,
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
    for entry in json.loads((BOARDS / "collection.json").read_text()):
        puzzle, jumps = load(entry["name"]), parse_jumps(entry["solution"])
        pawns = play_at_random(puzzle, puzzle.play(jumps[: len(jumps) // 3]), 2, rng)
        slips.append(Puzzle(puzzle.fields, pawns, puzzle.target))
    compare("Collection, a third played, then 2 random jumps", slips)


def benchmark_daily(weeks=40):
    print("\n| Day | Jumps | Random play wins one game in | Made in |\n|---|--:|--:|--:|")
    for weekday in range(7):
        chances, times = [], []
        for week in range(weeks):
            day, began = date(2027, 1, 4) + timedelta(days=weekday, weeks=week), process_time()
            puzzle, jumps = daily_puzzle(day)
            times.append(process_time() - began)
            chances.append(random_win_chance(puzzle))
        odds = 1 / median(chances)
        print(f"| {day:%A} | {len(jumps)} | {odds:,.0f} | {median(times) * 1000:.1f} ms |", flush=True)


def improve_pars(width, names):
    path = BOARDS / "collection.json"
    entries = json.loads(path.read_text())
    for entry in entries:
        if entry["name"] not in names and (names or entry["optimal"]):
            continue
        puzzle = load(entry["name"])
        jumps = tuple(parse_jumps(entry["solution"])) or solve(puzzle, lambda: False).jumps
        for backwards, move_weight in product((False, True), (4, 9)):
            jumps, optimal = ParSearch(puzzle, width, backwards).improve(jumps, move_weight)
            if optimal:
                break
        print(f"{entry['name']}: {entry['par']} -> {count_moves(jumps)}{', optimal' * optimal}", flush=True)
        entry.update(grade=grade(jumps), par=count_moves(jumps), solution=" ".join(chains(jumps)))
        entry["optimal"] |= optimal
        path.write_text("[\n" + ",\n".join(f"  {json.dumps(entry)}" for entry in entries) + "\n]\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pars", type=int, metavar="WIDTH", help="positions to keep after each jump")
    parser.add_argument("names", nargs="*", help="boards for --pars; default: all that are not yet optimal")
    options = parser.parse_args()
    if options.pars:
        improve_pars(options.pars, options.names)
    else:
        benchmark_solver()
        benchmark_daily()


if __name__ == "__main__":
    main()
