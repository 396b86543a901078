"""Measures the collection and rewrites collection.json: `python -m tests.benchmarks.samotnik.collection`.

`pars` finds each board's fewest moves and proves them. `grades` measures how hard each board is, and sorts.
"""

import argparse
import json
from pathlib import Path
from time import process_time

import engine.samotnik
from engine.samotnik.grades import grade_of
from engine.samotnik.puzzle import chains, count_moves, parse_jumps
from engine.samotnik.samfile import parse_sam
from engine.samotnik.solver import solve
from engine.samotnik.solver.odds import random_play_odds
from tests.benchmarks.samotnik.fewest_moves import TooLarge, shortest_solution

BOARDS = Path(engine.samotnik.__file__).parent / "boards"
COLLECTION = BOARDS / "collection.json"
ODDS_WIDTH = 2000
PAWNS_ON_A_FULL_BOARD = 30
LONGEST_ODDS = 10**12  # for a board that the sample never wins


def load(name):
    return parse_sam((BOARDS / f"{name}.sam").read_bytes(), name).puzzle


def entries():
    return json.loads(COLLECTION.read_text())


def update(name, **facts):
    """Keeps the collection in order, the easiest first."""
    collection = entries()
    for entry in collection:
        if entry["name"] == name:
            entry.update(facts)
    collection.sort(key=lambda entry: (entry["grade"], entry.get("odds", 0)))
    lines = [f"  {json.dumps(entry)}" for entry in collection]
    COLLECTION.write_text("[\n" + ",\n".join(lines) + "\n]\n")


def prove_par(entry, most_positions):
    puzzle = load(entry["name"])
    jumps = parse_jumps(entry["solution"])
    if not jumps:  # a new board
        jumps = solve(puzzle, lambda: False).jumps
    try:
        jumps = shortest_solution(puzzle, count_moves(jumps) - 1, most_positions) or jumps
        optimal = True
    except TooLarge:
        optimal = False
    assert puzzle.is_solved(puzzle.play(jumps))
    return {"par": count_moves(jumps), "optimal": optimal, "solution": " ".join(chains(jumps))}


def measure_grade(entry):
    puzzle = load(entry["name"])
    odds = random_play_odds(puzzle, ODDS_WIDTH)
    if odds > LONGEST_ODDS and len(puzzle.start) < PAWNS_ON_A_FULL_BOARD:  # more likely an unlucky sample
        odds = random_play_odds(puzzle, 4 * ODDS_WIDTH)
    odds = min(odds, LONGEST_ODDS)
    odds = int(float(f"{odds:.2g}"))  # a sample is good for no more digits
    return {"grade": grade_of(odds, len(parse_jumps(entry["solution"]))), "odds": odds}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("pars", "grades"))
    parser.add_argument("names", nargs="*", help="default: every board")
    parser.add_argument("--positions", type=float, default=4e8, help="the most that a proof may keep")
    options = parser.parse_args()
    for entry in entries():
        if options.names and entry["name"] not in options.names:
            continue
        began = process_time()
        facts = prove_par(entry, options.positions) if options.task == "pars" else measure_grade(entry)
        update(entry["name"], **facts)
        print(f"{entry['name']}: {facts} in {process_time() - began:.1f} s", flush=True)


if __name__ == "__main__":
    main()
