"""Proves who wins a game between two seats, by searching to its end. Knows nothing of likely winners.

The search asks only yes or no: can the side to move fill at least `need` more of the buckets left than the
other side? A position is the `water`, the part-filled buckets of the side to move (`own`), and those of the
other side (`rival`).
"""

from typing import Literal

from engine.fields import Field
from engine.flut.opponent.bitboard import Water, grid_for
from engine.flut.rules import FULL, Position, thirds_in

Outcome = Literal["win", "draw", "loss"]


class _OutOfNodes(Exception):
    pass


def thirds_left(position: Position) -> int:
    """The room left in all buckets, which is the best guide to how long a proof takes."""
    return sum(FULL - thirds_in(cell) for cell in position.cells)


def solve(position: Position, seat: int, nodes: int) -> Outcome | None:
    """How the game ends for `seat`, whose turn it is, if both play perfectly. None if `nodes` are too few."""
    return Endgame(position, seat, nodes).outcome()


def solve_pours(position: Position, seat: int, nodes: int) -> dict[Field, Outcome | None]:
    """What `solve` says of each legal pour. They share the `nodes`, so the last may be left at None."""
    endgame = Endgame(position, seat, nodes)
    return {field: endgame.outcome_of(field) for field in position.legal_pours(seat)}


class Endgame:
    """Questions about one position, which share their nodes and what they have found out."""

    def __init__(self, position: Position, seat: int, nodes: int) -> None:
        present = position.present_seats()
        if len(present) != 2 or seat not in present:
            raise ValueError("an endgame is between two seats, and the seat to move is one of them")
        present.remove(seat)
        self._position = position
        self._seat = seat
        self._rival_seat = present[0]
        self._grid = grid_for(position.settings)
        self._nodes_left = nodes
        self._bounds: dict[tuple[Water, int, int], tuple[int, int]] = {}
        self._history = dict.fromkeys(self._grid.fields, 0)

    def outcome(self) -> Outcome | None:
        return self._outcome(self._position, self._seat, self._rival_seat)

    def outcome_at(self, position: Position, mover: int) -> Outcome | None:
        """For the seat to move in another position of the same game."""
        other = self._rival_seat if mover == self._seat else self._seat
        return self._outcome(position, mover, other)

    def outcome_of(self, field: Field) -> Outcome | None:
        after = self._position.pour(self._seat, field)
        for_rival = self._outcome(after, self._rival_seat, self._seat)
        if for_rival == "win":
            return "loss"
        if for_rival == "loss":
            return "win"
        return for_rival

    def _outcome(self, position: Position, mover: int, other: int) -> Outcome | None:
        water = self._grid.water(position)
        own = self._grid.owned(position, mover)
        rival = self._grid.owned(position, other)
        behind = position.score(other) - position.score(mover)
        try:
            if self._can_gain(water, own, rival, behind + 1):
                return "win"
            if self._can_gain(water, own, rival, behind):
                return "draw"
        except _OutOfNodes:
            return None
        return "loss"

    def _can_gain(self, water: Water, own: int, rival: int, need: int) -> bool:
        empty, ones, twos = water
        both_can_pour = empty or (own and rival)
        if not both_can_pour:
            rest = self._grid.connected(own | rival, ones | twos).bit_count()
            if own:
                return rest >= need
            return -rest >= need
        left = (empty | ones | twos).bit_count()
        least, most = self._bounds.get((water, own, rival), (-left, left))
        if least >= need:
            return True
        if most < need:
            return False
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _OutOfNodes

        pours = self._grid.pours(water, own)
        pours.sort(key=self._history.__getitem__, reverse=True)
        for bucket in pours:
            after, taken, filled = self._grid.pour(water, bucket)
            own_after = (own | taken) & ~filled
            rival_after = rival & ~(taken | filled)
            if not self._can_gain(after, rival_after, own_after, filled.bit_count() - need + 1):
                self._history[bucket] += left
                self._bounds[water, own, rival] = (need, most)
                return True
        self._bounds[water, own, rival] = (least, need - 1)
        return False
