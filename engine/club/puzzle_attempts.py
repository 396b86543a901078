"""How an attempt on the daily Flut puzzle goes on, pour by pour, and what costs a try."""

from msgspec.structs import replace

from engine.club.accounts import PuzzleAttempt
from engine.errors import Refused
from engine.fields import Field
from engine.flut.puzzle import Play, Puzzle, Reply, parse_pours, pours_as_text


def play_of(puzzle: Puzzle, attempt: PuzzleAttempt) -> Play:
    """The game as far as the attempt has taken it."""
    try:
        return puzzle.play.after(*parse_pours(attempt.pours), *parse_pours(attempt.lost_pours))
    except Refused:  # only an edited file can hold illegal pours
        return puzzle.play


def after_pour(puzzle: Puzzle, attempt: PuzzleAttempt, field: Field, reply: Reply) -> PuzzleAttempt:
    """The pour that lets the win slip costs a try at once, so hanging up saves none."""
    new_pours = pours_as_text([field, *reply.pours])
    if attempt.has_slipped:
        return replace(attempt, lost_pours=f"{attempt.lost_pours} {new_pours}")
    if not reply.still_wins:
        return replace(attempt, lost_pours=new_pours, misses=attempt.misses + 1)
    attempt = replace(attempt, pours=f"{attempt.pours} {new_pours}".strip())
    return replace(attempt, solved=bool(play_of(puzzle, attempt).position.winners()))


def taken_back(attempt: PuzzleAttempt) -> PuzzleAttempt:
    """Back to just before the wrong pour."""
    return replace(attempt, lost_pours="")
