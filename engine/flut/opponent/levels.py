"""The three levels: how hard each looks, and how much it leaves to chance."""

import random
from math import sqrt

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Level
from engine.flut.opponent.chances import outlook
from engine.flut.opponent.duel import Duel
from engine.flut.opponent.melee import Melee
from engine.flut.rules import Position

_EASY_CARE = 2.8
_NORMAL_NODES = 4000
_NORMAL_REPLIES = 1
_HARD_NODES = 8000
_HARD_NODES_PER_BUCKET = 70
_RISK_FOR_ALL_NODES = 0.3
_LEAST_SHARE = 0.1
# The buckets that a level may give away in a move, for variety.
_NORMAL_WHIM = 1.0
_HARD_WHIM = 0.1


def choose_pour(position: Position, seat: int, level: Level, rng: random.Random, pours: int = 1) -> Field:
    """The computer's move. `pours` is 2 if the seat pours again right after this one."""
    fields = position.legal_pours(seat)
    if not fields:
        raise Refused("seat_gone" if seat in position.gone else "out_of_moves")
    if len(fields) == 1:
        return fields[0]
    if level == "easy":
        return _casual_pour(position, fields, rng)
    crowded = len(position.able_seats()) > 2
    if level == "normal":
        nodes, depth, whim = 0 if crowded else _NORMAL_NODES, pours + _NORMAL_REPLIES, _NORMAL_WHIM
    else:
        nodes, depth, whim = _hard_nodes(position, seat), None, _HARD_WHIM
    if crowded:
        return Melee(position, seat, pours, nodes).search(rng, whim)
    duel = Duel(position, seat, pours, nodes)
    duel.search(rng, whim, depth)
    return duel.best


def _hard_nodes(position: Position, seat: int) -> int:
    """Fewer as a win gets likely, which spares the host's processor."""
    risk = 1 - outlook(position, seat)[seat - 1]
    share = min(1, max(_LEAST_SHARE, risk / _RISK_FOR_ALL_NODES))
    return int(share * (_HARD_NODES + _HARD_NODES_PER_BUCKET * len(position.cells)))


def _casual_pour(position: Position, fields: list[Field], rng: random.Random) -> Field:
    """Now and then tops up its fullest bucket; less often on a big board, where a small edge adds up."""
    if rng.random() < _EASY_CARE / sqrt(len(position.cells)):
        fullest = max(position[field].thirds for field in fields)
        fields = [field for field in fields if position[field].thirds == fullest]
    return rng.choice(fields)
