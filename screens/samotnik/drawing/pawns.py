"""Draws one square of pawns and holes, with the shapes in `data/art/pawns.toml`."""

from bisect import bisect_right
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from itertools import accumulate

import msgspec
from msgspec import Struct

from engine.fields import Field, column_letter
from engine.samotnik.puzzle import SIDE, Pawns
from screens.terminal.canvas import (
    BLACK,
    BLUE,
    BRIGHT,
    CYAN,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    Row,
    Stamp,
    Style,
    joined,
    run,
    style,
)
from screens.ui import palette
from screens.ui.art import pieces
from screens.ui.page import Page

LABEL_WIDTH = 2


class Piece(StrEnum):
    """What a field shows. Each value names a shape in the art file."""

    PAWN = "pawn"
    HOLE = "hole"
    CHOSEN = "chosen"
    LANDING = "landing"


Square = Mapping[Field, Piece]  # a field that it lacks is off the board
# A shape is a list of forms, which the rows of the board take in turn. A form is a list of lines.
_Shape = tuple[tuple[str, ...], ...]
_INKS = {
    Piece.PAWN: YELLOW | BRIGHT,
    Piece.HOLE: CYAN,
    Piece.CHOSEN: RED | BRIGHT,
    Piece.LANDING: GREEN | BRIGHT,
}
_FIELDS_BY_ROW = [[Field(x, y) for x in range(SIDE)] for y in range(SIDE)]


class Shapes(Struct, frozen=True, eq=False, dict=True):
    """One size of board."""

    pawn: _Shape
    hole: _Shape
    chosen: _Shape = ()
    landing: _Shape = ()
    cursor: _Shape = ()  # laid over a field, from the column before it
    terminals: tuple[str, ...] = ()
    painted: bool = False  # whether the board has a colour of its own

    @property
    def is_playable(self) -> bool:
        """Otherwise it is only for previews."""
        return bool(self.landing)

    @property
    def pitch(self) -> int:
        """The columns that one field takes."""
        return len(self.pawn[0][0])

    @property
    def width(self) -> int:
        return SIDE * self.pitch

    @property
    def height(self) -> int:
        return self.row_tops[-1]

    @cached_property
    def row_tops(self) -> list[int]:
        """The first line of each row, and the line after the last."""
        heights = [len(_form(self.pawn, row)) for row in range(SIDE)]
        return [0, *accumulate(heights)]

    def field_at(self, across: int, down: int) -> Field:
        """Counted from the corner of a1."""
        return Field(across // self.pitch, bisect_right(self.row_tops, down) - 1)


def square_of(fields: frozenset[Field], pawns: Pawns) -> dict[Field, Piece]:
    return {field: Piece.PAWN if field in pawns else Piece.HOLE for field in fields}


def largest_shapes(page: Page, width: int, height: int, playable: bool) -> Shapes:
    """The largest that fits, or else the smallest."""
    sizes = _sizes(page.kind.shapes, playable)
    for shapes in sizes:
        if shapes.width <= width and shapes.height <= height:
            return shapes
    return sizes[-1]


def draw_pawns(page: Page, x: int, y: int, shapes: Shapes, square: Square) -> None:
    for row, fields in enumerate(_FIELDS_BY_ROW):
        row_pieces = tuple(map(square.get, fields))
        page.blit(x, y + shapes.row_tops[row], _row_of_fields(shapes, row % len(shapes.pawn), row_pieces))


def draw_labels(page: Page, x: int, y: int, shapes: Shapes) -> None:
    """Round a square whose top left field is drawn at x, y."""
    page.stamp(x, y - 1, _column_letters(shapes))
    for row in range(SIDE):
        top, bottom = shapes.row_tops[row], shapes.row_tops[row + 1] - 1
        page.stamp(x - LABEL_WIDTH, y + (top + bottom) // 2, run(str(row + 1), palette.LABEL))


@lru_cache(maxsize=1024)
def cursor_stamps(x: int, y: int, shapes: Shapes, cursor: Field, is_on_board: bool) -> list[Stamp]:
    """Over a square whose top left field is drawn at x, y."""
    paper = BLUE if shapes.painted and is_on_board else BLACK
    left = x + cursor.x * shapes.pitch - 1
    top = y + shapes.row_tops[cursor.y]
    stamps = []
    for line, text in enumerate(_form(shapes.cursor, cursor.y), top):
        for column, glyph in enumerate(text, left):
            if glyph != " ":
                stamps.append((column, line, run(glyph, style(WHITE, paper))))
    return stamps


def _form(shape: _Shape, row: int) -> tuple[str, ...]:
    return shape[row % len(shape)]


@cache
def _sizes(shape_set: str, playable: bool) -> list[Shapes]:
    """The largest first."""
    sizes = msgspec.convert(pieces("pawns")["pawns"], list[Shapes])
    return [shapes for shapes in sizes if shape_set in shapes.terminals and shapes.is_playable == playable]


@cache
def _column_letters(shapes: Shapes) -> Row:
    """Each stands above the left edge of its column's holes."""
    widest_line = max(shapes.hole[0], key=lambda line: len(line.strip()))
    indent = " " * (len(widest_line) - len(widest_line.lstrip()))
    letters = [(indent + column_letter(x)).ljust(shapes.pitch) for x in range(SIDE)]
    return run("".join(letters), palette.LABEL)


@lru_cache(maxsize=1024)
def _row_of_fields(shapes: Shapes, form: int, row_pieces: tuple[Piece | None, ...]) -> tuple[Row, ...]:
    sprites = [_sprite(shapes, form, piece) for piece in row_pieces]
    return tuple(joined(parts) for parts in zip(*sprites, strict=True))


def _sprite(shapes: Shapes, form: int, piece: Piece | None) -> list[Row]:
    if piece is None:
        return [run(" " * shapes.pitch, palette.TEXT) for _ in shapes.pawn[form]]
    shape: _Shape = getattr(shapes, piece)
    return [run(line, _piece_style(shapes, piece)) for line in shape[form]]


def _piece_style(shapes: Shapes, piece: Piece) -> Style:
    if not shapes.painted:
        return style(_INKS[piece])
    if piece == Piece.HOLE and shapes.is_playable:
        return style(BLACK, BLUE)
    return style(_INKS[piece], BLUE)
