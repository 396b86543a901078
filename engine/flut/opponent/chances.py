"""Turns the scores that a short search expects into chances to win."""

import random
from math import exp, sqrt
from statistics import fmean

from engine.flut.opponent.duel import Duel
from engine.flut.opponent.endgame import solve, thirds_left
from engine.flut.opponent.melee import Melee
from engine.flut.opponent.pattern_duel import PatternDuel
from engine.flut.opponent.patterns import nodes_for
from engine.flut.rules import Position

_NODES = 500
_ROOM_TO_SEARCH = 260  # buckets times seats; beyond it, a single ply would use up the nodes
# How far an expected score may be off. Fitted to games between players of normal strength, as is the
# formula in `_telling_lead`.
_DUEL_DOUBT = 0.8
_MELEE_DOUBT = 1.3

_WORTH_SOLVING = 40  # thirds left
_PATTERN_NODES_PER_NODE = 3  # they are smaller than the nodes of the other searches
_SHARE_OF_THE_WIN = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def outlook(position: Position, to_move: int) -> list[float]:
    """Each seat's chance to win, in seat order. If `to_move` cannot pour, the next seat that can moves."""
    winners = position.winners()
    if winners:
        return _shares(position, dict.fromkeys(winners, 1.0))
    mover = _mover(position, to_move)
    if len(position.able_seats()) > 2:
        return _chances(position, _melee_standings(position, mover), _MELEE_DOUBT)
    return _duel_chances(position, mover, _duel_margin(position, mover))


def estimate(position: Position, to_move: int, nodes: int) -> list[float]:
    """As `outlook`, with the ladder's judgement and the effort given. A proved result is 1, 0.5 or 0."""
    if position.winners():
        return outlook(position, to_move)
    mover = _mover(position, to_move)
    if len(position.able_seats()) > 2:
        melee = Melee(position, mover, pours=1, nodes=nodes)
        melee.search(random.Random(0), noise=0)
        return _chances(position, melee.standings(), _MELEE_DOUBT)

    present = position.present_seats()
    if len(present) == 2 and thirds_left(position) <= _WORTH_SOLVING:
        outcome = solve(position, mover, nodes)
        if outcome:
            share = _SHARE_OF_THE_WIN[outcome]
            return _shares(position, dict.fromkeys(present, 1 - share) | {mover: share})
    duel = PatternDuel(position, mover, pours=1, bonus={})
    duel.search(nodes_for(position.settings, _PATTERN_NODES_PER_NODE * nodes))
    return _duel_chances(position, mover, duel.margin())


def duel_chance(position: Position, mover: int, margin: float) -> float:
    """The mover's chance to win, if it expects to fill `margin` more of the buckets left than its rival."""
    return _duel_chances(position, mover, margin)[mover - 1]


def _duel_chances(position: Position, mover: int, margin: float) -> list[float]:
    return _chances(position, _duel_scores(position, mover, margin), _DUEL_DOUBT)


def _mover(position: Position, to_move: int) -> int:
    able = position.able_seats()
    return next((seat for seat in able if seat >= to_move), able[0])


def _is_small_enough_to_search(position: Position) -> bool:
    return len(position.cells) * len(position.able_seats()) <= _ROOM_TO_SEARCH


def _melee_standings(position: Position, mover: int) -> dict[int, float]:
    melee = Melee(position, mover, pours=1, nodes=_NODES)
    if _is_small_enough_to_search(position):
        melee.search(random.Random(0), noise=0)
    return melee.standings()


def _duel_scores(position: Position, mover: int, margin: float) -> dict[int, float]:
    """The score that each seat can expect, when no more than two can pour."""
    expected = {seat: float(position.score(seat)) for seat in position.present_seats()}
    rivals = [seat for seat in position.able_seats() if seat != mover]
    if rivals:
        buckets_left = position.buckets_left()
        expected[mover] += (buckets_left + margin) / 2
        expected[rivals[0]] += (buckets_left - margin) / 2
    else:
        expected[mover] += margin
    return expected


def _duel_margin(position: Position, mover: int) -> float:
    """How many more of the buckets left the mover will fill than its rival."""
    duel = Duel(position, mover, pours=1, nodes=_NODES)
    by_depth = [duel.static_value()]
    if _is_small_enough_to_search(position):
        by_depth += duel.search(random.Random(0), noise=0)
    # A search flatters the side that pours last, so take an odd and an even depth.
    return fmean(by_depth[-2:])


def _chances(position: Position, expected: dict[int, float], doubt: float) -> list[float]:
    best_score = max(map(position.score, expected))
    contenders = [seat for seat in expected if position.reach(seat) >= best_score]
    best_expected = max(expected[seat] for seat in contenders)
    telling_lead = _telling_lead(position.buckets_left(), doubt)
    odds = {seat: exp((expected[seat] - best_expected) / telling_lead) for seat in contenders}
    return _shares(position, odds)


def _telling_lead(buckets_left: int, doubt: float) -> float:
    """The lead that multiplies a seat's odds by e. It shrinks as the board fills, and faster near the end."""
    near_the_end = min(1, (buckets_left + 4) / 30)
    return doubt * (sqrt(buckets_left) * near_the_end)


def _shares(position: Position, odds: dict[int, float]) -> list[float]:
    """One win, shared out by the odds, in seat order. A seat without odds gets none of it."""
    total = sum(odds.values())
    return [odds.get(seat, 0) / total for seat in position.settings.seats]
