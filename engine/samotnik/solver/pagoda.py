"""Pagoda functions, found by linear programming as the search needs them.

A pagoda gives each field a weight such that no jump raises the total under the pawns. A position worth less
than every goal is lost. One exists exactly when the goals stay out of reach even if jumps may be made in
fractions, in any order, on borrowed pawns (Farkas's lemma), and the simplex method decides that.
"""

from collections.abc import Sequence
from math import gcd
from struct import Struct
from typing import NamedTuple

from engine.samotnik.solver.bitboard import Board, single_bits

_MAX_PIVOTS = 300  # giving up only loses a short cut
_LANE = 64  # entries are minors of a sparse 50-row matrix of 0 and ±1: below 2 ** 50 by Hadamard's bound
_HALF = 1 << _LANE - 1
_WHOLE = 2 * _HALF - 1


class Pagoda(NamedTuple):
    weights: dict[int, int]  # by the field's bit
    needed: int


class PagodaFinder:
    """The revised dual simplex method, in whole numbers so that no proof rests on rounding.

    The unknowns say how often each jump is made and each goal is the end. There is an equation for each
    field, and a last one that the goals add up to one. Only the right-hand side depends on the position, so
    each question starts from the previous answer. A column of the inverse basis is one long integer with a
    lane for each row, which makes a pivot about five times as fast as with lists.
    """

    def __init__(self, board: Board, goals: Sequence[int]) -> None:
        self.pivots = 0
        self._places = {field: place for place, field in enumerate(single_bits(board.fields))}
        self._jumps = [[self._places[field] for field in jump] for jump in board.jumps]
        self._goals = [[self._places[field] for field in single_bits(goal)] for goal in goals]
        rows = len(self._places) + 1
        self._inverse = [1 << _LANE * row for row in range(rows)]
        self._denominator = 1
        self._bias = _HALF * sum(self._inverse)
        self._lanes = Struct(f"<{rows}q")
        self._unused_rows = set(range(rows))  # no unknown takes up their slack yet, so they must come to zero
        # Any costs would do. Uneven ones keep the method from going round in circles.
        self._costs = [1 + unknown * 0.618 % 1 for unknown in range(len(board.jumps) + len(goals))]

    def refute(self, pawns: int) -> Pagoda | None:
        taken = [self._places[field] for field in single_bits(pawns)]
        for _ in range(_MAX_PIVOTS):
            row, sign = self._worst_row(taken)
            if not sign:
                break
            bias, shift = self._bias, _LANE * row
            entries = [(column + bias >> shift & _WHOLE) - _HALF for column in self._inverse]
            weights = entries if sign > 0 else [-entry for entry in entries]
            losses = [weights[source] + weights[over] - weights[end] for source, over, end in self._jumps]
            losses += [sum(weights[place] for place in goal) - weights[-1] for goal in self._goals]
            costs = self._costs
            ratios = [(costs[unknown] / -loss, unknown) for unknown, loss in enumerate(losses) if loss < 0]
            if not ratios:
                common = gcd(*weights)
                *weights, needed = (weight // common for weight in weights)
                return Pagoda(dict(zip(self._places, weights, strict=True)), needed)
            ratio, unknown = min(ratios)
            self._costs = [cost + ratio * loss for cost, loss in zip(costs, losses, strict=True)]
            self._pivot(row, entries, unknown, sign * losses[unknown])
        return None

    def _position_column(self, taken: list[int]) -> int:
        return sum(map(self._inverse.__getitem__, taken), -self._inverse[-1])

    def _worst_row(self, taken: list[int]) -> tuple[int, int]:
        """The row furthest from allowed, and the sign that makes its value negative: 0 if all is well."""
        packed = self._position_column(taken) + self._bias ^ self._bias
        values = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
        for row in self._unused_rows:
            if values[row]:
                return row, 1 if values[row] < 0 else -1
        lowest = min(values)
        return values.index(lowest), int(lowest < 0)

    def _pivot(self, row: int, entries: list[int], unknown: int, pivot: int) -> None:
        inverse, previous = self._inverse, self._denominator
        if unknown < len(self._jumps):
            source, over, landing = self._jumps[unknown]
            entering = inverse[source] + inverse[over] - inverse[landing]
        else:
            entering = self._position_column(self._goals[unknown - len(self._jumps)])
        entering -= previous << _LANE * row
        if pivot < 0:
            pivot, entering = -pivot, -entering
        # Bareiss: the division is exact in every lane, and so in the whole integer.
        self._inverse = [
            (column * pivot - entry * entering) // previous
            for column, entry in zip(inverse, entries, strict=True)
        ]
        self._denominator = pivot
        self._unused_rows.discard(row)
        self.pivots += 1
