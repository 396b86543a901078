"""A position as one integer, a bit for each field, and the jumps of a board in that form."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.fields import Field
from engine.samotnik.puzzle import SIDE, Jump

ROW = SIDE + 1  # the spare column keeps a jump from wrapping round the edge


def to_bits(fields: Iterable[Field]) -> int:
    return sum(1 << (field.y * ROW + field.x) for field in fields)


def to_field(bit: int) -> Field:
    y, x = divmod(bit.bit_length() - 1, ROW)
    return Field(x, y)


def single_bits(bits: int) -> list[int]:
    found = []
    while bits:
        found.append(bits & -bits)
        bits &= bits - 1
    return found


def outline(pawns: int) -> int:
    """The length of the border round the pawns. Compact positions keep the most jumps open."""
    return (pawns ^ pawns << 1).bit_count() + (pawns ^ pawns << ROW).bit_count()


def to_jumps(path: Sequence[int]) -> tuple[Jump, ...]:
    """The jumps that lead through these positions."""
    jumps = []
    for before, after in pairwise(path):
        first, _, last = single_bits(before ^ after)
        source, landing = (first, last) if before & first else (last, first)
        jumps.append(Jump(to_field(source), to_field(landing)))
    return tuple(jumps)


class BitJump(NamedTuple):
    source: int
    over: int
    landing: int


class _Triples(dict[int, tuple[int, ...]]):
    """From the middle fields of some jumps along one axis to the three fields that each one flips."""

    def __init__(self, step: int) -> None:
        self._step = step

    def __missing__(self, middles: int) -> tuple[int, ...]:
        middle = middles & -middles
        triple = middle >> self._step | middle | middle << self._step
        self[middles] = triples = (triple, *self[middles ^ middle]) if middles else ()
        return triples


class Board:
    def __init__(self, fields: int) -> None:
        self.fields = fields
        self._across = fields & fields << 1 & fields >> 1
        self._down = fields & fields << ROW & fields >> ROW
        self.corners = fields & ~self._across & ~self._down  # fields that no pawn can jump over
        self._triples_across, self._triples_down = _Triples(1), _Triples(ROW)
        self.jumps = [
            BitJump(source, over, landing)
            for step, middles in ((1, self._across), (ROW, self._down))
            for over in single_bits(middles)
            for source, landing in ((over >> step, over << step), (over << step, over >> step))
        ]

    def after(self, positions: Iterable[int]) -> set[int]:
        """Every position one jump later. A pawn can be jumped when just one of its two sides is taken."""
        across, down = self._across, self._down
        triples_across, triples_down = self._triples_across, self._triples_down
        return {
            pawns ^ triple
            for pawns in positions
            for triple in triples_across[pawns & across & (pawns << 1 ^ pawns >> 1)]
            + triples_down[pawns & down & (pawns << ROW ^ pawns >> ROW)]
        }

    def before(self, pawns: int) -> list[int]:
        """Every position one jump earlier. Swapping pawns and empty fields runs the game backwards."""
        return [self.fields ^ swapped for swapped in self.after([self.fields ^ pawns])]

    def trace(self, levels: Sequence[Collection[int]], end: int) -> list[int]:
        """A path through one position of each level in turn, and then to `end`. The same on any Python."""
        path = [end]
        for level in reversed(levels):
            path.append(min(pawns for pawns in self.before(path[-1]) if pawns in level))
        return path[::-1]
