"""Applies any number of pagodas to a position at once.

Every position of a search passes through here, so the pagodas are not added up one by one. Each has a lane, a
range of bits in one long integer, and one addition serves all lanes. A lane starts at its top bit less the
worth that the pagoda needs. Once the pawns' weights are added, the top bit is set just if they are enough.
"""

from collections.abc import Sequence
from operator import add
from struct import pack

from engine.samotnik.bitboard import bit_at
from engine.samotnik.puzzle import SIDE
from engine.samotnik.solver.pagoda import Pagoda

_POSITION_BYTES = 8  # one for each row, and a spare


class Sieve:
    def __init__(self) -> None:
        # For each row of the board, and each way to put pawns on it, what they add to all lanes.
        self._tables = [[0] * 2**SIDE for _ in range(SIDE)]
        self._top_bits = 0

    def add(self, pagoda: Pagoda) -> None:
        lane = self._top_bits.bit_length()  # where it begins: just above the lanes in use
        largest_worth = sum(map(abs, pagoda.weights.values())) + abs(pagoda.needed)
        top_bit = 1 << largest_worth.bit_length()
        self._top_bits |= top_bit << lane
        for y, table in enumerate(self._tables):
            worths = [0]
            if y == 0:  # the lane's starting value must come in once
                worths = [(top_bit - pagoda.needed) << lane]
            for x in range(SIDE):  # each column doubles the list: without a pawn there, then with one
                weight = pagoda.weights.get(bit_at(x, y), 0) << lane
                if weight:
                    worths += [worth + weight for worth in worths]
                else:
                    worths += worths
            table[:] = map(add, table, worths)

    def passing(self, positions: Sequence[int]) -> list[int]:
        """Those that no pagoda rules out."""
        top_bits = self._top_bits
        if not top_bits:
            return list(positions)
        # Slicing bytes splits all positions into rows at once, and the sum is spelt out to save a loop.
        packed = pack(f"<{len(positions)}Q", *positions)
        rows = [packed[y::_POSITION_BYTES] for y in range(SIDE)]
        row1, row2, row3, row4, row5, row6, row7 = self._tables
        return [
            pawns
            for pawns, a, b, c, d, e, f, g in zip(positions, *rows, strict=True)
            if (row1[a] + row2[b] + row3[c] + row4[d] + row5[e] + row6[f] + row7[g]) & top_bits == top_bits
        ]
