"""Lays out a screen with a Flut board: the buckets, the scores and the notes.

There are three layouts. A wide screen has a panel beside the board, a narrow one a strip of scores above
it, and a scrolling terminal gets everything in lines below it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.fields import Field
from engine.flut.rules import Position
from screens.flut.drawing.buckets import Grid, Marks, board_width, cell_size, draw_buckets
from screens.flut.drawing.scores import (
    PANEL_WIDTH,
    Score,
    draw_score_lines,
    draw_score_panel,
    draw_score_strip,
)
from screens.flut.drawing.sprites import Mark, legend
from screens.terminal.canvas import Stamp, run
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import WIDE, Page

_PANEL_COLUMNS = PANEL_WIDTH + 1  # with its margin
_PANEL_ROWS = 19
_SEATS_IN_A_ROOMY_PANEL = 4
_WIDEST_GAP = 6  # between the board and the panel
_ROWS_ROUND_A_NARROW_BOARD = 8  # title, scores, column letters, message and two rows of keys
_ROWS_FOR_NOTES_BELOW = 6


class BoardView(NamedTuple):
    """All that a board screen shows, apart from what moves with the cursor."""

    position: Position
    marks: Marks
    scores: Sequence[Score]
    notes: Sequence[Message]  # the most important first
    counts_floods: bool  # whether to keep a line for what a pour would flood
    needs_notes: bool  # whether the notes must be shown even where there is no panel


class Aim(NamedTuple):
    """All that moves with the cursor."""

    cursor: Field | None
    would_flood: frozenset[Field] | None  # None where there is no pouring
    previewed: bool  # whether those buckets are marked as well as counted


class BoardLayout(NamedTuple):
    grid: Grid
    flood_count_at: tuple[int, int] | None = None


def key_bar_rows(columns: int, rows: int, position: Position) -> int:
    """A narrow screen gives up its second row of keys to a tall board."""
    if columns >= WIDE or position.settings.height + _ROWS_ROUND_A_NARROW_BOARD > rows:
        return 1
    return 2


def draw_board(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    if page.wide:
        return _draw_wide(page, wording, view)
    if page.scrolling:
        return _draw_scrolling(page, wording, view)
    return _draw_narrow(page, wording, view)


def aim_stamps(wording: Wording, layout: BoardLayout, marks: Marks, aim: Aim) -> list[Stamp]:
    """What is laid over the page, so that a step of the cursor need not draw the page again."""
    stamps = []
    if layout.flood_count_at and aim.would_flood is not None:
        x, y = layout.flood_count_at
        stamps.append((x, y, run(wording.say("flut.would_flood", n=len(aim.would_flood)), palette.TEXT)))
    if aim.would_flood and aim.previewed:
        wiped = dict.fromkeys(marks, Mark.NONE)
        marks = wiped | dict.fromkeys(aim.would_flood, Mark.CHANGED)
        stamps += [layout.grid.mark_stamp(field, mark) for field, mark in marks.items()]
    if aim.cursor:
        stamps += layout.grid.cursor_stamps(aim.cursor, marks.get(aim.cursor, Mark.NONE))
    return stamps


def _draw_wide(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    settings = view.position.settings
    size = cell_size(page, settings, page.width - _PANEL_COLUMNS - 2, page.height)
    width = board_width(settings, size)
    spare_columns = page.width - width - _PANEL_COLUMNS
    spare_rows = page.height - 1 - settings.height * size.height
    gap = min(_WIDEST_GAP, spare_columns // 2)
    left = (spare_columns - gap) // 2
    top = max(0, spare_rows // 2)
    grid = draw_buckets(page, left, top, view.position, size, view.marks)
    flood_count_at = _draw_panel(page, wording, left + width + gap, top, view)
    return BoardLayout(grid, flood_count_at)


def _draw_panel(
    page: Page, wording: Wording, x: int, board_top: int, view: BoardView
) -> tuple[int, int] | None:
    """Returns the place kept for the count of what a pour would flood."""
    spacing = 1 if len(view.scores) <= _SEATS_IN_A_ROOMY_PANEL else 0
    centred = (page.height - _PANEL_ROWS) // 2
    y = max(spacing, min(board_top, centred))
    y = page.heading(x, y, wording.say("flut.full_buckets"), PANEL_WIDTH)
    y = draw_score_panel(page, wording, x, y, view.scores)

    flood_count_at = None
    if view.counts_floods:
        flood_count_at = (x, y + spacing)
        y += spacing + 1
    bottom = max(page.height, _PANEL_ROWS + 1)
    for note in view.notes:
        y = page.paragraph_within(x, y + spacing, note.text, PANEL_WIDTH, note.style, bottom)
    return flood_count_at


def _draw_narrow(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    settings = view.position.settings
    top = draw_score_strip(page, wording, view.scores)
    height = page.height - top
    if view.needs_notes:
        height -= _ROWS_FOR_NOTES_BELOW
    size = cell_size(page, settings, page.width, height)
    spare_rows = height - settings.height * size.height
    left = page.centred(board_width(settings, size))
    grid = draw_buckets(page, left, top + max(0, spare_rows // 2), view.position, size, view.marks)
    if view.needs_notes:
        y = len(page.rows)
        for note in view.notes:
            y = page.paragraph(page.left, y, note.text, page.span, note.style)
    return BoardLayout(grid)


def _draw_scrolling(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    size = cell_size(page, view.position.settings, page.width, page.height)
    grid = draw_buckets(page, 0, 0, view.position, size, view.marks)
    one, two, full = legend(page.kind.shapes, size)
    y = page.paragraph(0, grid.bottom, wording.say("flut.legend", one=one, two=two, full=full), page.width)
    y = draw_score_lines(page, wording, y + 1, view.scores)
    for note in view.notes:
        y = page.paragraph(0, y, note.text, page.width)
    return BoardLayout(grid)
