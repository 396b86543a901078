"""Draws the preview of a board, beside the list of boards or below it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.samotnik.puzzle import SIDE, Puzzle
from screens.samotnik.drawing.pawns import draw_pawns, largest_shapes, square_of
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_SQUARE_ROWS = SIDE + 1  # with its label
# The list's width, and the columns from the start square to the target.
_WIDE_LIST, _WIDE_PITCH = 30, 23
_NARROW_LIST, _NARROW_PITCH = 44, 18
_FEWEST_LIST_ROWS = 4


class Preview(NamedTuple):
    title: str
    puzzle: Puzzle
    facts: Sequence[str]


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def list_area(page: Page) -> Area:
    if page.wide:
        return Area(page.left, 1, _WIDE_LIST, page.height - 1)
    height = max(_FEWEST_LIST_ROWS, page.height - _SQUARE_ROWS - 1)
    if page.scrolling:  # the preview may run past the window there
        height += _SQUARE_ROWS
    return Area(page.left, 0, min(page.span, _NARROW_LIST), height)


def draw_preview(page: Page, wording: Wording, preview: Preview) -> None:
    if page.wide:
        _draw_beside_list(page, wording, preview)
    else:
        _draw_below_list(page, wording, preview)


def _draw_beside_list(page: Page, wording: Wording, preview: Preview) -> None:
    indent = _WIDE_LIST + 2
    x = page.left + indent
    width = page.span - indent
    y = page.heading(x, 1, preview.title, width) + 1
    _draw_squares(page, wording, x, y, preview.puzzle, _WIDE_PITCH)
    y += _SQUARE_ROWS + 1
    if not preview.puzzle.target:
        y = page.paragraph(x, y, wording.say("samotnik.anywhere"), width, palette.LABEL)
    for fact in preview.facts:
        y = page.paragraph(x, y, fact, width)


def _draw_below_list(page: Page, wording: Wording, preview: Preview) -> None:
    y = list_area(page).height
    if page.scrolling:  # its list shows no selection
        y = page.heading(0, y + 1, preview.title, page.span)
    _draw_squares(page, wording, page.left, y, preview.puzzle, _NARROW_PITCH)
    page.fit(page.left, y + _SQUARE_ROWS, "  ".join(preview.facts), page.span, palette.LABEL)


def _draw_squares(page: Page, wording: Wording, x: int, y: int, puzzle: Puzzle, pitch: int) -> None:
    shapes = largest_shapes(page, pitch - 2, SIDE, playable=False)
    for label, pawns in (("samotnik.start", puzzle.start), ("samotnik.target", puzzle.target)):
        page.put(x, y, wording.say(label), palette.LABEL)
        draw_pawns(page, x, y + 1, shapes, square_of(puzzle.fields, pawns))
        x += pitch
