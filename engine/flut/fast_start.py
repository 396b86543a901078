"""Boards that are already part-filled, so that a duel skips its quiet first half.

Each is the same for both seats, turned by half. That alone does not make one fair, so these were picked from
many by self-play. `python -m tests.benchmarks.fast_start` measures them.
"""

from random import Random

from engine.fields import Field
from engine.flut.orientations import ORIENTATIONS, turned
from engine.flut.rows import Rows, position_from, rows_of
from engine.flut.rules import Position, Settings

_SIDE = 6
SETTINGS = Settings(_SIDE, _SIDE, "n", borders=True, players=2)

BOARDS: tuple[Rows, ...] = (
    (
        "A1 A2 .. .. B1 ..",
        "A2 B1 A1 .. .. B1",
        "B1 A1 .. .. A2 B1",
        "A1 B2 .. .. B1 A1",
        "A1 .. .. B1 A1 B2",
        ".. A1 .. .. B2 B1",
    ),
    (
        "B1 .. .. .. A1 B2",
        "A1 A1 A2 .. .. B1",
        "B2 B1 A1 .. A1 ..",
        ".. B1 .. B1 A1 A2",
        "A1 .. .. B2 B1 B1",
        "A2 B1 .. .. .. A1",
    ),
    (
        "B1 A1 .. B2 A1 B1",
        ".. .. B2 .. .. B1",
        "B1 B2 .. .. A1 B1",
        "A1 B1 .. .. A2 A1",
        "A1 .. .. A2 .. ..",
        "A1 B1 A2 .. B1 A1",
    ),
    (
        "B1 A1 .. B2 B1 A1",
        "B1 .. B1 .. .. B2",
        ".. A1 A2 .. A1 ..",
        ".. B1 .. B2 B1 ..",
        "A2 .. .. A1 .. A1",
        "B1 A1 A2 .. B1 A1",
    ),
    (
        "B2 A1 A1 B1 B1 B2",
        "B1 .. .. .. .. ..",
        "A2 A1 A1 B1 .. ..",
        ".. .. A1 B1 B1 B2",
        ".. .. .. .. .. A1",
        "A2 A1 A1 B1 B1 A2",
    ),
    (
        "B1 B1 .. B1 .. ..",
        "A2 B1 A1 B1 A2 ..",
        ".. .. .. B2 A1 B1",
        "A1 B1 A2 .. .. ..",
        ".. B2 A1 B1 A1 B2",
        ".. .. A1 .. A1 A1",
    ),
)


def deal(rng: Random) -> Rows:
    """One of the boards, lying any way round."""
    board = position_from(rng.choice(BOARDS), SETTINGS)
    orientation = rng.choice(ORIENTATIONS)
    fields = [Field(x, y) for y in range(_SIDE) for x in range(_SIDE)]
    buckets = [board[turned(field, _SIDE, orientation)] for field in fields]
    return rows_of(Position.of(SETTINGS, buckets))
