"""A chain flood in three pictures, played by the real rules."""

from engine.fields import Field
from engine.flut.rules import Position, Settings
from screens.flut.drawing.buckets import CellSize, draw_buckets
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page


def draw_flood_example(wording: Wording, page: Page, top: int = 0, bucket_height: int = 2) -> None:
    before = Position.empty(Settings(3, 3, "n", True, 2))
    for seat, bucket in ((1, "b2"), (2, "c2")) * 2:
        before = before.pour(seat, Field.parse(bucket))
    roomy = page.span >= 48
    pitch = (page.span + 2) // 3 if roomy else 13
    size = CellSize(2 * bucket_height + 1, bucket_height) if page.wide else CellSize(3 + roomy, 1)
    for index, position in enumerate([before, *before.waves(1, Field.parse("b2"))[1:]]):
        x = page.left + index * pitch
        bottom = draw_buckets(page, x, top, position, size).bottom
        page.paragraph(x, bottom, wording.say(f"help.flood_{index + 1}"), pitch - 1 - roomy, palette.LABEL)
