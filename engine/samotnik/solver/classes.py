"""Position classes: what no jump can change.

Colour the diagonals in three colours by turns. A jump covers one field of each colour, so it flips all three
pawn counts between odd and even. The count on any two colours together therefore stays odd, or stays even.
Two such pairs of colours, for each direction of diagonal, give sixteen classes.
"""

from engine.bits import single_bits
from engine.fields import Field
from engine.samotnik.bitboard import BitBoard, to_bits
from engine.samotnik.puzzle import SIDE


def _all_colours_but(colour: int, slope: int) -> int:
    square = [Field(x, y) for y in range(SIDE) for x in range(SIDE)]
    return to_bits(field for field in square if (field.x + slope * field.y) % 3 != colour)


_COLOUR_PAIRS = [_all_colours_but(colour, slope) for slope in (1, -1) for colour in (0, 1)]


def position_class(pawns: int) -> list[int]:
    """For each pair of colours, 1 if it holds an odd number of pawns."""
    return [(pawns & fields).bit_count() % 2 for fields in _COLOUR_PAIRS]


def reachable_goals(board: BitBoard, start: int, target: int) -> list[int]:
    """The winning positions in the start's class. With no target, a lone pawn on any field wins."""
    goals = [target] if target else single_bits(board.fields)
    start_class = position_class(start)
    return [goal for goal in goals if position_class(goal) == start_class]
