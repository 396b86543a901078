"""Lays out a screen with a Flut board: the buckets, the race and the notes.

There are three layouts. A wide screen has a panel beside the board, a narrow or short one a strip of scores
above it, and a scrolling terminal gets everything in lines below it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.fields import Field
from engine.flut.rules import Position
from screens.flut.drawing.buckets import Grid, Marks, board_width, cell_size, draw_buckets
from screens.flut.drawing.chain import BANNER_ROWS, Chain, banner
from screens.flut.drawing.scores import (
    PANEL_WIDTH,
    Race,
    draw_score_lines,
    draw_score_panel,
    draw_score_strip,
    panel_rows,
    strip_rows,
)
from screens.flut.drawing.signs import preview_stamps
from screens.flut.drawing.sprites import legend
from screens.flut.ladder_talk import Talk
from screens.terminal.canvas import Stamp, run
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import WIDE, Page
from screens.ui.pictures import picture

_PANEL_COLUMNS = PANEL_WIDTH + 1  # with its margin
_PANEL_ROWS = 19
_FACE_WIDTH = 11
_WIDEST_GAP = 6  # between the board and the panel
_ROWS_ROUND_A_NARROW_BOARD = 8  # title, scores, column letters, message and two rows of keys
_ROWS_FOR_NOTES_BELOW = 6
_CROWD = 4  # seats
_WIDE_BUCKET = 8  # columns


class BoardView(NamedTuple):
    """All that a board screen shows, apart from what moves with the cursor."""

    position: Position
    marks: Marks
    letters: bool  # whether the buckets show their seats' letters
    race: Race
    chain: Chain | None  # while a flood is on show
    notes: Sequence[Message]  # the most important first
    needs_notes: bool  # whether the notes must be shown even where there is no panel
    talk: Talk | None = None


class Forecast(NamedTuple):
    """The flood that a pour would set off."""

    seat: int
    source: Field
    filled: frozenset[Field]  # with the source
    splashed: frozenset[Field]  # these would gain water, but not fill


class Aim(NamedTuple):
    """All that moves with the cursor."""

    cursor: Field | None
    forecast: Forecast | None  # None if a pour there floods nothing
    previewed: bool  # whether the flood is drawn as well as counted


class BoardLayout(NamedTuple):
    grid: Grid
    forecast_at: tuple[int, int] | None = None  # a free line, for the preview in words
    below_notes: tuple[int, int] | None = None  # where the panel's free room begins


def key_bar_rows(columns: int, rows: int, position: Position) -> int:
    """A narrow screen gives up its second row of keys to a tall board."""
    if columns >= WIDE or position.settings.height + _ROWS_ROUND_A_NARROW_BOARD > rows:
        return 1
    return 2


def draw_board(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    if page.scrolling:
        return _draw_scrolling(page, wording, view)
    rows_needed = max(1 + view.position.settings.height, panel_rows(view.race))
    if page.wide and rows_needed <= page.height:
        return _draw_wide(page, wording, view)
    return _draw_narrow(page, wording, view)


def aim_stamps(wording: Wording, layout: BoardLayout, aim: Aim) -> list[Stamp]:
    """What is laid over the page, so that a step of the cursor need not draw the page again."""
    stamps = []
    gain = 0
    if aim.forecast and aim.previewed:
        stamps += _preview(wording, layout, aim.forecast)
    if aim.forecast and aim.forecast.source == aim.cursor:
        gain = len(aim.forecast.filled)
    if aim.cursor:
        stamps += layout.grid.cursor_stamps(aim.cursor, gain)
    return stamps


def _preview(wording: Wording, layout: BoardLayout, forecast: Forecast) -> list[Stamp]:
    grid = layout.grid
    stamps = []
    for field in forecast.filled | forecast.splashed:
        fills = field in forecast.filled
        stamps += grid.placed(field, preview_stamps(grid.look, grid.position[field], forecast.seat, fills))
    if layout.forecast_at:
        x, y = layout.forecast_at
        words = wording.say("flut.would_fill", bucket=forecast.source, n=len(forecast.filled))
        stamps.append((x, y, run(words, palette.STRONG)))
    return stamps


def _draw_wide(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    settings = view.position.settings
    size = cell_size(page, settings, page.width - _PANEL_COLUMNS - 1, page.height)
    if settings.players >= _CROWD and size.width >= _WIDE_BUCKET:
        size = size._replace(width=size.width - 2)  # pays for a crowd's scores on a slow line
    width = board_width(settings, size)
    spare_columns = page.width - width - _PANEL_COLUMNS
    spare_rows = page.height - 1 - settings.height * size.height
    gap = min(_WIDEST_GAP, (spare_columns + 1) // 2)
    left = (spare_columns - gap + 1) // 2
    top = spare_rows // 2
    grid = draw_buckets(page, left, top, view.position, size, view.marks, view.letters)

    x = left + width + gap
    panel_top = max(0, min(top, (page.height - _PANEL_ROWS) // 2))
    y = draw_score_panel(page, wording, x, panel_top, view.race)
    if view.chain and view.chain.filled > 1 and y + BANNER_ROWS < page.height:
        page.blit(x, y + 1, banner(page, wording, view.chain, PANEL_WIDTH))
        return BoardLayout(grid)
    _draw_banner_on_board(page, wording, grid, view.chain)
    forecast_at = None
    if y + 1 < page.height and not view.needs_notes:
        forecast_at = (x, y + 1)
        y += 2
    if view.talk:
        y = _draw_rival(page, wording, x, y, view.talk)
    for note in view.notes:
        y = page.paragraph_within(x, y + 1, note.text, PANEL_WIDTH, note.style, page.height)
    return BoardLayout(grid, forecast_at, below_notes=(x, y))


def _draw_rival(page: Page, wording: Wording, x: int, y: int, talk: Talk) -> int:
    """Its face, and its words beside it. Returns the row after them."""
    face = picture(page.kind, f"rivals.rival_{talk.rival}", _FACE_WIDTH, page.height - y)
    if face:
        page.blit(x, y, face)
        beside = _FACE_WIDTH + 2
        page.paragraph(x + beside, y, talk.words(wording), PANEL_WIDTH - beside, palette.STRONG)
    return y + len(face)


def _draw_narrow(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    settings = view.position.settings
    height = page.height
    if view.needs_notes:
        height -= _ROWS_FOR_NOTES_BELOW
    fewest_rows = strip_rows(view.race)
    size = cell_size(page, settings, page.width, height - fewest_rows)
    board_rows = 1 + settings.height * size.height
    top = draw_score_strip(page, wording, view.race, max(fewest_rows, height - board_rows))
    top += max(0, (height - board_rows - top + 1) // 2)
    left = page.centred(board_width(settings, size))
    grid = draw_buckets(page, left, top, view.position, size, view.marks, view.letters)
    page.pinned_rows = grid.top  # the scores and the column letters
    if view.needs_notes:
        _draw_notes_below(page, view.notes)
    _draw_banner_on_board(page, wording, grid, view.chain)
    return BoardLayout(grid)


def _draw_notes_below(page: Page, notes: Sequence[Message]) -> None:
    """After a blank row, if one can be spared."""
    block = page.scratch()
    for note in notes:
        block.paragraph(page.left, len(block.rows), note.text, page.span, note.style)
    top = len(page.rows)
    if top + len(block.rows) < page.height:
        top += 1
    page.blit(0, top, block.rows)


def _draw_banner_on_board(page: Page, wording: Wording, grid: Grid, chain: Chain | None) -> None:
    """It hides the flood, so it waits for the end of a big one."""
    if chain and chain.is_big and chain.has_ended and grid.height > BANNER_ROWS:
        width = grid.left + grid.width if page.wide else page.width
        rows = [*banner(page, wording, chain, width), run(" " * width, palette.TEXT)]
        page.blit(0, grid.top + (grid.height - len(rows)) // 2, rows)


def _draw_scrolling(page: Page, wording: Wording, view: BoardView) -> BoardLayout:
    size = cell_size(page, view.position.settings, page.width, page.height)
    grid = draw_buckets(page, 0, 0, view.position, size, view.marks)
    one, two, full = legend(grid.look)
    y = page.paragraph(0, grid.bottom, wording.say("flut.legend", one=one, two=two, full=full), page.width)
    y = draw_score_lines(page, wording, y + 1, view.race)
    if view.needs_notes:
        y += 1
    if view.talk and view.talk.occasion:
        y = page.paragraph(0, y, view.talk.quoted(wording), page.width)
    for note in view.notes:
        y = page.paragraph(0, y, note.text, page.width)
    return BoardLayout(grid)
