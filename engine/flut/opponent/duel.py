"""Alpha-beta search, for when at most two seats can still pour.

A value is the number of buckets that the side to move will yet fill, less those of the other side.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from math import inf

from engine.fields import Field
from engine.flut.opponent.bitboard import Levels, grid_for
from engine.flut.opponent.evaluation import TEMPO, TO_MOVE, WAITING, influence, worth
from engine.flut.rules import Position

_UNREDUCED_POURS = 3  # later pours must first show promise in a shallower search
_REDUCTION = 2
_HAIR = 1e-6

_Known = tuple[int, float, float, int]  # depth, lower bound, upper bound, best pour
_UNKNOWN: _Known = (0, -inf, inf, 0)


class _OutOfNodes(Exception):
    pass


class Duel:
    """One search for one move. `best` and `value` improve as `deepen` is iterated."""

    def __init__(self, position: Position, seat: int, pours: int, nodes: int) -> None:
        self._grid = grid = grid_for(position.settings)
        self._levels = grid.levels(position)
        self._own = grid.owned(position, seat)
        rivals = set(position.settings.seats) - position.gone - {seat}
        self._rival = sum(grid.owned(position, rival) for rival in rivals)
        self._pours_again = pours > 1
        self._nodes_left = nodes
        self._known: dict[tuple[Levels, int, int], _Known] = {}
        self._merits = dict.fromkeys(grid.fields, 0.0), dict.fromkeys(grid.fields, 0.0)
        self._ranking = self._rank(self._own, self._rival, 0)
        self._rank(self._rival, self._own, 1)

    @property
    def best(self) -> Field:
        return self._grid.fields[self._ranking[0]]

    def deepen(self, rng: random.Random, whim: float) -> Iterator[float]:
        """The value at depth 1, 2 and so on, while nodes last. Each pour gets a bonus of up to `whim`."""
        bonus = {bucket: whim * rng.random() for bucket in self._ranking}
        empty, ones, twos = self._levels
        pours_left = 3 * empty.bit_count() + 2 * ones.bit_count() + twos.bit_count()
        with suppress(_OutOfNodes):
            for depth in range(1, pours_left + _REDUCTION + 1):
                best = -inf
                for rank, bucket in enumerate(self._ranking.copy()):
                    floor = best - bonus[bucket]
                    late = rank >= _UNREDUCED_POURS and depth > 2
                    if late and self._open_with(bucket, depth - _REDUCTION, floor, floor + _HAIR) <= floor:
                        continue
                    if (value := self._open_with(bucket, depth, floor, inf)) > floor + _HAIR or not rank:
                        best = value + bonus[bucket]
                        self._ranking.remove(bucket)
                        self._ranking.insert(0, bucket)
                yield best - bonus[self._ranking[0]]

    def _rank(self, own: int, rival: int, side: int) -> list[int]:
        """A side's pours, best first at a glance. This also starts its move ordering off."""
        ranking = self._grid.pours(self._levels, own)
        ranking.sort(key=lambda bucket: -self._try(self._levels, own, rival, bucket, 1, -inf, inf, side))
        self._merits[side].update((bucket, 1 - rank / len(ranking)) for rank, bucket in enumerate(ranking))
        return ranking

    def _open_with(self, bucket: int, depth: int, alpha: float, beta: float) -> float:
        if not self._pours_again:
            return self._try(self._levels, self._own, self._rival, bucket, depth, alpha, beta, 0)
        levels, taken, filled = self._grid.pour(self._levels, bucket)
        own, rival, gain = self._own & ~filled | taken, self._rival & ~(filled | taken), filled.bit_count()
        return gain + self._search(levels, own, rival, depth, alpha - gain, beta - gain, 0)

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
        if depth <= 1:
            return gain - self._settle(levels, rival, own)
        return gain - self._search(levels, rival, own, depth - 1, gain - beta, gain - alpha, 1 - side)

    def _search(
        self, levels: Levels, own: int, rival: int, depth: int, alpha: float, beta: float, side: int
    ) -> float:
        if not (levels[0] or (own and rival)):
            return self._settle(levels, own, rival)
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _OutOfNodes
        known_depth, lower, upper, favourite = self._known.get((levels, own, rival), _UNKNOWN)
        if known_depth >= depth:
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper
        best, floor = -inf, alpha
        for rank, bucket in enumerate(self._in_order(levels, own, rival, favourite, side)):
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
        if best > alpha:
            self._merits[side][favourite] += depth * depth
        bounds = (best if best > alpha else -inf), (best if best < beta else inf)
        self._known[levels, own, rival] = depth, *bounds, favourite
        return best

    def _in_order(self, levels: Levels, own: int, rival: int, favourite: int, side: int) -> Iterator[int]:
        """Lazy, because the first pour often makes the rest needless."""
        if favourite:
            yield favourite
        pours = self._grid.pours(levels, own)
        pours.sort(key=self._merits[side].__getitem__, reverse=True)
        if contested := own & levels[2] & self._grid.beside(rival & levels[2])[0]:
            contested = self._grid.connected(contested, own & levels[2])
            pours.sort(key=lambda bucket: not bucket & contested)
        yield from (bucket for bucket in pours if bucket != favourite)

    def _settle(self, levels: Levels, own: int, rival: int) -> float:
        """The value without a search. Where rival twos touch, the side to move takes the most it can."""
        self._nodes_left -= 1
        grid = self._grid
        empty, ones, twos = levels
        if not (empty or (own and rival)):
            # The last side able to pour also floods its way through what a departed seat left.
            rest = grid.connected(own | rival, ones | twos).bit_count()
            return rest if own else -rest
        theirs = influence(grid, rival, twos)
        contested = own & twos & theirs[1]
        if not contested:
            ours = influence(grid, own, twos)
            lead = worth(TO_MOVE, levels, own, ours, theirs) - worth(WAITING, levels, rival, theirs, ours)
            return lead + TEMPO if empty or ones else lead
        gain = 0
        while contested:
            flood = grid.pour(levels, contested & -contested)
            contested &= ~flood[2]
            if flood[2].bit_count() > gain:
                gain, (after, taken, filled) = flood[2].bit_count(), flood
        return gain - self._settle(after, rival & ~(filled | taken), own & ~filled | taken)
