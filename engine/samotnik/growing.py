"""Makes a puzzle by growing it backwards from its target, so that it always has a solution.

A number picks a board and a target. Jumps are undone, keeping the few best positions after each, until there
is a compact start whose left mirrors its right. If there is none, the next attempt picks afresh.

Every installation must make the same puzzle of a number. So chance is integer arithmetic, and no choice
depends on the order of a set. Any change here changes the boards of days that callers have played.
"""

from collections.abc import Iterable, Sequence

from engine.bits import single_bits
from engine.fields import Field
from engine.samotnik.bitboard import BitBoard, outline, to_bits, to_field, to_jumps
from engine.samotnik.puzzle import SIDE, Jump, Puzzle, parse_path

# The first and last row of each column, from the edge to the middle.
_HalfBoard = tuple[tuple[int, int], ...]
_HALF_BOARDS: dict[str, _HalfBoard] = {
    "english": ((2, 4), (2, 4), (0, 6), (0, 6)),
    "french": ((2, 4), (1, 5), (0, 6), (0, 6)),
    "rounded": ((1, 5), (0, 6), (0, 6), (0, 6)),
    "shield": ((0, 3), (0, 4), (0, 5), (0, 6)),
    "hill": ((3, 6), (2, 6), (1, 6), (0, 6)),
    "heart": ((1, 3), (0, 4), (0, 5), (1, 6)),
}
OUTLINES = tuple(_HALF_BOARDS)

FIRST_TARGETS = ("d4", "d4", "d4", "d3", "d5", "d2", "d6", "c4 e4", "d3 d5", "c5 d3 e5", "c3 d5 e3")
# Few short puzzles end on one pawn, so it takes pictures to keep them from repeating.
MANY_TARGETS = (
    *FIRST_TARGETS,
    *("d1", "d7", "b4 f4", "c3 e3", "c5 e5", "d2 d6", "d2 d5", "b3 f3", "b4 d4 f4", "d2 d4 d6"),
    *("b4 d2 f4", "b4 d6 f4", "c4 d2 e4", "c4 d6 e4", "c3 d4 e3", "c3 c5 e3 e5", "c4 d3 d5 e4"),
)
_POSITIONS_KEPT = 4
# A position is ranked by its outline, plus these.
_LOPSIDED_COST = 2  # for each field that differs from its mirror image
_NOISE = 13  # up to this much, by chance


def grow_puzzle(number: int, jumps: int, targets: Sequence[str]) -> tuple[Puzzle, tuple[Jump, ...]]:
    """The puzzle and one solution, which has that many jumps."""
    attempt = 0
    while True:
        seed = _scramble((number << 16) | attempt)
        board = BitBoard(_on_its_side(outline_fields(OUTLINES[seed % len(OUTLINES)])))
        target = _on_its_side(parse_path(targets[(seed >> 32) % len(targets)]))
        path = _grow(board, target, jumps, seed)
        if path:
            break
        attempt += 1
    puzzle = Puzzle(fields=_upright(board.fields), start=_upright(path[0]), target=_upright(target))
    solution = tuple(Jump(_turned(source), _turned(landing)) for source, landing in to_jumps(path))
    return puzzle, solution


def outline_fields(name: str) -> frozenset[Field]:
    half = _HALF_BOARDS[name]
    fields = []
    for x in range(SIDE):
        first, last = half[min(x, SIDE - 1 - x)]
        fields += [Field(x, y) for y in range(first, last + 1)]
    return frozenset(fields)


def _grow(board: BitBoard, target: int, jumps: int, seed: int) -> list[int]:
    """The positions from a compact, symmetric start to the target, or none if this seed misses."""

    def rank(holes: int) -> tuple[int, int]:
        pawns = board.swapped(holes)
        lopsided = (pawns ^ _mirrored(pawns)).bit_count()
        cost = outline(pawns) + _LOPSIDED_COST * lopsided + _noise(pawns, seed)
        return cost, holes  # the position itself breaks a tie

    # To undo jumps, let the holes jump in place of the pawns.
    levels = [[board.swapped(target)]]
    for _ in range(jumps - 1):
        ranked = sorted(board.after(levels[-1]), key=rank)
        levels.append(ranked[:_POSITIONS_KEPT])
    symmetric = [holes for holes in board.after(levels[-1]) if holes == _mirrored(holes)]
    if not symmetric:
        return []
    way_back = board.trace(levels, min(symmetric, key=rank))
    return [board.swapped(holes) for holes in reversed(way_back)]


def _mirrored(bits: int) -> int:
    """Top to bottom, which only takes reversing the bytes. That is why a puzzle is grown on its side."""
    return int.from_bytes(bits.to_bytes(SIDE, "little"), "big")


def _turned(field: Field) -> Field:
    return Field(x=field.y, y=field.x)


def _on_its_side(fields: Iterable[Field]) -> int:
    return to_bits(map(_turned, fields))


def _upright(bits: int) -> frozenset[Field]:
    return frozenset(_turned(to_field(bit)) for bit in single_bits(bits))


def _noise(pawns: int, seed: int) -> int:
    """Looks random, and is the same whenever one attempt meets this position."""
    product = pawns * (seed | 1)
    middle_byte = (product >> 56) & 0xFF  # every pawn has a say in it
    return middle_byte % _NOISE


def _scramble(number: int) -> int:
    """64 bits that look unrelated for neighbouring numbers. The factor is 2**64 over the golden ratio."""
    for _ in range(3):
        number ^= number >> 31
        number = (number * 0x9E3779B97F4A7C15) % 2**64
    return number ^ (number >> 31)
