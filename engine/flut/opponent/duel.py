"""Alpha-beta search, for when at most two seats can still pour.

It searches one pour deep, then two, and so on until its nodes run out. A table remembers the positions that
it has seen. Pours that did well before are tried first, and later ones get a shallower trial before a full
search. Past the last ply, floods that both sides could set off are played out.

A value is the number of buckets that the side to move will yet fill, less those of the other side. A
position is three arguments: the `water`, the part-filled buckets of the side to move (`own`), and those of
the other side (`rival`). They and the table's entries stay plain integers and tuples, because a move looks at
thousands of positions.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from math import inf

from engine.fields import Field
from engine.flut.opponent.bitboard import Water, grid_for
from engine.flut.opponent.evaluation import BUCKETS_PER_NODE, TEMPO, TO_MOVE, WAITING, influence, worth
from engine.flut.rules import Position

_UNREDUCED_POURS = 3  # later pours must first show promise in a shallower search
_REDUCTION = 2  # plies
_MOST_FLOODS = 6  # played out beyond the last ply
_NODES_TO_LIST_POURS = 2
_EPSILON = 1e-6  # values closer than this count as equal

_US, _THEM = 0, 1  # the two sides: the searching seat and its rival
_NO_POUR = 0

_TableEntry = tuple[int, float, float, int]  # depth, lower bound, upper bound, best pour
_UNKNOWN: _TableEntry = (0, -inf, inf, _NO_POUR)


class _OutOfNodes(Exception):
    pass


class Duel:
    """One search for one move. `pours` is 2 if the seat pours again right after it."""

    def __init__(self, position: Position, seat: int, pours: int, nodes: int) -> None:
        grid = grid_for(position.settings)
        rivals = [other for other in position.present_seats() if other != seat]
        self._grid = grid
        self._water = grid.water(position)
        self._own = grid.owned(position, seat)
        self._rival = sum(grid.owned(position, rival) for rival in rivals)
        self._influence = cache(partial(influence, grid))  # most pours leave one side as it was
        self._pours_again = pours > 1
        self._nodes_left = nodes
        self._table: dict[tuple[Water, int, int], _TableEntry] = {}
        # For each side, how well a pour into each bucket has done so far, in any position.
        self._history = {side: dict.fromkeys(grid.fields, 0.0) for side in (_US, _THEM)}
        self._ranking: list[int] = []  # our first pours, best first

    @property
    def best_pour(self) -> Field:
        """Known after `search`."""
        return self._grid.fields[self._ranking[0]]

    def static_value(self) -> float:
        """The value with no search."""
        return self._settle(self._water, self._own, self._rival, -inf, inf)

    def search(self, rng: random.Random, noise: float, max_depth: int | None = None) -> list[float]:
        """The value at depth 1, 2 and so on, while nodes last. Each pour gets a bonus of up to `noise`."""
        self._ranking = self._rank_pours(_US)
        if self._nodes_left > 0:
            self._rank_pours(_THEM)
        bonus = {bucket: noise * rng.random() for bucket in self._ranking}
        if max_depth is None:
            max_depth = self._thirds_left() + _REDUCTION  # so that even a reduced search sees the end
        values = []
        with suppress(_OutOfNodes):
            for depth in range(1, max_depth + 1):
                values.append(self._search_first_pours(depth, bonus))
        return values

    def _thirds_left(self) -> int:
        empty, ones, twos = self._water
        return 3 * empty.bit_count() + 2 * ones.bit_count() + twos.bit_count()

    def _rank_pours(self, side: int) -> list[int]:
        """A side's pours, best first at depth 1. This also starts its history off."""
        water = self._water
        values = {}
        if side == _US:
            for bucket in self._grid.pours(water, self._own):
                values[bucket] = self._try_first(bucket, 1, -inf, inf)
        else:
            for bucket in self._grid.pours(water, self._rival):
                values[bucket] = self._try(water, self._rival, self._own, bucket, 1, -inf, inf, _THEM)
        ranking = sorted(values, key=values.__getitem__, reverse=True)
        for rank, bucket in enumerate(ranking):
            self._history[side][bucket] = 1 - rank / len(ranking)
        return ranking

    def _search_first_pours(self, depth: int, bonus: dict[int, float]) -> float:
        """Each better pour moves to the front of the ranking at once, so a search cut short still counts."""
        best = -inf
        for rank, bucket in enumerate(self._ranking.copy()):
            to_beat = best - bonus[bucket]
            if rank >= _UNREDUCED_POURS and depth > _REDUCTION:
                trial = self._try_first(bucket, depth - _REDUCTION, to_beat, to_beat + _EPSILON)
                if trial <= to_beat:
                    continue
            value = self._try_first(bucket, depth, to_beat, inf)
            if value > to_beat + _EPSILON:
                best = value + bonus[bucket]
                self._ranking.remove(bucket)
                self._ranking.insert(0, bucket)
        return best - bonus[self._ranking[0]]

    def _try_first(self, bucket: int, depth: int, alpha: float, beta: float) -> float:
        """The value of our first pour. If it is the first of two, the move stays with us."""
        if not self._pours_again:
            return self._try(self._water, self._own, self._rival, bucket, depth, alpha, beta, _US)
        water, taken, filled = self._grid.pour(self._water, bucket)
        own = (self._own | taken) & ~filled
        rival = self._rival & ~(filled | taken)
        gain = filled.bit_count()
        if depth <= 1:
            return gain + self._settle(water, own, rival, alpha - gain, beta - gain)
        return gain + self._search(water, own, rival, depth - 1, alpha - gain, beta - gain, _US)

    def _try(
        self,
        water: Water,
        own: int,
        rival: int,
        bucket: int,
        depth: int,
        alpha: float,
        beta: float,
        side: int,
    ) -> float:
        """The value of one pour: what it fills, less what the position is then worth to the other side."""
        water, taken, filled = self._grid.pour(water, bucket)
        own |= taken
        gain = 0
        if filled:
            own &= ~filled
            rival &= ~(filled | taken)
            gain = filled.bit_count()
            self._nodes_left -= gain // BUCKETS_PER_NODE
        if depth <= 1:
            return gain - self._settle(water, rival, own, gain - beta, gain - alpha)
        other_side = 1 - side
        return gain - self._search(water, rival, own, depth - 1, gain - beta, gain - alpha, other_side)

    def _search(
        self, water: Water, own: int, rival: int, depth: int, alpha: float, beta: float, side: int
    ) -> float:
        """The value of the best pour. Outside `alpha` to `beta`, the result is only a bound."""
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _OutOfNodes
        empty, _, twos = water
        both_can_pour = empty or (own and rival)
        if not both_can_pour:
            return self._settle(water, own, rival, alpha, beta)

        known_depth, lower, upper, best_pour = self._table.get((water, own, rival), _UNKNOWN)
        if known_depth >= depth:
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper

        _, by_rival_two, _ = self._influence(rival, rival & twos)
        contested = own & twos & by_rival_two
        best = -inf
        worth_trying = water
        if depth == 1:
            as_it_stands = self._settle(water, own, rival, alpha, beta, floods=0)
            if as_it_stands >= beta:
                return as_it_stands
            if contested:  # on the last ply, only a flood can then do better
                best, best_pour = as_it_stands, _NO_POUR
                worth_trying = (0, 0, twos)

        to_beat = max(alpha, best)
        for rank, bucket in enumerate(self._ordered_pours(worth_trying, own, contested, best_pour, side)):
            on_trial = rank >= _UNREDUCED_POURS and depth > 1
            if on_trial:
                shallow = depth - _REDUCTION
                value = self._try(water, own, rival, bucket, shallow, to_beat, to_beat + _EPSILON, side)
            if not on_trial or value > to_beat:
                value = self._try(water, own, rival, bucket, depth, to_beat, beta, side)
            if value > best:
                best, best_pour = value, bucket
                if best >= beta:
                    break
                to_beat = max(to_beat, best)

        if best > alpha and best_pour != _NO_POUR:
            self._history[side][best_pour] += depth * depth
        lower = best if best > alpha else -inf
        upper = best if best < beta else inf
        self._table[water, own, rival] = (depth, lower, upper, best_pour)
        return best

    def _ordered_pours(self, water: Water, own: int, contested: int, first: int, side: int) -> Iterator[int]:
        """`first`, then contested floods, then the rest by history. Lazy: the first often settles it."""
        if first != _NO_POUR:
            yield first
        self._nodes_left -= _NODES_TO_LIST_POURS
        pours = self._grid.pours(water, own)
        pours.sort(key=self._history[side].__getitem__, reverse=True)
        if contested:
            _, _, twos = water
            urgent = self._grid.connected(contested, own & twos)
            pours.sort(key=lambda bucket: (bucket & urgent) == 0)
        for bucket in pours:
            if bucket != first:
                yield bucket

    def _settle(
        self, water: Water, own: int, rival: int, alpha: float, beta: float, floods: int = _MOST_FLOODS
    ) -> float:
        """The value once pending floods are played out.

        Where rival twos touch, the side to move may set off the biggest flood. It need not, because a
        flood can load a bigger one for the rival.
        """
        self._nodes_left -= 1
        empty, ones, twos = water
        both_can_pour = empty or (own and rival)
        if not both_can_pour:
            # The last side able to pour also floods its way through what a departed seat left.
            rest = self._grid.connected(own | rival, ones | twos).bit_count()
            return rest if own else -rest

        ours = self._influence(own, own & twos)
        theirs = self._influence(rival, rival & twos)
        value = worth(TO_MOVE, water, own, ours, theirs) - worth(WAITING, water, rival, theirs, ours)
        if empty or ones:
            value += TEMPO
        _, by_rival_two, _ = theirs
        contested = own & twos & by_rival_two
        if not contested or value >= beta or floods == 0:
            return value

        water, taken, filled = self._biggest_flood(water, contested)
        own = (own | taken) & ~filled
        rival &= ~(filled | taken)
        gain = filled.bit_count()
        alpha = max(alpha, value)
        flooding = gain - self._settle(water, rival, own, gain - beta, gain - alpha, floods - 1)
        return max(value, flooding)

    def _biggest_flood(self, water: Water, twos: int) -> tuple[Water, int, int]:
        """What `Grid.pour` returns for the one of these twos that fills the most."""
        most = 0
        while twos:
            flood = self._grid.pour(water, twos & -twos)
            _, _, filled = flood
            twos &= ~filled
            size = filled.bit_count()
            self._nodes_left -= 1 + size // BUCKETS_PER_NODE
            if size > most:
                most, biggest = size, flood
        return biggest
