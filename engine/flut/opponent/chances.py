"""Turns the margin that a search expects into chances to win."""

import random
from math import exp, sqrt
from statistics import fmean

from engine.flut.opponent.duel import Duel
from engine.flut.opponent.melee import Melee
from engine.flut.rules import Position

_NODES = 500
_ROOM_TO_SEARCH = 260  # buckets times seats; beyond it, a single ply would use up the nodes
# Fitted to games between players of normal strength, like the shape of the doubt in `_chances`.
_DUEL_DOUBT = 0.8
_MELEE_DOUBT = 1.3


def _buckets_left(position: Position) -> int:
    return len(position.cells) - sum(map(position.score, position.settings.seats))


def outlook(position: Position, to_move: int) -> list[float]:
    """Each seat's chance to win, in seat order. If `to_move` cannot pour, the next seat that can moves."""
    seats = position.settings.seats
    if winners := position.winners():
        return [(seat in winners) / len(winners) for seat in seats]
    able = position.able_seats()
    to_move = next((seat for seat in able if seat >= to_move), able[0])
    searchable = len(position.cells) * len(able) <= _ROOM_TO_SEARCH
    if len(able) > 2:
        melee = Melee(position, to_move, 1, _NODES)
        if searchable:
            melee.search(random.Random(0), 0)
        return _chances(position, melee.standings(), _MELEE_DOUBT)
    duel = Duel(position, to_move, 1, _NODES)
    values = [duel.glance(), *(duel.search(random.Random(0), 0) if searchable else ())]
    # A search flatters the side that pours last, so take an odd and an even depth.
    return _duel_chances(position, to_move, fmean(values[-2:]))


def _duel_chances(position: Position, seat: int, value: float) -> list[float]:
    """The chances if `seat` expects to fill `value` more buckets than the other seat that can pour."""
    able, left = position.able_seats(), _buckets_left(position)
    present = set(position.settings.seats) - position.gone
    expected = {each: float(position.score(each)) for each in present}
    for each in able:
        expected[each] += value if len(able) == 1 else (left + (value if each == seat else -value)) / 2
    return _chances(position, expected, _DUEL_DOUBT)


def _chances(position: Position, expected: dict[int, float], doubt: float) -> list[float]:
    left, to_match = _buckets_left(position), max(map(position.score, expected))
    hopeful = [seat for seat in expected if position.score(seat) + left * position.can_pour(seat) >= to_match]
    doubt *= sqrt(left) * min(1, (left + 4) / 30)  # now the lead that multiplies the odds by e
    top = max(expected[seat] for seat in hopeful)
    odds = [exp((expected[seat] - top) / doubt) if seat in hopeful else 0 for seat in position.settings.seats]
    return [odd / sum(odds) for odd in odds]
