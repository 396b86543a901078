"""Applies any number of pagodas to a position at once.

Every position of a search passes through here, so the pagodas are not added up one by one. Each has a lane, a
range of bits in one long integer, and one addition serves all lanes. A lane counts the position's shortfall:
the worth that the pagoda needs, less that of the pawns. It starts just below its top bit, so that bit is set
just if there is a shortfall, and the position is lost.
"""

from collections.abc import Sequence
from operator import add
from struct import pack

from engine.samotnik.bitboard import BitBoard, bit_at
from engine.samotnik.puzzle import SIDE
from engine.samotnik.solver.pagoda import Pagoda

_POSITION_BYTES = 8  # one for each row, and a spare


class Sieve:
    def __init__(self, board: BitBoard) -> None:
        self._board = board
        # For each row of the board, and each way to put pawns on it, what they add to all lanes.
        self._tables = [[0] * 2**SIDE for _ in range(SIDE)]
        # For each of the board's jumps, the fields that it changes and what it adds to all lanes.
        self._triples = [sum(jump) for jump in board.jumps]
        self._losses = [0] * len(board.jumps)
        self._top_bits = 0

    def add(self, pagoda: Pagoda) -> None:
        lane = self._top_bits.bit_length()  # where it begins: just above the lanes in use
        largest_shortfall = sum(map(abs, pagoda.weights.values())) + abs(pagoda.needed)
        top_bit = 1 << largest_shortfall.bit_length()
        self._top_bits |= top_bit << lane
        for y, table in enumerate(self._tables):
            shortfalls = [0]
            if y == 0:  # the lane's starting value must come in once
                shortfalls = [(top_bit - 1 + pagoda.needed) << lane]
            for x in range(SIDE):  # each column doubles the list: without a pawn there, then with one
                weight = pagoda.weights.get(bit_at(x, y), 0) << lane
                if weight:
                    shortfalls += [shortfall - weight for shortfall in shortfalls]
                else:
                    shortfalls += shortfalls
            table[:] = map(add, table, shortfalls)
        for number, jump in enumerate(self._board.jumps):
            source, over, landing = (pagoda.weights.get(field, 0) for field in jump)
            self._losses[number] += (source + over - landing) << lane

    def passing(self, positions: Sequence[int]) -> list[int]:
        """Those that no pagoda rules out."""
        top_bits = self._top_bits
        if not top_bits:
            return list(positions)
        with_lanes = zip(positions, self._lanes(positions), strict=True)
        return [pawns for pawns, lanes in with_lanes if not lanes & top_bits]

    def passing_after(self, positions: Sequence[int]) -> set[int]:
        """The positions one jump later that no pagoda rules out. Judging a jump takes just one addition."""
        top_bits = self._top_bits
        if not top_bits:
            return self._board.after(positions)
        triples, losses = self._triples, self._losses
        all_lanes = self._lanes(positions)
        return {
            pawns ^ triples[jump]
            for one_direction in self._board.possible_jumps(positions)
            for pawns, lanes, jumps in zip(positions, all_lanes, one_direction, strict=True)
            for jump in jumps
            if not (lanes + losses[jump]) & top_bits
        }

    def _lanes(self, positions: Sequence[int]) -> list[int]:
        # Slicing bytes splits all positions into rows at once, and the sum is spelt out to save a loop.
        packed = pack(f"<{len(positions)}Q", *positions)
        rows = [packed[y::_POSITION_BYTES] for y in range(SIDE)]
        row1, row2, row3, row4, row5, row6, row7 = self._tables
        return [
            row1[a] + row2[b] + row3[c] + row4[d] + row5[e] + row6[f] + row7[g]
            for a, b, c, d, e, f, g in zip(*rows, strict=True)
        ]
