"""Position classes: what no jump can change.

Colour the diagonals in three colours by turns. A jump covers one field of each colour, so it flips all three
pawn counts between odd and even, and whether two of them agree stays as it was. The two directions of
diagonal give sixteen classes.
"""

from engine.fields import Field
from engine.samotnik.puzzle import SIDE
from engine.samotnik.solver.bitboard import Board, single_bits, to_bits

_TWO_COLOURS = [
    to_bits(Field(x, y) for y in range(SIDE) for x in range(SIDE) if (x + slope * y) % 3 != left_out)
    for slope in (1, -1)
    for left_out in (0, 1)
]


def position_class(pawns: int) -> int:
    """A number below 16. The class of two sets of pawns together is the exclusive or of theirs."""
    return sum(((pawns & fields).bit_count() & 1) << place for place, fields in enumerate(_TWO_COLOURS))


def reachable_goals(board: Board, start: int, target: int) -> list[int]:
    """The winning positions in the start's class. With no target, a lone pawn on any field wins."""
    goals = [target] if target else single_bits(board.fields)
    return [goal for goal in goals if position_class(goal) == position_class(start)]
