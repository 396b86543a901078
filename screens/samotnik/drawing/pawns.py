"""Draws a Samotnik board with the shapes in `data/art/pieces.toml`."""

from collections.abc import Mapping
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
    GREY,
    RED,
    WHITE,
    YELLOW,
    Row,
    Stamp,
    joined,
    run,
    style,
)
from screens.ui import palette
from screens.ui.art import pieces
from screens.ui.page import Page

PAWN, HOLE, CHOSEN, LANDING, OFF = "pawn", "hole", "chosen", "landing", ""
LABEL_WIDTH = 2
_INKS = {PAWN: YELLOW | BRIGHT, HOLE: CYAN, CHOSEN: RED | BRIGHT, LANDING: GREEN | BRIGHT}
Contents = Mapping[Field, str]
GRID = [[Field(x, y) for x in range(SIDE)] for y in range(SIDE)]


class Shapes(Struct, frozen=True, eq=False, dict=True):
    """One size of board. Each shape lists its forms, which the rows of the board take in turn."""

    pawn: tuple[tuple[str, ...], ...]
    hole: tuple[tuple[str, ...], ...]
    chosen: tuple[tuple[str, ...], ...] = ()
    landing: tuple[tuple[str, ...], ...] = ()
    cursor: tuple[tuple[str, ...], ...] = ()  # laid over a field, from the column before it
    terminals: tuple[str, ...] = ()
    painted: bool = False  # whether the board has a colour of its own

    @property
    def pitch(self) -> int:
        return len(self.pawn[0][0])

    @property
    def width(self) -> int:
        return SIDE * self.pitch

    @cached_property
    def tops(self) -> list[int]:
        """The first line of each row, and the line after the last."""
        return [0, *accumulate(len(self.pawn[y % len(self.pawn)]) for y in range(SIDE))]

    def field_at(self, x: int, y: int) -> Field:
        return Field(x // self.pitch, sum(top <= y for top in self.tops[1:]))


@cache
def _sizes(kind: str) -> list[Shapes]:
    return [shapes for shapes in msgspec.convert(pieces()["pawns"], list[Shapes]) if kind in shapes.terminals]


def largest_shapes(page: Page, width: int, height: int, playable: bool = True) -> Shapes:
    """The largest that fits, or else the smallest."""
    sizes = [shapes for shapes in _sizes(page.kind.shapes) if bool(shapes.landing) == playable]
    return next(
        (shapes for shapes in sizes if shapes.width <= width and shapes.tops[-1] <= height), sizes[-1]
    )


def contents(fields: frozenset[Field], pawns: Pawns) -> dict[Field, str]:
    return {field: PAWN if field in pawns else HOLE for field in fields}


def draw_pawns(page: Page, x: int, y: int, shapes: Shapes, board: Contents) -> None:
    for row, top in enumerate(shapes.tops[:-1]):
        cells = tuple([board.get(field, OFF) for field in GRID[row]])
        page.blit(x, y + top, _strip(shapes, row % len(shapes.pawn), cells))


@lru_cache(maxsize=1024)
def cursor_stamps(x: int, y: int, shapes: Shapes, cursor: Field, on_board: bool) -> list[Stamp]:
    look = style(WHITE, BLUE if shapes.painted and on_board else BLACK)
    left, top = x + cursor.x * shapes.pitch - 1, y + shapes.tops[cursor.y]
    lines = enumerate(shapes.cursor[cursor.y % len(shapes.cursor)], top)
    return [
        (column, line, run(glyph, look))
        for line, text in lines
        for column, glyph in enumerate(text, left)
        if glyph != " "
    ]


def draw_labels(page: Page, x: int, y: int, shapes: Shapes) -> None:
    """Round a board whose top left field is drawn at x, y."""
    page.stamp(x, y - 1, _column_labels(shapes))
    tops = shapes.tops
    for row in range(SIDE):
        line = tops[row] + (tops[row + 1] - tops[row] - 1) // 2
        page.stamp(x - LABEL_WIDTH, y + line, run(str(row + 1), palette.LABEL))


@cache
def _column_labels(shapes: Shapes) -> Row:
    hole = max(shapes.hole[0], key=lambda line: len(line.strip()))
    before = len(hole) - len(hole.lstrip())
    return run(
        "".join((" " * before + column_letter(x)).ljust(shapes.pitch) for x in range(SIDE)), palette.LABEL
    )


@lru_cache(maxsize=1024)
def _strip(shapes: Shapes, form: int, cells: tuple[str, ...]) -> tuple[Row, ...]:
    def part(content: str, line: int) -> Row:
        if not content:
            return run(" " * shapes.pitch, style(GREY))
        ink = BLACK if shapes.painted and shapes.landing and content == HOLE else _INKS[content]
        return run(getattr(shapes, content)[form][line], style(ink, BLUE if shapes.painted else BLACK))

    return tuple(joined(part(content, line) for content in cells) for line in range(len(shapes.pawn[form])))
