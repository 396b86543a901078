"""Applies any number of pagodas to a position at once."""

from collections.abc import Sequence
from struct import pack

from engine.samotnik.puzzle import SIDE
from engine.samotnik.solver.bitboard import ROW
from engine.samotnik.solver.pagoda import Pagoda


class Sieve:
    """Each pagoda has a lane in one long integer, whose top bit is set when the position is worth enough.
    The integer is a sum of seven table entries, one for each row of the board."""

    def __init__(self) -> None:
        self._tables = [[0] * (1 << SIDE) for _ in range(SIDE)]
        self._top_bits = 0

    def add(self, pagoda: Pagoda) -> None:
        lane = 1 << self._top_bits.bit_length()
        top_bit = 1 << (sum(map(abs, pagoda.weights.values())) + abs(pagoda.needed)).bit_length()
        self._top_bits |= top_bit * lane
        for y, table in enumerate(self._tables):
            worths = [0 if y else (top_bit - pagoda.needed) * lane]
            for x in range(SIDE):
                weight = pagoda.weights.get(1 << y * ROW + x, 0) * lane
                worths += [worth + weight for worth in worths] if weight else worths
            table[:] = map(int.__add__, table, worths)

    def passing(self, positions: Sequence[int]) -> list[int]:
        if not self._top_bits:
            return list(positions)
        packed = pack(f"<{len(positions)}Q", *positions)
        row1, row2, row3, row4, row5, row6, row7 = self._tables
        top_bits = self._top_bits
        return [
            pawns
            for pawns, a, b, c, d, e, f, g in zip(
                positions, *(packed[y::8] for y in range(SIDE)), strict=True
            )
            if row1[a] + row2[b] + row3[c] + row4[d] + row5[e] + row6[f] + row7[g] & top_bits == top_bits
        ]
