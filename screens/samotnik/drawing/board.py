"""The layout that playing and editing share: a large square on the left, a small one and notes beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.fields import Field
from engine.samotnik.puzzle import SIDE
from screens.samotnik.drawing.pawns import (
    LABEL_WIDTH,
    Shapes,
    Square,
    cursor_stamps,
    draw_labels,
    draw_pawns,
    largest_shapes,
)
from screens.terminal.canvas import Stamp
from screens.ui.frame import Message
from screens.ui.page import Page

_ROOMY = 60  # a wider page gets the wide panel
_WIDE_PANEL, _NARROW_PANEL = 27, 14
_PANEL_ROWS = 18  # that a short window scrolls through
_NARROWEST_GAP, _WIDEST_GAP = 2, 6  # between the large square and the panel


class BoardView(NamedTuple):
    large: Square
    small: Square
    small_heading: str
    notes: Sequence[Message]  # the most important first


class Grid(NamedTuple):
    """Where on a page the large square's field a1 is drawn, and how."""

    left: int
    top: int
    shapes: Shapes

    def top_of(self, field: Field) -> int:
        return self.top + self.shapes.row_tops[field.y]

    def cursor_stamps(self, cursor: Field, is_on_board: bool) -> list[Stamp]:
        return cursor_stamps(self.left, self.top, self.shapes, cursor, is_on_board)


def draw_board(page: Page, view: BoardView) -> Grid:
    panel_width = _WIDE_PANEL if page.width > _ROOMY else _NARROW_PANEL
    shapes = largest_shapes(page, page.width - panel_width - LABEL_WIDTH - 1, page.height - 1, playable=True)
    taken = LABEL_WIDTH + shapes.width + panel_width
    gap = max(_NARROWEST_GAP, min(_WIDEST_GAP, (page.width - taken) // 2))
    left = page.centred(taken + gap) + LABEL_WIDTH
    top = 1  # below the column letters
    if not page.scrolling:
        top += max(0, page.height - 1 - shapes.height) // 2

    draw_labels(page, left, top, shapes)
    draw_pawns(page, left, top, shapes, view.large)
    _draw_panel(page, left + shapes.width + gap, top - 1, panel_width, view)
    return Grid(left, top, shapes)


def _draw_panel(page: Page, x: int, y: int, width: int, view: BoardView) -> None:
    y = page.heading(x, y, view.small_heading, width)
    if page.wide:
        y += 1
    draw_pawns(page, x, y, largest_shapes(page, width, SIDE, playable=False), view.small)
    y += SIDE + 1
    if page.scrolling:  # one thing a line reads better aloud
        x = 0
        width = page.width
    bottom = max(page.height, _PANEL_ROWS)
    for note in view.notes:
        y = page.paragraph_within(x, y, note.text, width, note.style, bottom)
