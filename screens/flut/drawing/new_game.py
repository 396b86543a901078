"""Draws what stands round the form for a new game: what to expect, and the start or a sample flood."""

from msgspec.structs import replace

from engine.fields import Field
from engine.flut.game import Pace
from engine.flut.pace import expected_turns
from engine.flut.rules import FULL, Position, Settings
from screens.flut.drawing.buckets import cell_size, draw_buckets
from screens.flut.drawing.shapes import CellSize
from screens.flut.drawing.signs import Mark
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

FORM_WIDTH = 42
_SAMPLE_LEFT = 48
_SAMPLE_TOP = 3
_SAMPLE_WIDTH = 28


def draw_forecast(page: Page, wording: Wording, form_bottom: int, first: Position, pace: Pace) -> None:
    """`first` is the board that the game would start from."""
    width = FORM_WIDTH if page.wide else page.span
    length = wording.say(f"new.length_{pace}", n=expected_turns(first))
    y = page.paragraph(page.left, form_bottom + 1, length, width, palette.NOTICE)
    if not first.is_empty:
        page.paragraph(page.left, y, wording.say("new.part_filled"), width)
    elif pace == "turns" and first.settings.mirroring_draws:
        page.paragraph(page.left, y, wording.say("new.mirror_draw"), width, palette.BAD)
    if page.wide:
        draw_sample(page, wording, first)


def draw_sample(page: Page, wording: Wording, first: Position) -> None:
    x = page.left + _SAMPLE_LEFT
    if first.is_empty:
        page.heading(x, 1, wording.say("new.sample"), _SAMPLE_WIDTH)
        _draw_flood(page, x, first.settings)
    else:
        page.heading(x, 1, wording.say("new.start"), _SAMPLE_WIDTH)
        size = cell_size(page, first.settings, _SAMPLE_WIDTH, page.height - _SAMPLE_TOP)
        draw_buckets(page, x, _SAMPLE_TOP, first, size)


def _draw_flood(page: Page, x: int, settings: Settings) -> None:
    """A flood at the edge shows what the direction and the borders do."""
    position = Position.empty(replace(settings, width=4, height=3))
    source = Field(0, 1)
    for _ in range(FULL):
        position = position.pour(1, source)
    draw_buckets(page, x, _SAMPLE_TOP, position, CellSize(6, 3), marks={source: Mark.POURED})
