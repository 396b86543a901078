"""Pagoda functions, found by linear programming as the search needs them.

A pagoda gives each field a weight such that no jump raises the total under the pawns. A position worth less
than every goal is lost. One exists exactly when the goals stay out of reach even if jumps may be made in
fractions, in any order, on borrowed pawns (Farkas's lemma), and the simplex method decides that.
"""

from collections.abc import Sequence
from math import gcd
from struct import Struct
from typing import NamedTuple

from engine.bits import single_bits
from engine.samotnik.bitboard import BitBoard

_MAX_PIVOTS = 300  # giving up only loses a short cut
_LANE_BITS = 64  # entries are minors of a sparse 50-row matrix of 0 and ±1: below 2 ** 50 by Hadamard's bound
_LANE_MASK = (1 << _LANE_BITS) - 1
_HALF_LANE = 1 << (_LANE_BITS - 1)


class Pagoda(NamedTuple):
    weights: dict[int, int]  # by the field's bit
    needed: int  # every goal is worth at least this


class PagodaFinder:
    """The revised dual simplex method, in whole numbers so that no proof rests on rounding.

    The unknowns say how often each jump is made and each goal is the end. There is an equation, or row, for
    each field, and a last one that the goals add up to one. Only the right-hand side depends on the position,
    so each question starts from the previous answer.

    A column of the inverse basis is one long integer with a lane of bits for each row, so that one operation
    works on the whole column. That makes a pivot about five times as fast as with lists.
    """

    def __init__(self, board: BitBoard, goals: Sequence[int]) -> None:
        self.pivots = 0  # so far, as a measure of work
        self._row_of = {field: row for row, field in enumerate(single_bits(board.fields))}
        self._jumps = [[self._row_of[field] for field in jump] for jump in board.jumps]
        self._goals = [self._rows_under(goal) for goal in goals]
        rows = len(self._row_of) + 1
        self._inverse = [1 << (_LANE_BITS * row) for row in range(rows)]  # to be divided by the denominator
        self._denominator = 1
        # A negative lane borrows from the next. Adding this to a column makes every lane positive.
        self._bias = _HALF_LANE * sum(self._inverse)
        self._signed_lanes = Struct(f"<{rows}q")
        self._unused_rows = set(range(rows))  # no unknown takes up their slack yet, so they must come to zero
        # Any costs would do. Uneven ones keep the method from going round in circles.
        unknowns = len(self._jumps) + len(self._goals)
        self._costs = [1 + (unknown * 0.618) % 1 for unknown in range(unknowns)]

    def refute(self, pawns: int) -> Pagoda | None:
        """A pagoda that proves this position lost, if one is found."""
        pawn_rows = self._rows_under(pawns)
        for _ in range(_MAX_PIVOTS):
            worst = self._worst_row(pawn_rows)
            if worst is None:
                return None  # fractions of jumps reach a goal
            row, sign = worst
            # By these weights the position falls short. They are a pagoda unless some unknown gains by them.
            entries = self._inverse_row(row)
            weights = entries if sign > 0 else [-entry for entry in entries]
            losses = self._losses(weights)
            costs = self._costs
            ratios = [(costs[unknown] / -loss, unknown) for unknown, loss in enumerate(losses) if loss < 0]
            if not ratios:
                return self._pagoda(weights)
            ratio, entering = min(ratios)
            self._costs = [cost + ratio * loss for cost, loss in zip(costs, losses, strict=True)]
            self._pivot(row, entries, entering, pivot=sign * losses[entering])
        return None

    def _rows_under(self, pawns: int) -> list[int]:
        return [self._row_of[field] for field in single_bits(pawns)]

    def _position_column(self, pawn_rows: list[int]) -> int:
        """The inverse basis times a position's column, which is 1 under each pawn and -1 in the last row."""
        inverse = self._inverse
        return sum([inverse[row] for row in pawn_rows]) - inverse[-1]

    def _unknown_column(self, unknown: int) -> int:
        """The inverse basis times the column of a jump or a goal."""
        if unknown >= len(self._jumps):
            return self._position_column(self._goals[unknown - len(self._jumps)])
        source, over, landing = self._jumps[unknown]
        return self._inverse[source] + self._inverse[over] - self._inverse[landing]

    def _inverse_row(self, row: int) -> list[int]:
        bias = self._bias
        shift = _LANE_BITS * row
        return [(((column + bias) >> shift) & _LANE_MASK) - _HALF_LANE for column in self._inverse]

    def _lanes(self, column: int) -> tuple[int, ...]:
        # Flipping each lane's top bit takes the bias off again, and leaves the lane in two's complement.
        packed = (column + self._bias) ^ self._bias
        return self._signed_lanes.unpack(packed.to_bytes(self._signed_lanes.size, "little"))

    def _worst_row(self, pawn_rows: list[int]) -> tuple[int, int] | None:
        """The row furthest from allowed, and the sign that makes its value negative. None if all is well."""
        values = self._lanes(self._position_column(pawn_rows))
        for row in self._unused_rows:
            if values[row] < 0:
                return row, 1
            if values[row] > 0:
                return row, -1
        lowest = min(values)
        if lowest < 0:
            return values.index(lowest), 1
        return None

    def _losses(self, weights: list[int]) -> list[int]:
        """For each jump the worth that it destroys, then for each goal its worth above what is needed."""
        needed = weights[-1]
        losses = [weights[source] + weights[over] - weights[landing] for source, over, landing in self._jumps]
        for goal in self._goals:
            losses.append(sum([weights[row] for row in goal]) - needed)
        return losses

    def _pagoda(self, weights: list[int]) -> Pagoda:
        common = gcd(*weights)  # small weights keep the sieve's lanes narrow
        by_field = {field: weights[row] // common for field, row in self._row_of.items()}
        return Pagoda(by_field, needed=weights[-1] // common)

    def _pivot(self, row: int, entries: list[int], entering: int, pivot: int) -> None:
        """The unknown `entering` takes over the row, whose entries in the inverse basis are given."""
        denominator = self._denominator
        change = self._unknown_column(entering) - (denominator << (_LANE_BITS * row))
        if pivot < 0:
            pivot, change = -pivot, -change
        # Bareiss: the division is exact in every lane, and so in the whole integer.
        self._inverse = [
            (column * pivot - entry * change) // denominator
            for column, entry in zip(self._inverse, entries, strict=True)
        ]
        self._denominator = pivot
        self._unused_rows.discard(row)
        self.pivots += 1
