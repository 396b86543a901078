"""Plans against a rival who answers each pour with the opposite one, through the centre.

A search expects the best replies, so it never builds the long chain that only a mirror would leave standing.
This looks ahead as if the mirroring went on, for a pour that cannot be copied: a flood that reaches its own
mirror image, or a pour that fills the centre.
"""

from typing import NamedTuple

from engine.bits import single_bits
from engine.fields import Field
from engine.flut.opponent.bitboard import Water
from engine.flut.opponent.patterns import BUCKET, nodes_for, patterns_for, states_of
from engine.flut.rules import FULL, Position

_MOST_POURS = 10  # in a plan
_PLANS_KEPT = 40  # from one pour to the next, on 6x6
_POURS_TRIED = 16  # the most appealing, to go on with each plan
_COST_OF_A_POUR = BUCKET // 2  # a short plan leaves the rival less time to wake up


class _Plan(NamedTuple):
    worth: int  # to us, in fiftieths of a bucket
    first_pours: int  # any of these can start it
    water: Water
    own: int
    rival: int
    lead: int  # the buckets that we have filled on the way, less the rival's


def thirds_mirrored(position: Position, seat: int) -> int:
    """How much water the rival has copied. 0 unless each bucket but the centre has its like opposite."""
    buckets = [bucket for y in range(position.settings.height) for bucket in position.row(y)]
    first_half = buckets[: len(buckets) // 2]
    for bucket, opposite in zip(first_half, reversed(buckets), strict=False):
        if bucket.thirds != opposite.thirds:
            return 0
        is_part_filled = 0 < bucket.thirds < FULL
        if is_part_filled and [bucket.seat, opposite.seat].count(seat) != 1:
            return 0
    return sum(bucket.thirds for bucket in first_half)


class MirrorBreaker:
    """A beam search from a mirrored position, with `seat` to move."""

    def __init__(self, position: Position, seat: int) -> None:
        self._patterns = patterns_for(position.settings, "duel")
        self._grid = self._patterns.grid
        buckets = list(self._grid.fields)
        self._opposite = dict(zip(buckets, reversed(buckets), strict=True))
        self._centre = sum(bucket for bucket in buckets if self._opposite[bucket] == bucket)
        self._plans_kept = nodes_for(position.settings, _PLANS_KEPT)
        water = self._grid.water(position)
        _, ones, twos = water
        own = self._grid.owned(position, seat)
        self._start = _Plan(0, 0, water, own, (ones | twos) ^ own, lead=0)

    def promise(self) -> dict[Field, float]:
        """For each pour that starts a plan, the buckets that its best plan would gain."""
        promise: dict[Field, float] = {}
        for plan in sorted(self._finished_plans()):
            for bucket in single_bits(plan.first_pours):
                promise[self._grid.fields[bucket]] = plan.worth / BUCKET
        return promise

    def _finished_plans(self) -> list[_Plan]:
        finished = []
        plans = [self._start]
        for length in range(_MOST_POURS):
            unfinished: dict[tuple[Water, int], _Plan] = {}
            for plan in plans:
                for bucket in self._likely_pours(plan):
                    longer, breaks_mirror = self._after(plan, bucket)
                    worth = longer.worth - length * _COST_OF_A_POUR
                    if not breaks_mirror:
                        _merge(unfinished, longer)
                    elif worth > 0:
                        finished.append(longer._replace(worth=worth))
            plans = sorted(unfinished.values(), reverse=True)[: self._plans_kept]
        return finished

    def _likely_pours(self, plan: _Plan) -> list[int]:
        states = states_of(plan.water, plan.own, plan.rival)
        return self._patterns.pours(plan.water, states)[:_POURS_TRIED]

    def _after(self, plan: _Plan, bucket: int) -> tuple[_Plan, bool]:
        """The plan with one more pour, and whether that breaks the mirror. If not, it has been copied."""
        first_pours = plan.first_pours or bucket
        water, taken, filled = self._grid.pour(plan.water, bucket)
        own = (plan.own | taken) & ~filled
        rival = plan.rival & ~(taken | filled)
        lead = plan.lead + filled.bit_count()
        touched = (filled | taken) & ~self._centre
        if self._centre & (bucket | filled) or touched & self._mirrored(touched):
            worth = BUCKET * lead - self._value(water, rival, own)
            return _Plan(worth, first_pours, water, own, rival, lead), True

        water, taken, filled = self._grid.pour(water, self._opposite[bucket])
        rival = (rival | taken) & ~filled
        own &= ~(taken | filled)
        lead -= filled.bit_count()
        worth = BUCKET * lead + self._value(water, own, rival)
        return _Plan(worth, first_pours, water, own, rival, lead), False

    def _value(self, water: Water, own: int, rival: int) -> int:
        return self._patterns.value(water, states_of(water, own, rival))

    def _mirrored(self, buckets: int) -> int:
        return sum(self._opposite[bucket] for bucket in single_bits(buckets))


def _merge(plans: dict[tuple[Water, int], _Plan], plan: _Plan) -> None:
    """The same pours in another order make the same plan, with one more way to start it."""
    twin = plans.get((plan.water, plan.own), plan)
    plans[plan.water, plan.own] = plan._replace(first_pours=plan.first_pours | twin.first_pours)
