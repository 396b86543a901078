"""The rules of pouring once more, in a form that is fast enough to search. Knows nothing of good play.

A set of buckets is one integer with a bit for each, so `&`, `|` and `^` work on the whole board at once, and
a shift moves every bucket to its neighbour. A single bucket is a set of one. A "one" is a bucket that holds
one third, and a "two" holds two. `buckets & -buckets` is the first bucket of a set.
"""

from functools import lru_cache

from engine.fields import Field
from engine.flut.rules import Position, Settings, part_filled_cells, thirds_in

# The empty buckets, the ones and the twos. A plain tuple, because a search makes one for every pour.
Water = tuple[int, int, int]


class Grid:
    """Where each bucket's bit is. Spare bits frame the board, so a shift never lands in the wrong row."""

    def __init__(self, settings: Settings, lane: int = 1) -> None:
        """`lane` is the bits that each bucket has to itself. A set uses only the lowest of them."""
        width, height = settings.width, settings.height
        self._wraps = not settings.borders
        if self._wraps:
            stride = (width + 2) * lane  # bits from one row to the next
            origin = stride + lane
        else:  # one spare column is all the frame needed, and shorter integers are faster
            stride = (width + 1) * lane
            origin = 0
        self.fields = {
            1 << (origin + y * stride + x * lane): Field(x, y) for y in range(height) for x in range(width)
        }
        # How far it is to a neighbour, along each of the two lines that a flood follows.
        if settings.direction == "n":
            self.shifts = (lane, stride)
        else:
            self.shifts = (stride - lane, stride + lane)
        self._shift_across = width * lane
        self._shift_down = height * stride
        first_column = sum(bucket for bucket, field in self.fields.items() if field.x == 0)
        self._left_edge = first_column * ((1 << lane) - 1)
        self._right_edge = self._left_edge << ((width - 1) * lane)

    def water(self, position: Position) -> Water:
        by_thirds = [0, 0, 0, 0]
        for bucket, cell in zip(self.fields, position.cells, strict=True):
            by_thirds[thirds_in(cell)] |= bucket
        empty, ones, twos, _full = by_thirds
        return empty, ones, twos

    def owned(self, position: Position, seat: int) -> int:
        """The seat's part-filled buckets."""
        own_cells = part_filled_cells(seat)
        cells = zip(self.fields, position.cells, strict=True)
        return sum(bucket for bucket, cell in cells if cell in own_cells)

    def beside(self, buckets: int) -> tuple[int, int]:
        """What has one or more of these as neighbours, and what has two or more. May hold frame bits."""
        if self._wraps:
            buckets = self.with_frame(buckets)
        short, long = self.shifts
        # On a diagonal board the four directions are turned by an eighth.
        east, west = buckets << short, buckets >> short
        south, north = buckets << long, buckets >> long
        across, down = east | west, south | north
        return across | down, (across & down) | (east & west) | (south & north)

    def connected(self, start: int, within: int) -> int:
        """`start`, and all of `within` that a chain of neighbours joins to it."""
        while True:
            neighbours, _ = self.beside(start)
            grown = start | (neighbours & within)
            if grown == start:
                return grown
            start = grown

    def pours(self, water: Water, own: int) -> list[int]:
        """The legal pours, floods first. Twos that touch set off the same flood, so only one is listed."""
        empty, ones, twos = water
        floods = []
        own_twos = own & twos
        while own_twos:
            bucket = own_twos & -own_twos
            floods.append(bucket)
            own_twos &= ~self.connected(bucket, twos)
        quiet = empty | (own & ones)
        return floods + [bucket for bucket in self.fields if bucket & quiet]

    def pour(self, water: Water, bucket: int) -> tuple[Water, int, int]:
        """The new water, the part-filled buckets that took the pourer's colour, and those that filled."""
        empty, ones, twos = water
        if bucket & empty:
            return (empty ^ bucket, ones | bucket, twos), bucket, 0
        if bucket & ones:
            return (empty, ones ^ bucket, twos | bucket), bucket, 0

        # The order of a chain makes no difference, so count how often the filled buckets hit each other
        # bucket, until no more fill. This repeats `beside`, to save a call in the search's innermost loop.
        short, long = self.shifts
        filled, grown = 0, bucket
        while grown != filled:
            filled = source = grown
            if self._wraps:
                source = self.with_frame(filled)
            east, west = source << short, source >> short
            south, north = source << long, source >> long
            across, down = east | west, south | north
            both_across, both_down = east & west, south & north
            hit_once = across | down  # at least once, and so on
            hit_twice = (across & down) | both_across | both_down
            hit_thrice = (both_across & down) | (both_down & across)
            grown = filled | (twos & hit_once) | (ones & hit_twice) | (empty & hit_thrice)

        missed = ~(hit_once | filled)
        just_once = hit_once ^ hit_twice
        just_twice = hit_twice ^ hit_thrice
        twos = (twos & missed) | (ones & just_once) | (empty & just_twice)
        ones = (ones & missed) | (empty & just_once)
        taken = (ones | twos) & hit_once
        return (empty & missed, ones, twos), taken, filled

    def biggest_flood(self, water: Water, twos: int) -> tuple[Water, int, int]:
        """What `pour` returns for the one of these twos that fills the most."""
        most = 0
        while twos:
            flood = self.pour(water, twos & -twos)
            _, _, filled = flood
            twos &= ~filled
            if filled.bit_count() > most:
                most, biggest = filled.bit_count(), flood
        return biggest

    def with_frame(self, buckets: int) -> int:
        """Copies each edge into the frame on the far side, from where a shift carries it onto the board."""
        beyond_right = (buckets & self._left_edge) << self._shift_across
        beyond_left = (buckets & self._right_edge) >> self._shift_across
        buckets |= beyond_right | beyond_left
        return buckets | (buckets << self._shift_down) | (buckets >> self._shift_down)


@lru_cache(maxsize=32)
def grid_for(settings: Settings) -> Grid:
    return Grid(settings)
