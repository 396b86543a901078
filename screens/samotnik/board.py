"""The layout that playing and editing share: the large board on the left, the other square on the right."""

from collections.abc import Collection
from functools import partial

from engine.fields import Field
from engine.samotnik.puzzle import SIDE
from screens.samotnik.drawing.pawns import (
    LABEL_WIDTH,
    Contents,
    Shapes,
    cursor_stamps,
    draw_labels,
    draw_pawns,
    largest_shapes,
)
from screens.session.call import Call
from screens.terminal.canvas import Stamp
from screens.ui.frame import Message
from screens.ui.page import Page, Zone
from screens.ui.pointing import PointingScreen

_PANEL, _NARROW_PANEL = 27, 14


class TwoSquares(PointingScreen):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.cursor = Field(SIDE // 2, SIDE // 2)

    def fields(self) -> Collection[Field]:
        raise NotImplementedError

    def reachable(self) -> Collection[Field]:
        return self.fields()

    def draw_squares(
        self, page: Page, large: Contents, small: Contents, heading: str, notes: list[Message]
    ) -> None:
        panel = _PANEL if page.width > 60 else _NARROW_PANEL
        shapes = largest_shapes(page, page.width - panel - LABEL_WIDTH - 1, page.height - 1)
        width, height = LABEL_WIDTH + shapes.width, shapes.tops[-1]
        gap = max(2, min(6, (page.width - width - panel) // 2))
        x = page.centred(width + gap + panel) + LABEL_WIDTH
        y = 1 + (0 if page.scrolling else max(0, page.height - 1 - height) // 2)
        draw_labels(page, x, y, shapes)
        draw_pawns(page, x, y, shapes, large)
        if self.shows_cursor():
            page.overlay = partial(self._overlay, x, y, shapes)
        page.focus_row = y + shapes.tops[self.cursor.y]

        async def click(across: int, down: int) -> None:
            if (field := shapes.field_at(across, down)) in self.reachable():
                await self.click(field)

        page.zones.append(Zone(x, y, shapes.width, height, click))
        x += shapes.width + gap
        y = page.heading(x, y - 1, heading, panel) + page.wide
        little = largest_shapes(page, panel, SIDE, playable=False)
        draw_pawns(page, x, y, little, small)
        y += SIDE + 1
        if page.scrolling:  # one thing a line reads better aloud
            x, panel = 0, page.width
        for note in notes:
            y = page.paragraph_within(x, y, note.text, panel, note.style, max(page.height, 18))

    def move_cursor(self, dx: int, dy: int) -> None:
        self.cursor = _next_field(self.reachable(), self.cursor, dx, dy)

    def _overlay(self, x: int, y: int, shapes: Shapes) -> list[Stamp]:
        return cursor_stamps(x, y, shapes, self.cursor, self.cursor in self.fields())


def middle_field(fields: Collection[Field]) -> Field:
    middle = SIDE // 2
    return min(sorted(fields), key=lambda field: abs(field.x - middle) + abs(field.y - middle))


def _next_field(fields: Collection[Field], start: Field, dx: int, dy: int) -> Field:
    """The next in line; where the line has none, the nearest on that side."""
    if (neighbour := Field(start.x + dx, start.y + dy)) in fields:
        return neighbour

    def distance(field: Field) -> tuple[int, int]:
        across, down = field.x - start.x, field.y - start.y
        return abs(across * dy + down * dx), across * dx + down * dy

    return min(sorted(field for field in fields if distance(field)[1] > 0), key=distance, default=start)
