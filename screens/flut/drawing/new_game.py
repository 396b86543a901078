"""Draws what stands round the form for a new game: what to expect, and the start or a sample flood."""

from msgspec.structs import replace

from engine.fields import Field
from engine.flut.clock import Clock
from engine.flut.game import Pace
from engine.flut.pace import expected_turns
from engine.flut.rules import FULL, Position, Settings
from screens.flut.drawing.buckets import SMALLEST_PAIL, cell_size, draw_buckets
from screens.flut.drawing.shapes import CellSize
from screens.flut.drawing.signs import Mark
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

FORM_WIDTH = 42
_SAMPLE_LEFT = 48
_SAMPLE_TOP = 3
_SAMPLE_WIDTH = 28
_SAMPLE_COLUMNS, _SAMPLE_ROWS = 4, 3
_SAMPLE_SOURCE = Field(0, 1)
_SAMPLE_MARKS = {_SAMPLE_SOURCE: Mark.POURED}


def draw_forecast(
    page: Page, wording: Wording, form_bottom: int, first: Position, pace: Pace, clock: Clock | None
) -> None:
    """`first` is the board that the game would start from."""
    width = FORM_WIDTH if page.wide else page.span
    length = expected_length(wording, first, pace, clock)
    y = page.paragraph(page.left, form_bottom + 1, length, width, palette.NOTICE)
    if first.is_empty and pace == "turns" and first.settings.mirroring_draws:
        y = page.paragraph(page.left, y, wording.say("new.mirror_draw"), width, palette.BAD)
    if page.wide:
        draw_sample(page, wording, first, page.height)
    elif not page.scrolling and y + _fewest_rows(first) <= page.height:
        _draw_small_sample(page, wording, y, first)
        return
    if not first.is_empty:
        page.paragraph(page.left, y, wording.say("new.part_filled"), width)


def expected_length(wording: Wording, first: Position, pace: Pace, clock: Clock | None) -> str:
    turns = expected_turns(first)
    if not clock:
        return wording.say(f"new.length_{pace}", n=turns)
    seconds_each = clock.minutes * 60 + turns * clock.increment
    return wording.say("live.length", n=round(seconds_each * first.settings.players / 60))


def draw_sample(page: Page, wording: Wording, first: Position, bottom: int) -> None:
    x = page.left + _SAMPLE_LEFT
    if first.is_empty:
        page.heading(x, 1, wording.say("new.sample"), _SAMPLE_WIDTH)
        draw_buckets(page, x, _SAMPLE_TOP, _sample_flood(first.settings), CellSize(6, 3), _SAMPLE_MARKS)
    else:
        page.heading(x, 1, wording.say("new.start"), _SAMPLE_WIDTH)
        size = cell_size(page, first.settings, _SAMPLE_WIDTH, bottom - _SAMPLE_TOP)
        draw_buckets(page, x, _SAMPLE_TOP, first, size)


def _draw_small_sample(page: Page, wording: Wording, top: int, first: Position) -> None:
    """Below the form, with its caption beside it."""
    if first.is_empty:
        position, marks, caption = _sample_flood(first.settings), _SAMPLE_MARKS, "new.sample"
    else:
        position, marks, caption = first, {}, "new.part_filled"
    size = cell_size(page, position.settings, page.span // 2, page.height - top)
    grid = draw_buckets(page, page.left, top, position, size, marks)
    x = grid.left + grid.width + 2
    page.paragraph(x, grid.top, wording.say(caption), page.left + page.span - x, palette.LABEL)


def _fewest_rows(first: Position) -> int:
    """For the column letters and the buckets. The sample explains nothing unless they look like pails."""
    if first.is_empty:
        return 1 + _SAMPLE_ROWS * SMALLEST_PAIL.height
    return 1 + first.settings.height


def _sample_flood(settings: Settings) -> Position:
    """A flood at the edge shows what the direction and the borders do."""
    position = Position.empty(replace(settings, width=_SAMPLE_COLUMNS, height=_SAMPLE_ROWS))
    for _ in range(FULL):
        position = position.pour(1, _SAMPLE_SOURCE)
    return position
