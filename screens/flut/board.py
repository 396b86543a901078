"""What all screens with a Flut board share: the position on show, the cursor and the flood."""

from collections.abc import Sequence
from functools import partial

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.flut.rules import Position
from screens.flut.drawing.board import Aim, BoardLayout, BoardView, aim_stamps, draw_board, key_bar_rows
from screens.flut.drawing.buckets import Grid, Marks
from screens.flut.drawing.scores import Score
from screens.flut.drawing.sprites import Mark
from screens.session.call import Call
from screens.terminal.canvas import Stamp
from screens.ui.animation import animate
from screens.ui.frame import Message
from screens.ui.page import Page, Zone
from screens.ui.pointing import PointingScreen

_WAVE_SECONDS = 0.25
_LONGEST_FLOOD = 5.0  # seconds


class BoardScreen(PointingScreen):
    prompt_label = "bucket"
    typed_characters = "abcdefghijklmnop0123456789"
    needs_notes = False  # whether its notes are shown even on a screen too narrow for a panel

    def __init__(self, call: Call, position: Position, seats: Sequence[Seat]) -> None:
        super().__init__(call)
        self.position = position  # the one on show
        self.seats = seats
        self.marks: Marks = {}
        self.cursor = Field((position.settings.width - 1) // 2, (position.settings.height - 1) // 2)

    # What a board screen may supply.

    def seat_note(self, seat: int) -> Message:
        """What stands under a seat's name."""
        return Message("")

    def awaited(self) -> list[int]:
        return []

    def notes(self) -> list[Message]:
        """Paragraphs for the panel, the most important first."""
        return []

    def would_flood(self) -> frozenset[Field] | None:
        """What a pour at the cursor would reach; None where there is no pouring."""
        return None

    def shows_preview(self) -> bool:
        """Whether the buckets that a pour would reach are marked as well as counted."""
        return False

    # What they share.

    def key_rows(self) -> int:
        return key_bar_rows(self.call.display.width, self.call.display.rows, self.position)

    def draw(self, page: Page) -> None:
        layout = draw_board(page, self.wording, self._board_view())
        grid = layout.grid
        page.zones.append(Zone(grid.left, grid.top, grid.width, grid.height, partial(self._click_on, grid)))
        _, page.focus_row = grid.corner_of(self.cursor)
        page.overlay = partial(self._overlay, layout)

    def move_cursor(self, dx: int, dy: int) -> None:
        settings = self.position.settings
        self.cursor = Field((self.cursor.x + dx) % settings.width, (self.cursor.y + dy) % settings.height)

    async def submit(self, text: str) -> None:
        try:
            field = Field.parse(text.replace(" ", ""))
        except ValueError:
            raise Refused("not_a_bucket") from None
        self.position[field]  # refuses a bucket that is off the board
        await self.click(field)

    async def flood(self, seat: int, field: Field, animated: bool = True) -> bool:
        """Shows a pour wave by wave. Returns whether a pour that follows should be animated too."""
        *earlier_waves, outcome = self.position.waves(seat, field)
        self.marks = {field: Mark.POURED}
        if self.call.display.scrolling or not self.call.preferences.animation:
            animated = False
        if animated and earlier_waves:
            self.tell("flut.flooding", bucket=field)
            steps = [partial(self._show_wave, wave) for wave in earlier_waves]
            animated = await animate(self, steps, _WAVE_SECONDS, _LONGEST_FLOOD)
            self.message = None
        self.position = outcome
        return animated

    def _show_wave(self, wave: Position) -> None:
        self.position = wave

    def _board_view(self) -> BoardView:
        return BoardView(
            self.position,
            self.marks,
            [self._score(number, seat) for number, seat in enumerate(self.seats, 1)],
            self.notes(),
            counts_floods=self.would_flood() is not None,
            needs_notes=self.needs_notes,
        )

    def _score(self, number: int, seat: Seat) -> Score:
        return Score(
            number,
            seat,
            self.position.score(number),
            self.seat_note(number),
            is_awaited=number in self.awaited(),
            has_left=number in self.position.gone,
        )

    def _overlay(self, layout: BoardLayout) -> list[Stamp]:
        cursor = self.cursor if self.shows_cursor() else None
        aim = Aim(cursor, self.would_flood(), self.shows_preview())
        return aim_stamps(self.wording, layout, self.marks, aim)

    async def _click_on(self, grid: Grid, across: int, down: int) -> None:
        await self.click(grid.field_at(across, down))
