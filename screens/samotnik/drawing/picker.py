"""Draws what stands round the list of boards: the caller's progress, and a preview of one board."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.club.journey import Journey
from engine.samotnik.puzzle import Puzzle
from screens.samotnik.drawing.pawns import draw_pawns, preview_shapes, square_of
from screens.samotnik.drawing.stars import STAR
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.ending import bar_glyph
from screens.ui.frame import Message
from screens.ui.page import Page

_WIDE_LIST, _NARROW_LIST = 30, 44
_WIDE_BOARD, _NARROW_BOARD = 23, 16  # columns for the preview
_PREVIEW_ROWS = 7  # below a narrow list
_ROWS_FOR_KEYS_ON_PAPER = 2  # beyond those that the frame keeps
_FEWEST_LIST_ROWS = 4
_SHORTEST_GAUGE = 6


class Preview(NamedTuple):
    title: str
    puzzle: Puzzle
    facts: Sequence[Message]


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def list_area(page: Page) -> Area:
    """The first row is kept for a summary."""
    if page.wide:
        return Area(page.left, 2, _WIDE_LIST, page.height - 2)
    rows_below = _ROWS_FOR_KEYS_ON_PAPER if page.scrolling else _PREVIEW_ROWS
    height = max(_FEWEST_LIST_ROWS, page.height - rows_below - 1)
    return Area(page.left, 1, min(page.span, _NARROW_LIST), height)


def draw_journey(page: Page, wording: Wording, journey: Journey) -> None:
    """Boards solved, a gauge of them, and stars."""
    solved = wording.say("journey.solved", n=journey.solved, of=journey.boards)
    stars = f"{STAR} {journey.stars}/{journey.most_stars}"
    x = page.put(page.left, 0, solved, palette.STRONG) + 2
    if page.scrolling:
        page.put(x, 0, stars)
        return
    end = page.right(page.left + page.span - 1, 0, stars, palette.NOTICE) - 2
    width = min(end - x, journey.boards)
    if width >= _SHORTEST_GAUGE:
        filled = round(width * journey.solved / journey.boards)
        x = page.put(x, 0, bar_glyph(page) * filled, palette.GOOD)
        page.put(x, 0, "·" * (width - filled), palette.FAINT)


def draw_preview(page: Page, preview: Preview) -> None:
    area = list_area(page)
    if page.wide:
        indent = area.width + 3
        x, width = page.left + indent, page.span - indent
        y = page.heading(x, area.y, preview.title, width) + 1
        shapes = preview_shapes(page, _WIDE_BOARD)
        draw_pawns(page, x, y, shapes, square_of(preview.puzzle, preview.puzzle.start))
        _draw_facts(page, x, y + shapes.height + 1, width, preview.facts, page.height)
        return
    y = area.y + area.height
    if page.scrolling:  # its list shows no selection
        y = page.heading(0, y + 1, preview.title, page.span)
    shapes = preview_shapes(page, _WIDE_BOARD if page.scrolling else _NARROW_BOARD)
    draw_pawns(page, page.left, y, shapes, square_of(preview.puzzle, preview.puzzle.start))
    if page.scrolling:
        _draw_facts(page, 0, y + shapes.height, page.span, preview.facts, y + 2 * page.height)
    else:
        indent = shapes.width + 1
        _draw_facts(page, page.left + indent, y, page.span - indent, preview.facts, y + _PREVIEW_ROWS)


def _draw_facts(page: Page, x: int, y: int, width: int, facts: Sequence[Message], bottom: int) -> None:
    for fact in facts:
        y = page.paragraph_within(x, y, fact.text, width, fact.style, bottom)
