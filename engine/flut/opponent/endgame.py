"""Proves who wins a game between two seats, by searching to its end. Knows nothing of likely winners.

The search asks only yes or no: can the side to move fill at least `need` more of the buckets left than the
other side? A position is the `water`, the part-filled buckets of the side to move (`own`), and those of the
other side (`rival`).
"""

from collections.abc import Iterator
from typing import Literal

from engine.bits import single_bits
from engine.fields import Field
from engine.flut.opponent.bitboard import Water, grid_for
from engine.flut.rules import FULL, Position, thirds_in

Outcome = Literal["win", "draw", "loss"]
_FOR_THE_RIVAL: dict[Outcome | None, Outcome | None] = {
    "win": "loss",
    "draw": "draw",
    "loss": "win",
    None: None,
}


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
        return self._outcome(self._position, self._seat)

    def outcome_at(self, position: Position, mover: int) -> Outcome | None:
        """For the seat to move in another position of the same game."""
        ours = self._outcome(position, mover)
        if mover == self._seat:
            return ours
        return _FOR_THE_RIVAL[ours]

    def outcome_of(self, field: Field) -> Outcome | None:
        return self._outcome(self._position.pour(self._seat, field), self._rival_seat)

    def best_of(self, fields: list[Field], pours: int) -> Field | None:
        """The first of these pours that wins, or else the first that draws. None if all lose.

        If the nodes run out, it is the pour then on trial, since those before it have failed.
        `pours` is 2 if the seat pours again right after this one.
        """
        next_to_move = self._seat if pours > 1 else self._rival_seat
        for lead in (1, 0):
            for field in fields:
                try:
                    if self._ends_ahead(self._position.pour(self._seat, field), next_to_move, lead):
                        return field
                except _OutOfNodes:
                    return field
        return None

    def _outcome(self, position: Position, mover: int) -> Outcome | None:
        """For our seat, whichever is to move."""
        try:
            if self._ends_ahead(position, mover, lead=1):
                return "win"
            if self._ends_ahead(position, mover, lead=0):
                return "draw"
        except _OutOfNodes:
            return None
        return "loss"

    def _ends_ahead(self, position: Position, mover: int, lead: int) -> bool:
        """Whether our seat can make sure of ending with at least this lead."""
        water = self._grid.water(position)
        ours = self._grid.owned(position, self._seat)
        theirs = self._grid.owned(position, self._rival_seat)
        need = lead + position.score(self._rival_seat) - position.score(self._seat)
        if mover == self._seat:
            return self._can_gain(water, ours, theirs, need)
        return not self._can_gain(water, theirs, ours, 1 - need)

    def _can_gain(self, water: Water, own: int, rival: int, need: int) -> bool:
        empty, ones, twos = water
        both_can_pour = empty or (own and rival)
        if not both_can_pour:
            rest = self._grid.connected(own | rival, ones | twos).bit_count()
            if own:
                return rest >= need
            return -rest >= need
        unfinished = empty | ones | twos
        left = unfinished.bit_count()
        least, most = self._bounds.get((water, own, rival), (-left, left))
        if least >= need:
            return True
        if most < need:
            return False
        # No flood can reach a bucket whose neighbours are all full, so its owner is sure of it.
        within_reach, _ = self._grid.beside(unfinished)
        own_islands = own & ~within_reach
        if 2 * own_islands.bit_count() - left >= need:
            return True
        if left - 2 * (rival & ~within_reach).bit_count() < need:
            return False
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _OutOfNodes

        for bucket in self._ordered_pours(water, own, rival, own_islands):
            after, taken, filled = self._grid.pour(water, bucket)
            own_after = (own | taken) & ~filled
            rival_after = rival & ~(taken | filled)
            if not self._can_gain(after, rival_after, own_after, filled.bit_count() - need + 1):
                self._history[bucket] += left
                self._bounds[water, own, rival] = (need, most)
                return True
        self._bounds[water, own, rival] = (least, need - 1)
        return False

    def _ordered_pours(self, water: Water, own: int, rival: int, own_islands: int) -> Iterator[int]:
        """Floods of a rival's twos first, pours that invite one last, and otherwise as they have fared."""
        empty, ones, twos = water
        by_rival_two, _ = self._grid.beside(rival & twos)
        captures = own & twos & by_rival_two
        invitations = own & ones & by_rival_two
        # A pour into any island only passes the move, so one of them stands for all.
        one_island = own_islands & -own_islands
        others = empty | (own ^ captures ^ invitations ^ own_islands) | one_island
        flooded = 0
        for kind in (captures, others, invitations):
            for bucket in sorted(single_bits(kind), key=self._history.__getitem__, reverse=True):
                if bucket & flooded:  # twos that touch set off the same flood
                    continue
                yield bucket
                if bucket & twos:
                    flooded |= self._grid.connected(bucket, twos)
