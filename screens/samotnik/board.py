"""What playing, reviewing and editing share: a square of fields, with a cursor and the mouse to point."""

from collections.abc import Collection
from functools import partial

from engine.fields import Field
from engine.samotnik.puzzle import SIDE
from screens.samotnik.drawing.board import BoardView, Grid, cursor_stamps, draw_board
from screens.samotnik.drawing.pawns import Square
from screens.session.call import Call
from screens.terminal.canvas import Stamp
from screens.ui.page import Page, Zone
from screens.ui.pointing import PointingScreen

_MIDDLE = Field(SIDE // 2, SIDE // 2)


class BoardScreen(PointingScreen):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.cursor = _MIDDLE

    # What a board screen supplies.

    def view(self) -> BoardView:
        raise NotImplementedError

    def fields(self) -> Collection[Field]:
        """Those that are on the board."""
        raise NotImplementedError

    def reachable(self) -> Collection[Field]:
        """Those that the caller can point at."""
        return self.fields()

    # What they share.

    def draw(self, page: Page) -> None:
        view = self.view()
        grid = draw_board(page, view)
        on_click = partial(self._click_on, grid)
        page.zones.append(Zone(grid.left, grid.top, grid.shapes.width, grid.shapes.height, on_click))
        _, page.focus_row = grid.corner_of(self.cursor)
        if self.shows_cursor():
            page.overlay = partial(self._overlay, grid, view.square)

    def centre_cursor(self) -> None:
        def steps_from_middle(field: Field) -> int:
            return abs(field.x - _MIDDLE.x) + abs(field.y - _MIDDLE.y)

        self.cursor = min(sorted(self.fields()), key=steps_from_middle)

    def move_cursor(self, dx: int, dy: int) -> None:
        self.cursor = _next_field(self.reachable(), self.cursor, dx, dy)

    def _overlay(self, grid: Grid, square: Square) -> list[Stamp]:
        return cursor_stamps(grid, self.cursor, square.get(self.cursor))

    async def _click_on(self, grid: Grid, across: int, down: int) -> None:
        field = grid.shapes.field_at(across, down)
        if field in self.reachable():
            await self.click(field)


def _next_field(fields: Collection[Field], start: Field, dx: int, dy: int) -> Field:
    """The next in line; where the line has none, the nearest on that side."""
    neighbour = Field(start.x + dx, start.y + dy)
    if neighbour in fields:
        return neighbour

    def steps_ahead(field: Field) -> int:
        return (field.x - start.x) * dx + (field.y - start.y) * dy

    def steps_aside(field: Field) -> int:
        return abs((field.x - start.x) * dy + (field.y - start.y) * dx)

    ahead = [field for field in sorted(fields) if steps_ahead(field) > 0]
    return min(ahead, key=lambda field: (steps_aside(field), steps_ahead(field)), default=start)
