"""A chain flood in three pictures, played by the real rules."""

from engine.fields import Field
from engine.flut.rules import Position, Settings
from screens.flut.drawing.buckets import draw_buckets
from screens.flut.drawing.shapes import CellSize
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_OPENING = ((1, "b2"), (2, "c2"), (1, "b2"), (2, "c2"))
_ROOMY = 48
_TIGHT_PITCH = 13
_WIDEST_BUCKET = 7  # leaves a gap between the pictures


def draw_flood_example(wording: Wording, page: Page, top: int = 0, bucket_height: int = 2) -> None:
    if page.span >= _ROOMY:
        pitch = (page.span + 2) // 3
        caption_width = pitch - 2
    else:
        pitch = _TIGHT_PITCH
        caption_width = pitch - 1
    size = _bucket_size(page, bucket_height)
    for index, position in enumerate(_pictures()):
        x = page.left + index * pitch
        grid = draw_buckets(page, x, top, position, size, letters=True)
        page.paragraph(x, grid.bottom, wording.say(f"help.flood_{index + 1}"), caption_width, palette.LABEL)


def _bucket_size(page: Page, height: int) -> CellSize:
    if page.wide:
        return CellSize(min(2 * height + 2, _WIDEST_BUCKET), height)
    rows = 1 if page.scrolling else 2
    if page.span >= _ROOMY:
        return CellSize(4, rows)
    return CellSize(3, rows)


def _pictures() -> list[Position]:
    before = Position.empty(Settings(3, 3, "n", borders=True, players=2))
    for seat, bucket in _OPENING:
        before = before.pour(seat, Field.parse(bucket))
    _just_filled, *floods = before.waves(1, Field.parse("b2"))
    return [before, *floods]
