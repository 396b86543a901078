"""The ten numbered levels."""

import random

from engine.fields import Field
from engine.flut.opponent.duel import Duel
from engine.flut.opponent.melee import Melee
from engine.flut.rules import Position

# For each level: its nodes, and the buckets that it may give away in a move.
_LEVELS = {
    1: (0, 12.0),
    2: (0, 8.0),
    3: (0, 5.0),
    4: (0, 3.0),
    5: (0, 1.5),
    6: (500, 1.0),
    7: (2000, 0.5),
    8: (8000, 0.1),
    9: (25_000, 0.1),
    10: (80_000, 0.1),
}


def ladder_pour(position: Position, seat: int, level: int, rng: random.Random, pours: int) -> Field:
    nodes, noise = _LEVELS[level]
    if len(position.able_seats()) > 2:
        return Melee(position, seat, pours, nodes).search(rng, noise)
    duel = Duel(position, seat, pours, nodes)
    duel.search(rng, noise)
    return duel.best_pour
