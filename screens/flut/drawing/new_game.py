"""Draws what stands round the form for a new game: how long the game will take, and a sample flood."""

from msgspec.structs import replace

from engine.fields import Field
from engine.flut.game import Pace
from engine.flut.pace import expected_turns
from engine.flut.rules import FULL, Position, Settings
from screens.flut.drawing.buckets import draw_buckets
from screens.flut.drawing.shapes import CellSize
from screens.flut.drawing.signs import Mark
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

FORM_WIDTH = 42
_SAMPLE_LEFT = 48
_SAMPLE_WIDTH = 28


def draw_forecast(page: Page, wording: Wording, form_bottom: int, settings: Settings, pace: Pace) -> None:
    length = wording.say(f"new.length_{pace}", n=expected_turns(settings))
    width = FORM_WIDTH if page.wide else page.span
    page.paragraph(page.left, form_bottom + 1, length, width, palette.NOTICE)
    if page.wide:
        draw_sample(page, wording, settings)


def draw_sample(page: Page, wording: Wording, settings: Settings) -> None:
    """A flood at the edge shows what the direction and the borders do."""
    position = Position.empty(replace(settings, width=4, height=3))
    source = Field(0, 1)
    for _ in range(FULL):
        position = position.pour(1, source)
    x = page.left + _SAMPLE_LEFT
    page.heading(x, 1, wording.say("new.sample"), _SAMPLE_WIDTH)
    draw_buckets(page, x, 3, position, CellSize(6, 3), marks={source: Mark.POURED})
