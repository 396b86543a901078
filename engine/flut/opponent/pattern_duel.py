"""The ladder's search for two seats: alpha-beta, guided and judged by `patterns`.

It searches one pour deep, then two, and so on until its nodes run out. The less a pour appeals, the
shallower the trial that it must pass before it gets a full search. Past the last ply, floods that both sides
could set off are played out.

A value is what the side to move will yet gain on the other, in fiftieths of a bucket. A position is three
arguments: the `water`, the part-filled buckets of the side to move (`own`), and all others (`rival`).
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from math import log

from engine.fields import Field
from engine.flut.opponent.bitboard import Water
from engine.flut.opponent.patterns import BUCKET, Patterns, patterns_for, states_of
from engine.flut.rules import Position

_MOST_FLOODS = 6  # played out beyond the last ply
_DEEPEST = 40  # plies
_ENDLESS = 10**6  # beyond any value
_NO_POUR = 0

# A node is about the work of one quiet pour.
_NODES_TO_JUDGE = 4
_NODES_TO_LIST_POURS = 4

_TableEntry = tuple[int, int, int, int]  # depth, lower bound, upper bound, best pour
_UNKNOWN: _TableEntry = (0, -_ENDLESS, _ENDLESS, _NO_POUR)


class _OutOfNodes(Exception):
    pass


@cache
def _reductions(depth: int) -> list[int]:
    """By a pour's rank, the plies that its trial saves. They are even, so the same side pours last."""
    ranks = range(1, 257)
    return [2 * int(0.5 + 0.6 * log(depth) * log(rank)) for rank in ranks]


class PatternDuel:
    """One search for one move. `pours` is 2 if the seat pours again right after it.

    A pour's `bonus`, in buckets, is added to its value when the first pours are compared.
    Only the learning of new weights brings its own `patterns`.
    """

    def __init__(
        self,
        position: Position,
        seat: int,
        pours: int,
        bonus: Mapping[Field, float],
        patterns: Patterns | None = None,
    ) -> None:
        self._patterns = patterns or patterns_for(position.settings, "duel")
        grid = self._patterns.grid
        self._grid = grid
        self._water = grid.water(position)
        _, ones, twos = self._water
        self._own = grid.owned(position, seat)
        self._rival = (ones | twos) ^ self._own
        self._pours_again = pours > 1
        self._bonus = {bucket: round(BUCKET * bonus.get(field, 0)) for bucket, field in grid.fields.items()}
        self._nodes_left = 0
        # What is known of each position, by its states.
        self._table: dict[int, _TableEntry] = {}
        self._values: dict[int, int] = {}
        self._pours: dict[int, list[int]] = {}

        pours_now = grid.pours(self._water, self._own)
        first_look = {bucket: self._try_first(bucket, 1, -_ENDLESS, _ENDLESS) for bucket in pours_now}
        self._ranking = sorted(pours_now, key=lambda bucket: -first_look[bucket] - self._bonus[bucket])
        self._by_depth = [first_look[self._ranking[0]]]

    def ranking(self) -> list[Field]:
        """The first pours, best first. Of twos that touch, only one is listed."""
        return [self._grid.fields[bucket] for bucket in self._ranking]

    def margin(self) -> float:
        """In buckets. A search flatters the side that pours last, so this takes an odd and an even depth."""
        latest = self._by_depth[-2:]
        return sum(latest) / len(latest) / BUCKET

    def search(self, nodes: int, deepest: int = _DEEPEST) -> None:
        """Goes on from where the last search stopped."""
        self._nodes_left = nodes
        with suppress(_OutOfNodes):
            for depth in range(len(self._by_depth) + 1, deepest + 1):
                self._by_depth.append(self._search_first_pours(depth))

    def _search_first_pours(self, depth: int) -> int:
        """Each better pour moves to the front of the ranking at once, so a search cut short still counts."""
        first, *others = self._ranking
        best = self._try_first(first, depth, -_ENDLESS, _ENDLESS)
        for bucket, reduction in zip(others, _reductions(depth)[1:], strict=False):
            to_beat = best + self._bonus[self._ranking[0]] - self._bonus[bucket]
            if self._try_first(bucket, depth - reduction, to_beat, to_beat + 1) <= to_beat:
                continue
            value = self._try_first(bucket, depth, to_beat, _ENDLESS)
            if value > to_beat:
                best = value
                self._ranking.remove(bucket)
                self._ranking.insert(0, bucket)
        return best

    def _try_first(self, bucket: int, depth: int, alpha: int, beta: int) -> int:
        """The value of our first pour. If it is the first of two, the move stays with us."""
        if not self._pours_again:
            return self._try(self._water, self._own, self._rival, bucket, depth, alpha, beta)
        water, taken, filled = self._grid.pour(self._water, bucket)
        own = (self._own | taken) & ~filled
        rival = self._rival & ~(filled | taken)
        gain = BUCKET * filled.bit_count()
        if depth <= 1:
            return gain + self._settle(water, own, rival, alpha - gain, beta - gain)
        return gain + self._search(water, own, rival, depth - 1, alpha - gain, beta - gain)

    def _try(self, water: Water, own: int, rival: int, bucket: int, depth: int, alpha: int, beta: int) -> int:
        """The value of one pour: what it fills, less what the position is then worth to the other side."""
        water, taken, filled = self._grid.pour(water, bucket)
        own |= taken
        gain = 0
        if filled:
            own &= ~filled
            rival &= ~(filled | taken)
            size = filled.bit_count()
            gain = BUCKET * size
            self._nodes_left -= 1 + size // 2
        if depth <= 1:
            return gain - self._settle(water, rival, own, gain - beta, gain - alpha)
        return gain - self._search(water, rival, own, depth - 1, gain - beta, gain - alpha)

    def _search(self, water: Water, own: int, rival: int, depth: int, alpha: int, beta: int) -> int:
        """The value of the best pour. Outside `alpha` to `beta`, the result is only a bound."""
        self._nodes_left -= 2
        if self._nodes_left < 0:
            raise _OutOfNodes
        empty, _, _ = water
        both_can_pour = empty or (own and rival)
        if not both_can_pour:
            return BUCKET * (own.bit_count() - rival.bit_count())

        states = states_of(water, own, rival)
        known_depth, lower, upper, best_pour = self._table.get(states, _UNKNOWN)
        if known_depth >= depth:
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper

        best = -_ENDLESS
        to_beat = alpha
        pours = self._ordered_pours(water, states, best_pour)
        for bucket, reduction in zip(pours, _reductions(depth), strict=False):
            if reduction:
                value = self._try(water, own, rival, bucket, depth - reduction, to_beat, to_beat + 1)
            if not reduction or value > to_beat:
                value = self._try(water, own, rival, bucket, depth, to_beat, beta)
            if value > best:
                best = value
            if value > to_beat:
                to_beat, best_pour = value, bucket
                if value >= beta:
                    break

        lower = best if best > alpha else -_ENDLESS
        upper = best if best < beta else _ENDLESS
        self._table[states] = (depth, lower, upper, best_pour)
        return best

    def _ordered_pours(self, water: Water, states: int, first: int) -> Iterator[int]:
        """`first`, then the rest by appeal. Lazy, because the first often settles it."""
        if first != _NO_POUR:
            yield first
        pours = self._pours.get(states)
        if pours is None:
            self._nodes_left -= _NODES_TO_LIST_POURS
            pours = self._pours[states] = self._patterns.pours(water, states)
        _, _, twos = water
        flooded = 0
        for bucket in pours:
            if bucket & twos:  # twos that touch set off the same flood
                if bucket & flooded:
                    continue
                flooded |= self._grid.connected(bucket, twos)
            if bucket != first:
                yield bucket

    def _settle(
        self, water: Water, own: int, rival: int, alpha: int, beta: int, floods: int = _MOST_FLOODS
    ) -> int:
        """The value once pending floods are played out. The side to move may decline one."""
        self._nodes_left -= 1
        empty, _, twos = water
        both_can_pour = empty or (own and rival)
        if not both_can_pour:
            return BUCKET * (own.bit_count() - rival.bit_count())

        states = states_of(water, own, rival)
        value = self._values.get(states)
        if value is None:
            self._nodes_left -= _NODES_TO_JUDGE
            value = self._values[states] = self._patterns.value(water, states)
        if value >= beta or floods == 0:
            return value
        by_rival_two, _ = self._grid.beside(rival & twos)
        contested = own & twos & by_rival_two
        if not contested:
            return value

        water, taken, filled = self._grid.biggest_flood(water, contested)
        own = (own | taken) & ~filled
        rival &= ~(filled | taken)
        size = filled.bit_count()
        self._nodes_left -= 2 + size // 2
        gain = BUCKET * size
        alpha = max(alpha, value)
        flooding = gain - self._settle(water, rival, own, gain - beta, gain - alpha, floods - 1)
        return max(value, flooding)
