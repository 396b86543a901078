"""The puzzle of the day, grown backwards from its target, so that it always has a solution.

Every installation must make the same puzzle. So chance is integer arithmetic on the date, and no choice
depends on the order of a set. Any change here changes the puzzles of all dates.
"""

from datetime import date
from itertools import count

from engine.fields import Field
from engine.samotnik.puzzle import SIDE, Jump, Puzzle, parse_path
from engine.samotnik.solver.bitboard import ROW, Board, outline, single_bits, to_field, to_jumps

JUMPS_BY_WEEKDAY = (6, 8, 10, 12, 15, 18, 21)

# Shapes lie on their side until the end, because reversing an integer's bytes mirrors it top to bottom.
# Boards: the first and last row of each column, from the edge to the middle.
_BOARDS = (
    ((2, 4), (2, 4), (0, 6), (0, 6)),  # English
    ((2, 4), (1, 5), (0, 6), (0, 6)),  # French
    ((1, 5), (0, 6), (0, 6), (0, 6)),  # rounded square
    ((0, 3), (0, 4), (0, 5), (0, 6)),  # shield
    ((3, 6), (2, 6), (1, 6), (0, 6)),  # hill
    ((1, 3), (0, 4), (0, 5), (1, 6)),  # heart
)
_TARGETS = ("d4", "d4", "d4", "d3", "d5", "d2", "d6", "c4 e4", "d3 d5", "c5 d3 e5", "c3 d5 e3")
_WIDTH = 4
_LOPSIDED = 2  # the cost of each field that differs from its mirror image, in units of outline
_NOISE = 13


def daily_puzzle(day: date) -> tuple[Puzzle, tuple[Jump, ...]]:
    """The puzzle and one solution."""
    attempts = (_attempt(day, number) for number in count())
    board, path = next(attempt for attempt in attempts if attempt[1])
    fields, start, goal = (
        frozenset(_upright(to_field(bit)) for bit in single_bits(bits))
        for bits in (board.fields, path[0], path[-1])
    )
    return Puzzle(fields, start, goal), tuple(Jump(*map(_upright, jump)) for jump in to_jumps(path))


def _attempt(day: date, number: int) -> tuple[Board, list[int]]:
    seed = _scramble(day.toordinal() << 16 | number)
    columns = _BOARDS[seed % len(_BOARDS)]
    rows = [(2 << last) - (1 << first) for first, last in columns + columns[-2::-1]]
    board = Board(int.from_bytes(rows, "little"))
    target = sum(1 << x * ROW + y for x, y in parse_path(_TARGETS[(seed >> 32) % len(_TARGETS)]))
    return board, _grow(board, target, JUMPS_BY_WEEKDAY[day.weekday()], seed)


def _grow(board: Board, target: int, jumps: int, seed: int) -> list[int]:
    """The positions from a compact, symmetric start to the target, or none if this seed misses."""

    def rank(holes: int) -> tuple[int, int]:
        pawns = board.fields ^ holes
        noise = (pawns * (seed | 1) >> 56 & 0xFF) % _NOISE
        return outline(pawns) + _LOPSIDED * (pawns ^ _mirrored(pawns)).bit_count() + noise, holes

    # With pawns and empty fields swapped, a jump is the undoing of a jump.
    levels = [[board.fields ^ target]]
    for _ in range(jumps - 1):
        levels.append(sorted(board.after(levels[-1]), key=rank)[:_WIDTH])
    symmetric = [holes for holes in board.after(levels[-1]) if holes == _mirrored(holes)]
    if not symmetric:
        return []
    return [board.fields ^ holes for holes in reversed(board.trace(levels, min(symmetric, key=rank)))]


def _mirrored(bits: int) -> int:
    return int.from_bytes(bits.to_bytes(SIDE, "little"), "big")


def _upright(field: Field) -> Field:
    return Field(field.y, field.x)


def _scramble(number: int) -> int:
    for _ in range(3):
        number = (number ^ number >> 31) * 0x9E3779B97F4A7C15 % 2**64
    return number ^ number >> 31
