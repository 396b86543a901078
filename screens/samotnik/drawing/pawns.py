"""Draws one board: its edge, its pawns and holes, and the names of its rows and columns."""

from collections.abc import Mapping
from functools import cache, lru_cache

from engine.fields import Field, column_letter
from engine.samotnik.puzzle import SIDE, Pawns, Puzzle
from screens.samotnik.drawing.shapes import Piece, Shapes, sizes
from screens.terminal.canvas import Canvas, Row, run
from screens.ui import palette
from screens.ui.page import Page

LABEL_WIDTH = 2

Square = Mapping[Field, Piece]  # a field that it lacks is off the board
_FIELDS_BY_ROW = [[Field(x, y) for x in range(SIDE)] for y in range(SIDE)]


def square_of(puzzle: Puzzle, pawns: Pawns, is_at_rest: bool = True) -> dict[Field, Piece]:
    """A position, with the target marked on it. While a pawn is in the air, none is the last."""
    hole = Piece.HOLE if puzzle.target else Piece.ANY_HOLE
    square = dict.fromkeys(puzzle.fields, hole)
    square.update(dict.fromkeys(puzzle.target, Piece.GOAL))
    square.update(dict.fromkeys(pawns, Piece.PAWN))
    at_home = pawns if is_at_rest and puzzle.is_solved(pawns) else pawns & puzzle.target
    square.update(dict.fromkeys(at_home, Piece.HOME))
    return square


def preview_shapes(page: Page, width: int) -> Shapes:
    """The largest that fits, or else the smallest."""
    choices = sizes(page.kind.shapes, playable=False)
    return next((shapes for shapes in choices if shapes.width <= width), choices[-1])


def draw_pawns(page: Page, x: int, y: int, shapes: Shapes, square: Square) -> None:
    fields = frozenset(square)
    slab = _slab(shapes, fields)
    lines = list(slab[: shapes.row_tops[0]])
    for row, row_fields in enumerate(_FIELDS_BY_ROW):
        beneath = slab[shapes.row_tops[row] : shapes.row_tops[row + 1]]
        lines += _row_of_fields(shapes, row, beneath, tuple(map(square.get, row_fields)))
    page.blit(x, y, [*lines, *slab[shapes.row_tops[SIDE] :]])


def draw_labels(page: Page, x: int, y: int, shapes: Shapes) -> None:
    """Round a board that is drawn at x, y."""
    page.stamp(x, y - 1, _column_letters(shapes))
    for row in range(SIDE):
        top, bottom = shapes.row_tops[row], shapes.row_tops[row + 1] - 1
        page.stamp(x - LABEL_WIDTH, y + (top + bottom) // 2, run(str(row + 1), palette.LABEL))


@cache
def _column_letters(shapes: Shapes) -> Row:
    indent = " " * ((shapes.pitch - 1) // 2)
    letters = [(indent + column_letter(x)).ljust(shapes.pitch) for x in range(SIDE)]
    return run(shapes.beside + "".join(letters), palette.LABEL)


@lru_cache(maxsize=128)
def _slab(shapes: Shapes, fields: frozenset[Field]) -> tuple[Row, ...]:
    """The bare board. Every field gets an edge all round, and its neighbours then cover what is inside."""
    canvas = Canvas(shapes.width)
    canvas.stamp(0, shapes.height - 1, run("", palette.TEXT))
    rim = len(shapes.beside)
    width = shapes.pitch + 2 * rim
    for field in sorted(fields):
        x, top = shapes.corner_of(field)
        for text, styles in shapes.cells(shapes.above, field.y):
            canvas.stamp(x - rim, top - 1, (text * width, styles * width))
        for text, styles in shapes.cells(shapes.below, field.y):
            canvas.stamp(x - rim, shapes.row_tops[field.y + 1], (text * width, styles * width))
    ground = shapes.bare_ground(width)
    for field in fields:
        x, top = shapes.corner_of(field)
        canvas.blit(x - rim, top, [ground] * (shapes.row_tops[field.y + 1] - top))
    return tuple(canvas.rows)


@lru_cache(maxsize=1024)
def _row_of_fields(
    shapes: Shapes, row: int, beneath: tuple[Row, ...], row_pieces: tuple[Piece | None, ...]
) -> list[Row]:
    canvas = Canvas(shapes.width, beneath)
    for field, piece in zip(_FIELDS_BY_ROW[row], row_pieces, strict=True):
        if piece:
            x, _ = shapes.corner_of(field)
            canvas.blit(x, 0, sprite(shapes, piece, row))
    return [shapes.as_sent(line) for line in canvas.rows]


@cache
def sprite(shapes: Shapes, piece: Piece, row: int) -> list[Row]:
    return shapes.sprite(piece, row)
