"""How often a hint gives up: `python -m tests.benchmarks.samotnik.hints [--seed N] [--positions N]`."""

import argparse
from collections import Counter
from random import Random
from statistics import median
from time import process_time

from engine.limits import Limits
from engine.samotnik.bitboard import outline, to_bits
from engine.samotnik.puzzle import Puzzle
from engine.samotnik.samfile import format_sam
from engine.samotnik.solver import solve
from tests.benchmarks.samotnik.collection import entries, load

FEWEST_PAWNS = 20  # a hint on a smaller board is never slow
# How much a player likes a jump less for each edge that it adds to the pawns' outline; 1 is pure chance.
TIDINESS = (1, 0.7, 0.5)
LIKING_FOR_CHAINS = 3
LIKING_FOR_NEARBY = 2


def liking(puzzle, pawns, jump, last_jump, tidiness):
    """People keep their pawns together, go on with the same pawn, and work in one part of the board."""
    weight = tidiness ** outline(to_bits(puzzle.jump(pawns, jump) | puzzle.target))
    if not last_jump:
        return weight
    if jump.source == last_jump.landing:
        return weight * LIKING_FOR_CHAINS
    if abs(jump.over.x - last_jump.over.x) + abs(jump.over.y - last_jump.over.y) <= 2:
        return weight * LIKING_FOR_NEARBY
    return weight


def partly_played(puzzle, rng):
    """After up to two thirds of the game."""
    tidiness = rng.choice(TIDINESS)
    pawns, last_jump = puzzle.start, None
    for _ in range(rng.randint(1, 2 * (len(puzzle.start) - len(puzzle.target)) // 3)):
        jumps = puzzle.jumps(pawns)
        if not jumps:
            break
        weights = [liking(puzzle, pawns, jump, last_jump, tidiness) for jump in jumps]
        (last_jump,) = rng.choices(jumps, weights)
        pawns = puzzle.jump(pawns, last_jump)
    return Puzzle(puzzle.fields, pawns, puzzle.target)


def positions(seed, number):
    """The larger boards of the collection by turns, each with its name."""
    rng = Random(seed)
    boards = sorted((entry["name"], load(entry["name"])) for entry in entries())
    large = [(name, puzzle) for name, puzzle in boards if len(puzzle.start) >= FEWEST_PAWNS]
    for turn in range(number):
        name, puzzle = large[turn % len(large)]
        yield name, partly_played(puzzle, rng)


def timed_hint(puzzle, seconds):
    began = process_time()
    verdict = solve(puzzle, lambda: process_time() - began > seconds)
    if verdict.solvable:
        assert puzzle.is_solved(puzzle.play(verdict.jumps))
    return verdict, process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--positions", type=int, default=500)
    options = parser.parse_args()
    verdicts = Counter()
    times = []
    for name, puzzle in positions(options.seed, options.positions):
        verdict, seconds = timed_hint(puzzle, Limits().search_seconds)
        verdicts[verdict.solvable] += 1
        times.append(seconds)
        if verdict.solvable is None:
            print(format_sam(puzzle, (f"Gave up on {name}",)), flush=True)
    slow = [seconds for seconds in times if seconds > 1]
    print(f"{verdicts[True]} solved, {verdicts[False]} proved lost, {verdicts[None]} unknown")
    print(f"median {median(times) * 1000:.0f} ms, {len(slow)} over 1 s, slowest {max(times):.1f} s")


if __name__ == "__main__":
    main()
