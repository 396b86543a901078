"""`flutdoor solve`: a solution of a Samotnik board, or why there is none."""

import time
from argparse import Namespace

import msgspec

from engine.samotnik.puzzle import chains
from engine.samotnik.samfile import MAX_BYTES, parse_sam
from engine.samotnik.solver import Verdict, solve
from engine.store.system import read_input
from screens.text.words import words_in


def run(arguments: Namespace) -> int:
    content = read_input(arguments.board, MAX_BYTES)
    puzzle = parse_sam(content, str(arguments.board)).puzzle
    give_up_at = time.monotonic() + arguments.seconds
    verdict = solve(puzzle, lambda: time.monotonic() > give_up_at)
    print(_as_json(verdict) if arguments.json else _in_words(verdict))
    return 0


def _as_json(verdict: Verdict) -> str:
    answer: dict[str, object] = {"solvable": verdict.solvable, "jumps": [str(jump) for jump in verdict.jumps]}
    if not verdict.solvable:
        answer["reason"] = _reason(verdict)
    return msgspec.json.format(msgspec.json.encode(answer), indent=0).decode()


def _in_words(verdict: Verdict) -> str:
    if verdict.solvable is None:
        return f"Unknown. {_reason(verdict)}"
    if not verdict.solvable:
        return f"Unsolvable. {_reason(verdict)}"
    moves = chains(verdict.jumps)
    return "\n".join([f"Solvable. Jumps: {len(verdict.jumps)}. Moves: {len(moves)}.", *moves])


def _reason(verdict: Verdict) -> str:
    if verdict.proof:
        return words_in("en")(f"proof.{verdict.proof}")
    return "Time ran out; --seconds allows more."
