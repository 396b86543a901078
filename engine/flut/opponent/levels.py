"""The three levels: how hard each looks, and how much it leaves to chance."""

import random
from itertools import islice
from math import sqrt
from typing import Literal, NamedTuple

from engine.errors import Refused
from engine.fields import Field
from engine.flut.opponent.chances import able_seats, duel_chances
from engine.flut.opponent.duel import Duel
from engine.flut.opponent.melee import Melee
from engine.flut.rules import Position

Level = Literal["easy", "normal", "hard"]


class _Effort(NamedTuple):
    nodes: int
    nodes_per_bucket: int
    depth: int | None
    whim: float  # buckets that the level may give away for variety


_DUEL = {"normal": _Effort(1000, 30, 2, 1.0), "hard": _Effort(15_000, 300, None, 0.1)}
_MELEE = {"normal": _Effort(0, 0, None, 1.0), "hard": _Effort(15_000, 300, None, 0.1)}
_EASY_CARE = 2.3
_SURE = 0.995
_SURE_DEPTH = 3


def choose_pour(position: Position, seat: int, level: Level, rng: random.Random, pours: int = 1) -> Field:
    """The computer's move. `pours` is 2 if the seat pours again right after this one."""
    fields = position.legal_pours(seat)
    if not fields:
        raise Refused("seat_gone" if seat in position.gone else "out_of_moves")
    if len(fields) == 1:
        return fields[0]
    if level == "easy":
        return _casual_pour(position, fields, rng)
    crowded = len(able_seats(position)) > 2
    effort = (_MELEE if crowded else _DUEL)[level]
    nodes = effort.nodes + effort.nodes_per_bucket * len(position.cells)
    if crowded:
        return Melee(position, seat, pours, nodes).search(rng, effort.whim)
    duel = Duel(position, seat, pours, nodes)
    for depth, value in enumerate(islice(duel.deepen(rng, effort.whim), effort.depth), 1):
        if depth >= _SURE_DEPTH and duel_chances(position, seat, value)[seat - 1] > _SURE:
            break  # spare the host's processor once the game is as good as won
    return duel.best


def _casual_pour(position: Position, fields: list[Field], rng: random.Random) -> Field:
    """Now and then tops up its fullest bucket; less often on a big board, where a small edge adds up."""
    if rng.random() < _EASY_CARE / sqrt(len(position.cells)):
        fullest = max(position[field].thirds for field in fields)
        fields = [field for field in fields if position[field].thirds == fullest]
    return rng.choice(fields)
