"""The kinds of pour that a level of the ladder may be fond of. Knows nothing of what they are worth."""

from collections.abc import Callable
from typing import NamedTuple

from engine.fields import Field
from engine.flut.opponent.bitboard import Grid, grid_for
from engine.flut.rules import Position


class View(NamedTuple):
    """The board as sets of buckets, seen by the seat to move. All other seats are one `rival`."""

    grid: Grid
    empty: int
    ones: int
    twos: int
    own: int
    rival: int
    last_pour: int  # no bucket, if it is not known

    @classmethod
    def of(cls, position: Position, seat: int, last_pour: Field | None) -> "View":
        grid = grid_for(position.settings)
        empty, ones, twos = grid.water(position)
        own = grid.owned(position, seat)
        latest = sum(bucket for bucket, field in grid.fields.items() if field == last_pour)
        return cls(grid, empty, ones, twos, own, (ones | twos) ^ own, latest)

    def around(self, buckets: int, steps: int = 1) -> int:
        """These buckets, and all that are at most `steps` neighbours away."""
        board = sum(self.grid.fields)
        for _ in range(steps):
            neighbours, _ = self.grid.beside(buckets)
            buckets |= neighbours & board
        return buckets


Taste = Callable[[View], int]  # the buckets that it likes


def nothing_special(view: View) -> int:
    return 0


def floods(view: View) -> int:
    return view.own & view.twos


def beside_the_last_pour(view: View) -> int:
    return view.around(view.last_pour)


def the_shore(view: View) -> int:
    """The outermost rows and columns."""
    fields = view.grid.fields
    far_corner = max(fields.values())
    columns = (0, far_corner.x)
    rows = (0, far_corner.y)
    return sum(bucket for bucket, field in fields.items() if field.x in columns or field.y in rows)


def the_middle(view: View) -> int:
    return sum(view.grid.fields) ^ the_shore(view)


def growing_its_chains(view: View) -> int:
    return view.around(view.own & view.twos) & ~view.twos


def fresh_buckets(view: View) -> int:
    return view.empty


def crowding_a_rival(view: View) -> int:
    return view.around(view.rival) & ~view.twos


def topping_up(view: View) -> int:
    return view.own & view.ones
