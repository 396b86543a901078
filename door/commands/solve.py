"""`flutdoor solve`."""

import time
from argparse import Namespace

import msgspec

from engine.samotnik.puzzle import chains
from engine.samotnik.samfile import MAX_BYTES, parse_sam
from engine.samotnik.solver import Verdict, solve
from engine.store.system import read_input


def run(arguments: Namespace) -> int:
    puzzle = parse_sam(read_input(arguments.board, MAX_BYTES), str(arguments.board)).puzzle
    give_up = time.monotonic() + arguments.seconds
    verdict = solve(puzzle, lambda: time.monotonic() > give_up)
    if arguments.json:
        answer: dict[str, object] = {
            "solvable": verdict.solvable,
            "jumps": [str(jump) for jump in verdict.jumps],
        }
        answer |= {} if verdict.solvable else {"reason": _reason(verdict)}
        print(msgspec.json.format(msgspec.json.encode(answer), indent=0).decode())
    elif verdict.solvable:
        moves = chains(verdict.jumps)
        print(f"Solvable. Jumps: {len(verdict.jumps)}. Moves: {len(moves)}.", *moves, sep="\n")
    else:
        print("Unknown." if verdict.solvable is None else "Unsolvable.", _reason(verdict))
    return 0


def _reason(verdict: Verdict) -> str:
    from screens.text.words import words_in

    return (
        words_in("en")(f"proof.{verdict.proof}") if verdict.proof else "Time ran out; --seconds allows more."
    )
