"""The rules of jumping once more, in a form that is fast enough to search. Knows nothing of the target.

A set of fields is one integer: a byte for each row, and in it a bit for each column. A position is the set of
fields that hold a pawn. Shifting by 1 moves every pawn across, and shifting by `ROW` moves it down.
`bits & -bits` is the first field of a set.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from struct import Struct
from typing import NamedTuple

from engine.bits import single_bits
from engine.fields import Field
from engine.samotnik.puzzle import SIDE, Jump

ROW = SIDE + 1  # the spare column keeps a jump from wrapping round the edge


def bit_at(x: int, y: int) -> int:
    return 1 << (y * ROW + x)


def to_bits(fields: Iterable[Field]) -> int:
    return sum(bit_at(x, y) for x, y in fields)


def to_field(bit: int) -> Field:
    y, x = divmod(bit.bit_length() - 1, ROW)
    return Field(x, y)


def outline(pawns: int) -> int:
    """The length of the border round the pawns. Compact positions keep the most jumps open."""
    return (pawns ^ (pawns << 1)).bit_count() + (pawns ^ (pawns << ROW)).bit_count()


def to_jumps(path: Sequence[int]) -> tuple[Jump, ...]:
    """The jumps that lead through these positions."""
    jumps = []
    for before, after in pairwise(path):
        source, _over, landing = single_bits(before ^ after)
        if after & source:  # it went up or to the left
            source, landing = landing, source
        jumps.append(Jump(to_field(source), to_field(landing)))
    return tuple(jumps)


class BitJump(NamedTuple):
    source: int
    over: int
    landing: int


class _Triples(dict[int, tuple[int, ...]]):
    """From the middle fields of some jumps along one axis to the three fields that each jump changes.

    It fills itself on demand. The same middles come up again and again, so a search mostly looks them up.
    """

    def __init__(self, step: int) -> None:
        super().__init__({0: ()})
        self._step = step

    def __missing__(self, middles: int) -> tuple[int, ...]:
        first = middles & -middles
        triple = (first >> self._step) | first | (first << self._step)
        triples = (triple, *self[middles ^ first])
        self[middles] = triples
        return triples


class _JumpNumbers(dict[int, tuple[int, ...]]):
    """From the middle fields of some jumps in one direction to their places in a board's list of jumps."""

    def __init__(self, jumps: list[BitJump], step: int) -> None:
        super().__init__({0: ()})
        for number, jump in enumerate(jumps):
            if jump.landing.bit_length() - jump.over.bit_length() == step:
                self[jump.over] = (number,)

    def __missing__(self, middles: int) -> tuple[int, ...]:
        first = middles & -middles
        numbers = self[first] + self[middles ^ first]
        self[middles] = numbers
        return numbers


class BitBoard:
    """The fields of one board, and the jumps that fit on them."""

    def __init__(self, fields: int) -> None:
        self.fields = fields
        # The fields that a pawn can jump over, along each axis.
        self._middles_across = fields & (fields << 1) & (fields >> 1)
        self._middles_down = fields & (fields << ROW) & (fields >> ROW)
        self.corners = fields & ~self._middles_across & ~self._middles_down
        self.jumps = _jumps_over(self._middles_across, 1) + _jumps_over(self._middles_down, ROW)
        self._triples_across = _Triples(1)
        self._triples_down = _Triples(ROW)
        self._jump_numbers = {step: _JumpNumbers(self.jumps, step) for step in (1, -1, ROW, -ROW)}

    def possible_jumps(self, positions: Sequence[int]) -> Iterator[Iterator[tuple[int, ...]]]:
        """For each direction, and in it for each position, the places of its jumps in `jumps`."""
        # All positions lie end to end in one long integer, so that each operation serves them all.
        # The spare row keeps a jump from reaching into the next position.
        layout = Struct(f"<{len(positions)}Q")
        pawns = int.from_bytes(layout.pack(*positions), "little")
        holes = pawns ^ int.from_bytes(layout.pack(*[self.fields] * len(positions)), "little")
        for step, numbers in self._jump_numbers.items():
            if step > 0:
                middles = pawns & (pawns << step) & (holes >> step)
            else:
                middles = pawns & (pawns >> -step) & (holes << -step)
            yield map(numbers.__getitem__, layout.unpack(middles.to_bytes(layout.size, "little")))

    def after(self, positions: Iterable[int]) -> set[int]:
        """Every position one jump later. A pawn can be jumped when just one of its two sides is taken."""
        # One comprehension over local names, because every position of a search passes through here.
        across, down = self._middles_across, self._middles_down
        triples_across, triples_down = self._triples_across, self._triples_down
        return {
            pawns ^ triple
            for pawns in positions
            for triple in triples_across[pawns & across & ((pawns << 1) ^ (pawns >> 1))]
            + triples_down[pawns & down & ((pawns << ROW) ^ (pawns >> ROW))]
        }

    def swapped(self, pawns: int) -> int:
        """Pawns and empty fields change places. A jump in the result is the undoing of a jump."""
        return self.fields ^ pawns

    def before(self, pawns: int) -> list[int]:
        """Every position one jump earlier."""
        return [self.swapped(holes) for holes in self.after([self.swapped(pawns)])]

    def trace(self, levels: Sequence[Collection[int]], end: int) -> list[int]:
        """A path through one position of each level in turn, and then to `end`."""
        path = [end]
        for level in reversed(levels):
            choices = [pawns for pawns in self.before(path[-1]) if pawns in level]
            path.append(min(choices))  # not the first, which would depend on the order of a set
        return path[::-1]


def _jumps_over(middles: int, step: int) -> list[BitJump]:
    jumps = []
    for over in single_bits(middles):
        jumps.append(BitJump(over >> step, over, over << step))
        jumps.append(BitJump(over << step, over, over >> step))
    return jumps
