"""Draws the field of buckets with its letters and numbers, as large as the room allows."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.fields import Field, column_letter
from engine.flut.rules import FULL, Bucket, Position, Settings
from screens.flut.drawing.shapes import CellSize, Look
from screens.flut.drawing.signs import Mark, cursor_stamps, mark_stamps
from screens.flut.drawing.sprites import Coast, lake_sprite, pail_sprite
from screens.terminal.canvas import Row, Stamp, joined, run
from screens.ui import palette
from screens.ui.page import Page

Marks = Mapping[Field, Mark]
_NARROWEST = 2
_WIDEST_COMPACT = 4
SMALLEST_PAIL = CellSize(3, 2)
_TALLEST = 7
_COLUMNS_WITH_SQUARE_CHARACTERS = 40


class Grid(NamedTuple):
    """Where on a page the bucket a1 is drawn, and how."""

    look: Look
    left: int
    top: int
    position: Position

    @property
    def width(self) -> int:
        return self.position.settings.width * self.look.size.width

    @property
    def height(self) -> int:
        return self.position.settings.height * self.look.size.height

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def corner_of(self, field: Field) -> tuple[int, int]:
        size = self.look.size
        return self.left + field.x * size.width, self.top + field.y * size.height

    def field_at(self, across: int, down: int) -> Field:
        """Counted from the corner of a1."""
        size = self.look.size
        return Field(across // size.width, down // size.height)

    def placed(self, field: Field, stamps: Iterable[Stamp]) -> list[Stamp]:
        """Moves stamps that count from a bucket's corner to that bucket."""
        left, top = self.corner_of(field)
        return [(left + x, top + y, row) for x, y, row in stamps]

    def cursor_stamps(self, field: Field, gain: int) -> list[Stamp]:
        stamps = self.placed(field, cursor_stamps(self.look, self.position[field], gain))
        if self.look.size.is_compact:  # so small a cursor needs a crosshair
            x, y = self.corner_of(field)
            number = str(field.y + 1)
            stamps.append((x, self.top - 1, run(column_letter(field.x), palette.CURSOR)))
            stamps.append((self.left - 1 - len(number), y, run(number, palette.CURSOR)))
        return stamps


def cell_size(page: Page, settings: Settings, width: int, height: int) -> CellSize:
    """The largest that lets the board and its labels fit in `width` and `height`."""
    across = (width - _label_width(settings)) // settings.width
    down = (height - 1) // settings.height
    if page.scrolling or down < SMALLEST_PAIL.height or across < SMALLEST_PAIL.width:
        widest = _WIDEST_COMPACT if page.scrolling or page.wide else _WIDEST_COMPACT - 1
        return CellSize(max(_NARROWEST, min(across, widest)), 1)
    return _well_shaped(page, across, down)


def board_width(settings: Settings, size: CellSize) -> int:
    return _label_width(settings) + settings.width * size.width


def draw_buckets(
    page: Page,
    x: int,
    y: int,
    position: Position,
    size: CellSize,
    marks: Marks | None = None,
    letters: bool = False,
) -> Grid:
    """The row numbers start in column `x`, and the column letters stand in row `y`.

    A terminal without colour gets seat letters whether or not `letters` asks for them.
    """
    settings = position.settings
    margin = _label_width(settings)
    look = Look(page.kind.shapes, size, letters or not page.kind.has_colour)
    grid = Grid(look, x + margin, y + 1, position)
    _draw_column_letters(page, grid)
    dry_land = bytes(settings.width)
    starts = range(0, len(position.cells), settings.width)
    rows = [dry_land, *[position.cells[start : start + settings.width] for start in starts], dry_land]
    for number in range(1, settings.height + 1):
        above, cells, below = rows[number - 1 : number + 2]
        top = grid.top + (number - 1) * size.height
        page.blit(x, top, _row_of_buckets(look, number, margin, above, cells, below))
    for field, mark in (marks or {}).items():
        bucket = position[field]
        if bucket.seat:  # a review marks its next pour before it has shown it
            for stamp in grid.placed(field, mark_stamps(look, bucket, mark)):
                page.stamp(*stamp)
    return grid


def _well_shaped(page: Page, across: int, down: int) -> CellSize:
    """Within this room, a bucket that looks neither thin nor flat."""
    if page.kind.usual_size[0] == _COLUMNS_WITH_SQUARE_CHARACTERS:
        height = min(down, across - 1, _TALLEST)
        return CellSize(min(across, height + 3), height)
    height = min(down, (across + 1) // 2, _TALLEST)
    return CellSize(min(across, 2 * height + 2), height)


def _label_width(settings: Settings) -> int:
    return len(str(settings.height)) + 1


def _draw_column_letters(page: Page, grid: Grid) -> None:
    size = grid.look.size
    indent = 0 if size.is_compact else (size.body - 1) // 2
    letters = [column_letter(column).ljust(size.width) for column in range(grid.position.settings.width)]
    page.stamp(grid.left + indent, grid.top - 1, run("".join(letters).rstrip(), palette.STRONG))


@lru_cache(maxsize=1024)
def _row_of_buckets(
    look: Look, number: int, margin: int, above: bytes, cells: bytes, below: bytes
) -> tuple[Row, ...]:
    """Takes the position's packed cells, because they make a cheap key and most rows stay as they were."""
    size = look.size
    to_the_right = cells[1:] + bytes(1)
    to_the_left = bytes(1) + cells[:-1]
    sprites = []
    for x, cell in enumerate(cells):
        bucket = Bucket(*divmod(cell, FULL + 1))
        if bucket.thirds == FULL:
            bears_letter = _begins_a_lake(cell, to_the_left[x], above[x])
            coast = Coast(above[x] != cell, to_the_right[x] != cell, below[x] != cell, bears_letter)
            sprites.append(lake_sprite(look, bucket.seat, coast, x * size.width, number * size.height))
        else:
            sprites.append(pail_sprite(look, bucket))
    labels = [run(" " * margin, palette.STRONG)] * size.height
    labels[(size.height - 1) // 2] = run(f"{number} ".rjust(margin), palette.STRONG)
    return tuple(joined(parts) for parts in zip(labels, *sprites, strict=True))


def _begins_a_lake(cell: int, left: int, above: int) -> bool:
    """Any other full bucket belongs to the lake on its left or, if there is none, to the one above."""
    has_lake_on_its_left = left % (FULL + 1) == FULL
    if has_lake_on_its_left:
        return left != cell
    return above != cell
