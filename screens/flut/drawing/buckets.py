"""Draws the field of buckets with its letters and numbers, as large as the room allows."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.fields import Field, column_letter
from engine.flut.rules import FULL, Position, Settings
from screens.flut.drawing.sprites import SMALLEST_WITH_WALLS, CellSize, Mark, bucket_sprite
from screens.terminal.canvas import Row, Stamp, joined, run
from screens.ui import palette
from screens.ui.page import Page

Marks = Mapping[Field, Mark]
_NARROWEST = 2
_TALLEST = 7
_COLUMNS_WITH_SQUARE_CHARACTERS = 40


class Grid(NamedTuple):
    """Where on a page the bucket a1 is drawn, and how."""

    shape_set: str  # in the art file
    left: int
    top: int
    size: CellSize
    position: Position

    @property
    def width(self) -> int:
        return self.position.settings.width * self.size.width

    @property
    def height(self) -> int:
        return self.position.settings.height * self.size.height

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def corner_of(self, field: Field) -> tuple[int, int]:
        return self.left + field.x * self.size.width, self.top + field.y * self.size.height

    def field_at(self, across: int, down: int) -> Field:
        """Counted from the corner of a1."""
        return Field(across // self.size.width, down // self.size.height)

    def mark_stamp(self, field: Field, mark: Mark) -> Stamp:
        return self._lowest_row(field, mark, cursor_label="")

    def cursor_stamps(self, field: Field, mark: Mark) -> list[Stamp]:
        stamps = [self._lowest_row(field, mark, cursor_label=str(field))]
        if self.size.is_compact:  # so small a cursor needs a crosshair
            x, y = self.corner_of(field)
            number = str(field.y + 1)
            stamps.append((x, self.top - 1, run(column_letter(field.x), palette.CURSOR)))
            stamps.append((self.left - 1 - len(number), y, run(number, palette.CURSOR)))
        return stamps

    def _lowest_row(self, field: Field, mark: Mark, cursor_label: str) -> Stamp:
        """A mark and the cursor change no other row of a bucket."""
        x, y = self.corner_of(field)
        seat, thirds = self.position[field]
        sprite = bucket_sprite(self.shape_set, self.size, seat, thirds, mark, cursor_label)
        return x, y + len(sprite) - 1, sprite[-1]


def cell_size(page: Page, settings: Settings, width: int, height: int) -> CellSize:
    """The largest that lets the board and its labels fit in `width` and `height`."""
    across = (width - _label_width(settings)) // settings.width
    down = (height - 1) // settings.height
    smallest = SMALLEST_WITH_WALLS
    if page.scrolling or down < smallest.height:
        return CellSize(max(_NARROWEST, min(across, smallest.width)), 1)
    if across < smallest.width:
        return CellSize(max(_NARROWEST, across), smallest.height)
    return _well_shaped(page, across, down)


def board_width(settings: Settings, size: CellSize) -> int:
    return _label_width(settings) + settings.width * size.width


def draw_buckets(
    page: Page, x: int, y: int, position: Position, size: CellSize, marks: Marks | None = None
) -> Grid:
    """The row numbers start in column `x`, and the column letters stand in row `y`."""
    settings = position.settings
    margin = _label_width(settings)
    grid = Grid(page.kind.shapes, x + margin, y + 1, size, position)
    _draw_column_letters(page, grid)
    for row in range(settings.height):
        cells = position.cells[row * settings.width : (row + 1) * settings.width]
        label = f"{row + 1} ".rjust(margin)
        page.blit(x, grid.top + row * size.height, _row_of_buckets(grid.shape_set, size, label, cells))
    if marks:
        for field, mark in marks.items():
            page.stamp(*grid.mark_stamp(field, mark))
    return grid


def _well_shaped(page: Page, across: int, down: int) -> CellSize:
    """Within this room, a bucket that looks neither thin nor flat."""
    has_square_characters = page.kind.usual_size[0] == _COLUMNS_WITH_SQUARE_CHARACTERS
    tallest_for_width = across - 2 if has_square_characters else (across + 1) // 2
    height = min(down, tallest_for_width, _TALLEST)
    width = min(across, 2 * height + 1)
    if width % 2 == 0 and width > SMALLEST_WITH_WALLS.width:
        width -= 1  # gives the seat's letter a middle to stand in
    return CellSize(width, height)


def _label_width(settings: Settings) -> int:
    return len(str(settings.height)) + 1


def _draw_column_letters(page: Page, grid: Grid) -> None:
    width = grid.size.width
    indent = 0 if grid.size.is_compact else (width - 1) // 2
    letters = [column_letter(column).ljust(width) for column in range(grid.position.settings.width)]
    page.stamp(grid.left + indent, grid.top - 1, run("".join(letters).rstrip(), palette.HEADING))


@lru_cache(maxsize=1024)
def _row_of_buckets(shape_set: str, size: CellSize, label: str, cells: bytes) -> tuple[Row, ...]:
    """Takes the position's packed cells, because they make a cheap key and most rows stay as they were."""
    sprites = []
    for cell in cells:
        seat, thirds = divmod(cell, FULL + 1)
        sprites.append(bucket_sprite(shape_set, size, seat, thirds, Mark.NONE, ""))
    lines = len(sprites[0])
    margin = [run(" " * len(label), palette.HEADING)] * lines
    margin[(lines - 1) // 2] = run(label, palette.HEADING)
    return tuple(joined(parts) for parts in zip(margin, *sprites, strict=True))
