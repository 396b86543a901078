"""The computer's play and its view of a game. Knows no clock: effort is counted in positions."""

import math
import random
from typing import Literal

from engine.errors import Refused
from engine.fields import Field
from engine.flut.rules import Position

Level = Literal["easy", "normal", "hard"]
_TRIES = {"easy": 2, "normal": 20, "hard": 256}


def choose_pour(position: Position, seat: int, level: Level, rng: random.Random, pours: int = 1) -> Field:
    fields = position.legal_pours(seat)
    if not fields:
        raise Refused("out_of_moves")
    rng.shuffle(fields)
    return max(fields[: _TRIES[level]], key=lambda field: position.pour(seat, field).thirds(seat))


def outlook(position: Position, to_move: int) -> list[float]:
    seats = position.settings.seats
    if winners := position.winners():
        return [(seat in winners) / len(winners) for seat in seats]
    odds = [(seat not in position.gone) * math.exp(position.thirds(seat) / 10) for seat in seats]
    return [odd / sum(odds) for odd in odds]
