"""The rules of pouring on sets of buckets, each set one integer. Knows nothing of what is good play."""

from functools import lru_cache

from engine.fields import Field
from engine.flut.rules import Position, Settings

Levels = tuple[int, int, int]  # the buckets that hold no, one and two thirds


class Grid:
    """One bit a bucket, inside a frame of spare bits, so that a neighbour is one shift away."""

    def __init__(self, settings: Settings) -> None:
        width, height = settings.width, settings.height
        self._wraps = not settings.borders
        # With borders, one spare column is all the frame needed, and shorter integers are faster.
        stride = width + 1 + self._wraps
        origin = (stride + 1) * self._wraps
        self.fields = {1 << origin + y * stride + x: Field(x, y) for y in range(height) for x in range(width)}
        self._shifts = (1, stride) if settings.direction == "n" else (stride - 1, stride + 1)
        self._across, self._down = width, height * stride
        self._left = sum(bucket for bucket, field in self.fields.items() if field.x == 0)
        self._right = self._left << width - 1

    def levels(self, position: Position) -> Levels:
        cells = list(zip(self.fields, position.cells, strict=True))
        empty, ones, twos = (sum(bucket for bucket, cell in cells if cell % 4 == n) for n in range(3))
        return empty, ones, twos

    def owned(self, position: Position, seat: int) -> int:
        """The seat's part-filled buckets."""
        cells = zip(self.fields, position.cells, strict=True)
        return sum(bucket for bucket, cell in cells if cell - seat * 4 in (1, 2))

    def beside(self, buckets: int) -> tuple[int, int]:
        """What has one or more of these as neighbours, and what has two or more. May hold frame bits."""
        if self._wraps:
            buckets = self._framed(buckets)
        short, long = self._shifts
        a, b, c, d = buckets << short, buckets >> short, buckets << long, buckets >> long
        ab, cd = a | b, c | d
        return ab | cd, ab & cd | a & b | c & d

    def connected(self, start: int, within: int) -> int:
        while (grown := start | self.beside(start)[0] & within) != start:
            start = grown
        return start

    def pours(self, levels: Levels, own: int) -> list[int]:
        """The legal pours, less repeats: touching twos all set off the same flood."""
        empty, ones, twos = levels
        found = []
        loaded = own & twos
        while loaded:
            found.append(bucket := loaded & -loaded)
            loaded &= ~self.connected(bucket, twos)
        quiet = empty | own & ones
        return found + [bucket for bucket in self.fields if bucket & quiet]

    def pour(self, levels: Levels, bucket: int) -> tuple[Levels, int, int]:
        """The new levels, the part-filled buckets that took the pourer's colour, and those that filled."""
        empty, ones, twos = levels
        if bucket & empty:
            return (empty ^ bucket, ones | bucket, twos), bucket, 0
        if bucket & ones:
            return (empty, ones ^ bucket, twos | bucket), bucket, 0
        short, long = self._shifts
        filled, grown = 0, bucket
        while grown != filled:  # the order of a chain is of no account, so only hits are counted
            filled = grown
            source = self._framed(filled) if self._wraps else filled
            a, b, c, d = source << short, source >> short, source << long, source >> long
            either_ab, either_cd, both_ab, both_cd = a | b, c | d, a & b, c & d
            once = either_ab | either_cd
            twice = either_ab & either_cd | both_ab | both_cd
            thrice = both_ab & either_cd | both_cd & either_ab
            grown = filled | twos & once | ones & twice | empty & thrice
        missed, just_once = ~(once | filled), once ^ twice
        twos = twos & missed | ones & just_once | empty & (twice ^ thrice)
        ones = ones & missed | empty & just_once
        return (empty & missed, ones, twos), (ones | twos) & once, filled

    def _framed(self, buckets: int) -> int:
        """Copies each edge into the frame on the far side."""
        buckets |= (buckets & self._left) << self._across | (buckets & self._right) >> self._across
        return buckets | buckets << self._down | buckets >> self._down


@lru_cache(maxsize=32)
def grid_for(settings: Settings) -> Grid:
    return Grid(settings)
