"""A jump in motion: the pawn lifts, flies over its neighbour and lands, and the neighbour bursts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.samotnik.puzzle import Jump, Pawns, Puzzle
from screens.samotnik.drawing.board import Flight
from screens.samotnik.drawing.pawns import Square, square_of
from screens.samotnik.drawing.shapes import Piece

_JUMP_SECONDS = 0.3
# How far the pawn has come in each frame. A slow line can afford only one, and no burst.
_SMOOTH_FLIGHT = (1 / 4, 1 / 2, 3 / 4)
_PLAIN_FLIGHT = (1 / 2,)


class JumpFrame(NamedTuple):
    square: Square
    flight: Flight | None
    seconds: float


def jump_frames(puzzle: Puzzle, pawns: Pawns, jumps: Sequence[Jump], smooth: bool) -> Iterator[JumpFrame]:
    shares = _SMOOTH_FLIGHT if smooth else _PLAIN_FLIGHT
    seconds = _JUMP_SECONDS / (len(shares) + 1)
    for jump in jumps:
        lifted = square_of(puzzle, pawns - {jump.source}, is_at_rest=False)
        for share in shares:
            yield JumpFrame(lifted, Flight(jump, share), seconds)
        pawns = puzzle.jump(pawns, jump)
        landed = square_of(puzzle, pawns)
        if smooth:
            landed[jump.over] = Piece.TAKEN
        yield JumpFrame(landed, None, seconds)
