"""The three levels: how hard each looks, and how much it leaves to chance."""

import random
from math import sqrt

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Level
from engine.flut.opponent.chances import outlook
from engine.flut.opponent.duel import Duel
from engine.flut.opponent.ladder import ladder_pour
from engine.flut.opponent.melee import Melee
from engine.flut.rules import Position

_EASY_CARE = 2.8  # divided by the side of the board, the share of pours that easy makes with care

_NORMAL_NODES = 4000
_NORMAL_REPLIES = 1
_NORMAL_NOISE = 1.0  # the buckets that a level may give away in a move, for variety

_HARD_NODES = 8000
_HARD_NODES_PER_BUCKET = 70
_HARD_NOISE = 0.1
_RISK_FOR_ALL_NODES = 0.3  # with a smaller chance of not winning, hard uses only a share of its nodes
_LEAST_SHARE = 0.1


def choose_pour(
    position: Position,
    seat: int,
    level: Level,
    rng: random.Random,
    pours: int = 1,
    last_pour: Field | None = None,
) -> Field:
    """The computer's move. `pours` is 2 if the seat pours again right after this one.

    `last_pour` is the latest of the game, which draws the eye of the ladder's weak levels.
    """
    if seat in position.gone:
        raise Refused("seat_gone")
    fields = position.legal_pours(seat)
    if not fields:
        raise Refused("out_of_moves")
    if len(fields) == 1:
        return fields[0]
    if isinstance(level, int):
        return ladder_pour(position, seat, level, rng, pours, last_pour)
    if level == "easy":
        return _easy_pour(position, fields, rng)
    if level == "normal":
        return _normal_pour(position, seat, rng, pours)
    return _hard_pour(position, seat, rng, pours)


def _easy_pour(position: Position, fields: list[Field], rng: random.Random) -> Field:
    """Now and then tops up its fullest bucket; less often on a big board, where a small edge adds up."""
    if rng.random() < _EASY_CARE / sqrt(len(position.cells)):
        fullest = max(position[field].thirds for field in fields)
        fields = [field for field in fields if position[field].thirds == fullest]
    return rng.choice(fields)


def _normal_pour(position: Position, seat: int, rng: random.Random, pours: int) -> Field:
    """Looks at its own pours and, against one rival, at the reply."""
    if len(position.able_seats()) > 2:
        return Melee(position, seat, pours, nodes=0).search(rng, _NORMAL_NOISE)
    duel = Duel(position, seat, pours, _NORMAL_NODES)
    duel.search(rng, _NORMAL_NOISE, max_depth=pours + _NORMAL_REPLIES)
    return duel.best_pour


def _hard_pour(position: Position, seat: int, rng: random.Random, pours: int) -> Field:
    """Looks as far ahead as its nodes allow."""
    nodes = _hard_nodes(position, seat)
    if len(position.able_seats()) > 2:
        return Melee(position, seat, pours, nodes).search(rng, _HARD_NOISE)
    duel = Duel(position, seat, pours, nodes)
    duel.search(rng, _HARD_NOISE)
    return duel.best_pour


def _hard_nodes(position: Position, seat: int) -> int:
    """Fewer as a win gets likely, which spares the host's processor."""
    all_nodes = _HARD_NODES + _HARD_NODES_PER_BUCKET * len(position.cells)
    chance_to_win = outlook(position, seat)[seat - 1]
    share = (1 - chance_to_win) / _RISK_FOR_ALL_NODES
    share = min(1, max(_LEAST_SHARE, share))
    return int(share * all_nodes)
