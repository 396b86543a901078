"""Alpha-beta search, for when at most two seats can still pour.

A value is the number of buckets that the side to move will yet fill, less those of the other side.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from math import inf

from engine.fields import Field
from engine.flut.opponent.bitboard import Levels, grid_for
from engine.flut.opponent.evaluation import BUCKETS_PER_NODE, TEMPO, TO_MOVE, WAITING, influence, worth
from engine.flut.rules import Position

_UNREDUCED_POURS = 3  # later pours must first show promise in a shallower search
_REDUCTION = 2
_EXCHANGE = 6  # the most floods played out beyond the last ply
_HAIR = 1e-6

_Known = tuple[int, float, float, int]  # depth, lower bound, upper bound, best pour
_UNKNOWN: _Known = (0, -inf, inf, 0)


class _OutOfNodes(Exception):
    pass


class Duel:
    """One search for one move. A `side` is 0 for the searching seat and 1 for its rival."""

    def __init__(self, position: Position, seat: int, pours: int, nodes: int) -> None:
        self._grid = grid = grid_for(position.settings)
        self._levels = grid.levels(position)
        self._own = grid.owned(position, seat)
        rivals = set(position.settings.seats) - position.gone - {seat}
        self._rival = sum(grid.owned(position, rival) for rival in rivals)
        self._influence = cache(partial(influence, grid))  # most pours leave one side as it was
        self._pours_again = pours > 1
        self._nodes_left = nodes
        self._known: dict[tuple[Levels, int, int], _Known] = {}
        self._merits = dict.fromkeys(grid.fields, 0.0), dict.fromkeys(grid.fields, 0.0)
        self._ranking: list[int] = []

    @property
    def best(self) -> Field:
        """Known after `search`."""
        return self._grid.fields[self._ranking[0]]

    def glance(self) -> float:
        """The value with no search."""
        return self._settle(self._levels, self._own, self._rival, -inf, inf)

    def search(self, rng: random.Random, whim: float, max_depth: int | None = None) -> list[float]:
        """The value at depth 1, 2 and so on, while nodes last. Each pour gets a bonus of up to `whim`."""
        self._ranking = self._rank(self._own, 0, lambda bucket: self._open_with(bucket, 1, -inf, inf))
        if self._nodes_left > 0:
            reply = partial(self._try, self._levels, self._rival, self._own)
            self._rank(self._rival, 1, lambda bucket: reply(bucket, 1, -inf, inf, 1))
        bonus = {bucket: whim * rng.random() for bucket in self._ranking}
        empty, ones, twos = self._levels
        pours_left = 3 * empty.bit_count() + 2 * ones.bit_count() + twos.bit_count()
        values = []
        with suppress(_OutOfNodes):
            for depth in range(1, (max_depth or pours_left + _REDUCTION) + 1):
                values.append(self._promote_best(depth, bonus))
        return values

    def _promote_best(self, depth: int, bonus: dict[int, float]) -> float:
        """Each better pour moves to the front at once, so a search that is cut short still counts."""
        best = -inf
        for rank, bucket in enumerate(self._ranking.copy()):
            floor = best - bonus[bucket]
            late = rank >= _UNREDUCED_POURS and depth > 2
            if late and self._open_with(bucket, depth - _REDUCTION, floor, floor + _HAIR) <= floor:
                continue
            if (value := self._open_with(bucket, depth, floor, inf)) > floor + _HAIR:
                best = value + bonus[bucket]
                self._ranking.remove(bucket)
                self._ranking.insert(0, bucket)
        return best - bonus[self._ranking[0]]

    def _rank(self, own: int, side: int, value: Callable[[int], float]) -> list[int]:
        """A side's pours, best first at depth 1. This also starts its move ordering off."""
        ranking = sorted(self._grid.pours(self._levels, own), key=value, reverse=True)
        self._merits[side].update((bucket, 1 - rank / len(ranking)) for rank, bucket in enumerate(ranking))
        return ranking

    def _open_with(self, bucket: int, depth: int, alpha: float, beta: float) -> float:
        if not self._pours_again:
            return self._try(self._levels, self._own, self._rival, bucket, depth, alpha, beta, 0)
        levels, taken, filled = self._grid.pour(self._levels, bucket)
        own, rival, gain = self._own & ~filled | taken, self._rival & ~(filled | taken), filled.bit_count()
        if depth <= 1:
            return gain + self._settle(levels, own, rival, alpha - gain, beta - gain)
        return gain + self._search(levels, own, rival, depth - 1, alpha - gain, beta - gain, 0)

    def _try(
        self,
        levels: Levels,
        own: int,
        rival: int,
        bucket: int,
        depth: int,
        alpha: float,
        beta: float,
        side: int,
    ) -> float:
        levels, taken, filled = self._grid.pour(levels, bucket)
        own, gain = own | taken, 0
        if filled:
            own, rival, gain = own & ~filled, rival & ~(filled | taken), filled.bit_count()
            self._nodes_left -= gain // BUCKETS_PER_NODE
        if depth <= 1:
            return gain - self._settle(levels, rival, own, gain - beta, gain - alpha)
        return gain - self._search(levels, rival, own, depth - 1, gain - beta, gain - alpha, 1 - side)

    def _search(
        self, levels: Levels, own: int, rival: int, depth: int, alpha: float, beta: float, side: int
    ) -> float:
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _OutOfNodes
        if not (levels[0] or (own and rival)):
            return self._settle(levels, own, rival, alpha, beta)
        known_depth, lower, upper, favourite = self._known.get((levels, own, rival), _UNKNOWN)
        if known_depth >= depth:
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper
        twos = levels[2]
        contested = own & twos & self._influence(rival, rival & twos)[1]
        best, choices = -inf, levels
        if depth == 1:
            as_it_stands = self._settle(levels, own, rival, alpha, beta, floods=0)
            if as_it_stands >= beta:
                return as_it_stands
            if contested:  # on the last ply, only a flood is then worth trying
                best, choices, favourite = as_it_stands, (0, 0, twos), 0
        floor = max(alpha, best)
        for rank, bucket in enumerate(self._in_order(choices, own, contested, favourite, side)):
            late = rank >= _UNREDUCED_POURS and depth > 1
            if late:
                value = self._try(levels, own, rival, bucket, depth - _REDUCTION, floor, floor + _HAIR, side)
            if not late or value > floor:
                value = self._try(levels, own, rival, bucket, depth, floor, beta, side)
            if value > best:
                best, favourite = value, bucket
                if best >= beta:
                    break
                floor = max(floor, best)
        if best > alpha and favourite:
            self._merits[side][favourite] += depth * depth
        bounds = (best if best > alpha else -inf), (best if best < beta else inf)
        self._known[levels, own, rival] = depth, *bounds, favourite
        return best

    def _in_order(self, levels: Levels, own: int, contested: int, favourite: int, side: int) -> Iterator[int]:
        """Lazy, because the first pour often makes the rest needless."""
        if favourite:
            yield favourite
        self._nodes_left -= 2
        pours = self._grid.pours(levels, own)
        pours.sort(key=self._merits[side].__getitem__, reverse=True)
        if contested:
            contested = self._grid.connected(contested, own & levels[2])
            pours.sort(key=lambda bucket: not bucket & contested)
        yield from (bucket for bucket in pours if bucket != favourite)

    def _settle(
        self, levels: Levels, own: int, rival: int, alpha: float, beta: float, floods: int = _EXCHANGE
    ) -> float:
        """The value once pending floods are played out.

        Where rival twos touch, the side to move may set off the biggest flood. It need not, because a
        flood can load a bigger one for the rival.
        """
        self._nodes_left -= 1
        empty, ones, twos = levels
        if not (empty or (own and rival)):
            # The last side able to pour also floods its way through what a departed seat left.
            rest = self._grid.connected(own | rival, ones | twos).bit_count()
            return rest if own else -rest
        ours, theirs = self._influence(own, own & twos), self._influence(rival, rival & twos)
        value = worth(TO_MOVE, levels, own, ours, theirs) - worth(WAITING, levels, rival, theirs, ours)
        if empty or ones:
            value += TEMPO
        contested = own & twos & theirs[1]
        if not contested or value >= beta or not floods:
            return value
        gain = 0
        while contested:
            flood = self._grid.pour(levels, contested & -contested)
            contested &= ~flood[2]
            size = flood[2].bit_count()
            self._nodes_left -= 1 + size // BUCKETS_PER_NODE
            if size > gain:
                gain, (after, taken, filled) = size, flood
        own, rival, alpha = own & ~filled | taken, rival & ~(filled | taken), max(alpha, value)
        return max(value, gain - self._settle(after, rival, own, gain - beta, gain - alpha, floods - 1))
