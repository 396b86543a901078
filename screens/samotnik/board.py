"""The layout that playing and editing share: the large board on the left, the other square on the right."""

from collections.abc import Collection

from engine.fields import Field
from engine.samotnik.puzzle import SIDE
from screens.call import Call
from screens.frame import Message
from screens.page import Page, Zone
from screens.pointing import PointingScreen
from screens.samotnik.pawns import LABEL_WIDTH, Contents, draw_labels, draw_pawns, largest_shapes

_PANEL, _NARROW_PANEL = 27, 14


class TwoSquares(PointingScreen):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.cursor = Field(SIDE // 2, SIDE // 2)

    def reachable(self) -> Collection[Field]:
        raise NotImplementedError

    def draw_squares(
        self, page: Page, large: Contents, small: Contents, heading: str, notes: list[Message]
    ) -> None:
        panel = _PANEL if page.width > 60 else _NARROW_PANEL
        shapes = largest_shapes(page, page.width - panel - LABEL_WIDTH - 1, page.height - 1)
        width, height = LABEL_WIDTH + shapes.width, shapes.tops[-1]
        gap = max(1, min(6, (page.width - width - panel) // 2))
        x = page.centred(width + gap + panel) + LABEL_WIDTH
        y = 1 + (0 if page.scrolling else max(0, page.height - 1 - height) // 2)
        draw_labels(page, x, y, shapes)
        draw_pawns(page, x, y, shapes, large, None if page.scrolling else self.cursor)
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
            block = Page(page.kind, panel, 0)
            if y + block.paragraph(0, 0, note.text or " ", panel, note.style) <= max(page.height, 18):
                page.blit(x, y, block.rows)
                y += len(block.rows)

    def move_cursor(self, dx: int, dy: int) -> None:
        """To the next field in line; where the line has none, to the nearest one on that side."""

        def distance(field: Field) -> tuple[int, int]:
            across, down = field.x - self.cursor.x, field.y - self.cursor.y
            return abs(across * dy + down * dx), across * dx + down * dy

        ahead = [field for field in self.reachable() if distance(field)[1] > 0]
        self.cursor = min(sorted(ahead), key=distance, default=self.cursor)
