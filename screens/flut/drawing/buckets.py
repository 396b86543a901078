"""Draws a Flut board, with buckets as large as the room allows."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from engine.fields import Field, column_letter
from engine.flut.rules import FULL, Position, Settings, seat_letter
from screens.terminal.canvas import BRIGHT, WHITE, Row, Stamp, Style, joined, run, style
from screens.ui import palette
from screens.ui.art import pieces
from screens.ui.page import Page


class Mark(StrEnum):
    NONE = ""
    POURED = "*"
    CHANGED = "+"


Marks = Mapping[Field, Mark]
_NO_MARKS: Marks = {}


class CellSize(NamedTuple):
    width: int
    height: int


def label_width(settings: Settings) -> int:
    return len(str(settings.height)) + 1


def cell_size(page: Page, settings: Settings, width: int, height: int) -> CellSize:
    """The largest that lets the board and its labels fit."""
    across, down = (width - label_width(settings)) // settings.width, (height - 1) // settings.height
    if page.scrolling or across < 4 or down < 2:
        return CellSize(max(2, min(across, 4)), 1 if page.scrolling or down < 2 else 2)
    square_cells = page.kind.usual_size[0] == 40
    down = min(down, 7, across - 2 if square_cells else (across + 1) // 2)
    across = min(across, 2 * down + 1)
    return CellSize(across - (across > 4 and across % 2 == 0), down)


class Grid(NamedTuple):
    """Where on a page a board's bucket a1 is drawn, and how."""

    terminal: str
    left: int
    top: int
    size: CellSize
    position: Position

    @property
    def bottom(self) -> int:
        return self.top + self.position.settings.height * self.size.height

    def stamps(self, field: Field, mark: str = "", pointed: bool = False) -> list[Stamp]:
        """The row of a bucket that carries a mark or the cursor: its floor, if it has one."""
        x, y = self.left + field.x * self.size.width, self.top + field.y * self.size.height
        sprite = _sprite(self.terminal, self.size, *self.position[field], mark, str(field) if pointed else "")
        stamps = [(x, y + len(sprite) - 1, sprite[-1])]
        if pointed and _is_compact(self.size):  # so small a cursor needs a crosshair
            number = str(field.y + 1)
            stamps.append((x, self.top - 1, run(column_letter(field.x), palette.CURSOR)))
            stamps.append((self.left - 1 - len(number), y, run(number, palette.CURSOR)))
        return stamps


def draw_buckets(
    page: Page, x: int, y: int, position: Position, size: CellSize, marks: Mapping[Field, str] = _NO_MARKS
) -> Grid:
    settings, margin = position.settings, label_width(position.settings)
    grid = Grid(page.kind.shapes, x + margin, y + 1, size, position)
    before = 0 if _is_compact(size) else (size.width - 1) // 2
    letters = "".join(column_letter(column).ljust(size.width) for column in range(settings.width))
    page.stamp(grid.left + before, y, run(letters.rstrip(), palette.HEADING))
    for row in range(settings.height):
        cells = position.cells[row * settings.width : (row + 1) * settings.width]
        page.blit(
            x, grid.top + row * size.height, _strip(grid.terminal, size, f"{row + 1} ".rjust(margin), cells)
        )
    for field, mark in marks.items():
        page.stamp(*grid.stamps(field, mark)[0])
    return grid


def legend(page: Page, size: CellSize) -> list[str]:
    """How one, two and three thirds look where a bucket is only a few letters."""
    return [
        _compact(page.kind.shapes, size.width, 1, thirds, "", False)[0].strip() for thirds in (1, 2, FULL)
    ]


def seat_style(seat: int) -> Style:
    return style(palette.SEAT_COLOURS[seat] | BRIGHT)


def seat_chip(seat: int) -> Style:
    return style(WHITE, palette.SEAT_COLOURS[seat])


def _is_compact(size: CellSize) -> bool:
    return size.height == 1 or size.width < 4


@lru_cache(maxsize=1024)
def _strip(kind: str, size: CellSize, label: str, cells: bytes) -> tuple[Row, ...]:
    """One row of buckets with its number."""
    sprites = [_sprite(kind, size, *divmod(cell, 4), "", "") for cell in cells]
    labels = [run(" " * len(label), palette.HEADING)] * len(sprites[0])
    labels[(len(labels) - 1) // 2] = run(label, palette.HEADING)
    return tuple(map(joined, zip(labels, *sprites, strict=True)))


@cache
def _shapes(kind: str) -> dict[str, str]:
    shapes = pieces()["bucket"]
    return {**shapes["ansi"], **shapes.get(kind, {})}


@lru_cache(maxsize=2048)
def _sprite(
    kind: str, size: CellSize, seat: int, thirds: int, mark: str, cursor_label: str
) -> tuple[Row, ...]:
    if _is_compact(size):
        return (_compact(kind, size.width, seat, thirds, mark, bool(cursor_label)),)
    shapes, inner, depth = _shapes(kind), size.width - 2, size.height - 1
    wall = seat_style(seat) if thirds == FULL else palette.FAINT
    halves = 2 * depth * thirds // FULL
    rows = []
    for line in range(depth):
        filled = min(2, halves - 2 * (depth - 1 - line))
        left, right = tuple(shapes["walls"])
        liquid = _liquid(shapes, inner, seat, thirds, filled, lettered=line == depth - 1)
        rows.append(joined([run(left, wall), liquid, run(right, wall)]))
    left, floor, right = tuple(shapes["floor"])
    base = (
        run(f"{cursor_label:^{inner}}"[-inner:], palette.CURSOR) if cursor_label else run(floor * inner, wall)
    )
    if mark and not cursor_label:
        base = _with_middle(base, run(mark, palette.NOTICE))
    return (*rows, joined([run(left, wall), base, run(right, wall)]))


def _liquid(shapes: dict[str, str], width: int, seat: int, thirds: int, halves: int, lettered: bool) -> Row:
    """One row inside a bucket, of which `halves` half rows are wet."""
    glyph = shapes["liquid"][thirds == FULL] if halves == 2 else shapes["gauge"][max(0, halves)]
    if halves <= 0 and not (seat and lettered):
        return run(" " * width, palette.TEXT)
    # One style for liquid and letter: each change of colour costs bytes on a slow line.
    text = f"{seat_letter(seat) * lettered:{glyph}^{width}}"
    return run(text, seat_chip(seat) if glyph == " " else seat_style(seat))


def _with_middle(row: Row, cell: Row) -> Row:
    middle = (len(row[0]) - 1) // 2
    return joined([(row[0][:middle], row[1][:middle]), cell, (row[0][middle + 1 :], row[1][middle + 1 :])])


def _compact(kind: str, width: int, seat: int, thirds: int, mark: str, pointed: bool) -> Row:
    """The seat's letter and a gauge. In plain text with room to spare, the letter once for each third."""
    # With no gap between buckets, blocks would run into their neighbours, so dots count the thirds.
    shapes, inner = _shapes(kind if width > 2 else "plain"), max(2, width - 1)
    if not seat:
        text, look = shapes["empty"].ljust(inner), palette.FAINT
    elif kind == "plain":
        text = (
            seat_letter(seat) * thirds if inner == FULL else seat_letter(seat) + shapes["gauge"][thirds - 1]
        )
        text, look = text.ljust(inner), palette.TEXT
    elif thirds == FULL:
        text, look = seat_letter(seat).ljust(inner), seat_chip(seat)
    else:
        text, look = seat_letter(seat) + shapes["gauge"][thirds - 1] * (inner - 1), seat_style(seat)
    if pointed:
        text, look = (text[0] + "#" * (inner - 1) if thirds == FULL else text), palette.CURSOR
    if width > inner:
        return joined([run(text, look), run(mark or " ", palette.NOTICE)])
    if mark:  # no gap to put it in
        text = text.lower() if seat else mark + text[1:]
    return run(text, palette.NOTICE if mark and not seat and not pointed else look)
