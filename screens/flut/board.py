"""What all screens with a Flut board share: the position on show, the cursor and the flood."""

import time
from collections.abc import Sequence
from functools import partial

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.flut.rules import FULL, Position
from screens.flut.drawing.board import (
    Aim,
    BoardLayout,
    BoardView,
    Forecast,
    aim_stamps,
    draw_board,
    key_bar_rows,
)
from screens.flut.drawing.buckets import Grid, Marks
from screens.flut.drawing.chain import Chain
from screens.flut.drawing.scores import Race, Score, Sitter
from screens.flut.drawing.signs import Mark
from screens.flut.drawing.sprites import seat_style
from screens.flut.ladder_talk import Talk
from screens.flut.marks import filled_between
from screens.session.call import Call
from screens.terminal.canvas import Stamp
from screens.ui.animation import pause
from screens.ui.frame import Message
from screens.ui.page import Page, Zone
from screens.ui.pointing import PointingScreen

_WAVE_SECONDS = 0.25
_LONGEST_FLOOD = 5.0  # seconds
_WAVES_FOR_A_BIG_CHAIN = 5  # how long its end stays on show


def middle_of(position: Position) -> Field:
    return Field((position.settings.width - 1) // 2, (position.settings.height - 1) // 2)


def first_aim(position: Position, seat: int) -> Field:
    """Where the cursor starts: on the legal pour that is nearest to the middle, if there is one."""
    middle = middle_of(position)

    def steps_away(field: Field) -> int:
        return abs(field.x - middle.x) + abs(field.y - middle.y)

    return min(position.legal_pours(seat), key=steps_away, default=middle)


class BoardScreen(PointingScreen):
    prompt_label = "bucket"
    typed_characters = "abcdefghijklmnop0123456789"
    needs_notes = False  # whether its notes are shown even on a screen too narrow for a panel

    def __init__(self, call: Call, position: Position, seats: Sequence[Seat]) -> None:
        super().__init__(call)
        self.position = position  # the one on show
        self.seats = seats
        self.marks: Marks = {}
        self._chain: Chain | None = None  # while a flood is on show
        self.cursor = middle_of(position)
        self._has_aimed = False  # until then a preview would hide the board that the caller came to see

    # What a board screen may supply.

    def seat_note(self, seat: int) -> Message:
        """What stands under a seat's name."""
        return Message("")

    def sitter(self, seat: int) -> Sitter:
        return Sitter()

    def awaited(self) -> list[int]:
        return []

    def notes(self) -> list[Message]:
        """Paragraphs for the panel, the most important first."""
        return []

    def talk(self) -> Talk | None:
        """A rival of the ladder that sits at the board."""
        return None

    def forecast(self) -> Forecast | None:
        """The flood that the pour being aimed would set off, if any."""
        return None

    def shows_preview(self) -> bool:
        """Whether the buckets that a pour would reach are marked as well as counted."""
        preferred = self.call.preferences.preview
        if preferred is None:
            return self.call.display.kind.is_modern  # its line is likely to be fast
        return preferred

    def shows_letters(self) -> bool:
        return self.call.preferences.seat_letters

    def draw_extras(self, page: Page, layout: BoardLayout) -> None:
        """Anything more, on the board or beside it."""

    # What they share.

    def key_rows(self) -> int:
        return key_bar_rows(self.call.display.width, self.call.display.rows, self.position)

    def draw(self, page: Page) -> None:
        layout = draw_board(page, self.wording, self._board_view())
        grid = layout.grid
        on_click = partial(self._click_on, grid)
        page.zones.append(Zone(grid.left, grid.top, grid.width, grid.height, on_click, grid.look.size))
        _, page.focus_row = grid.corner_of(self.cursor)
        self.draw_extras(page, layout)
        page.overlay = partial(self._overlay, layout)

    def aim_at(self, field: Field) -> None:
        self.cursor = field
        self._has_aimed = True

    def move_cursor(self, dx: int, dy: int) -> None:
        settings = self.position.settings
        self.aim_at(Field((self.cursor.x + dx) % settings.width, (self.cursor.y + dy) % settings.height))

    def forecast_for(self, seat: int) -> Forecast | None:
        """The flood that this seat would set off where the caller is aiming."""
        if self.question:
            return None
        try:
            field = self._field_aimed_at()
            if self.position[field] != (seat, FULL - 1):  # spares most keys a trial pour
                return None
            after = self.position.pour(seat, field)
        except (Refused, ValueError):  # what is typed so far names no bucket
            return None
        filled = filled_between(self.position, after)
        return Forecast(seat, field, filled, after.changed_since(self.position) - filled)

    async def switch_preview(self) -> None:
        self._has_aimed = True
        await self.call.prefer(preview=not self.shows_preview())
        self.tell("flut.preview_on" if self.shows_preview() else "flut.preview_off")

    async def submit(self, text: str) -> None:
        try:
            field = Field.parse(text.replace(" ", ""))
        except ValueError:
            raise Refused("not_a_bucket") from None
        self.position[field]  # refuses a bucket that is off the board
        self.aim_at(field)
        await self.click(field)

    async def flood(self, seat: int, field: Field, animated: bool = True) -> bool:
        """Shows a pour wave by wave. Returns whether a pour that follows should be animated too."""
        before = self.position
        waves = before.waves(seat, field)
        outcome = waves[-1]
        if self.call.display.scrolling or not self.call.preferences.animation:
            animated = False
        if self.question:  # waves would cover it, and take its answer for a key that skips them
            animated = False
        try:
            if animated and len(waves) > 1:
                animated = await self._play_waves(seat, before, waves)
                self.message = None
        finally:
            self._chain = None
            self.position = outcome
            self.marks = {field: Mark.POURED}
        return animated

    async def _play_waves(self, seat: int, before: Position, waves: Sequence[Position]) -> bool:
        """False if a key has cut it short, or if it has taken too long."""
        outcome = waves[-1]
        if outcome.score(seat) == waves[-2].score(seat):  # the last wave only splashes
            waves = waves[:-1]
        deadline = time.monotonic() + _LONGEST_FLOOD
        for wave in waves:
            if time.monotonic() > deadline:  # a slow line goes straight to the end
                break
            self._show_wave(seat, before, wave)
            if not await pause(self, _WAVE_SECONDS):
                return False
        chain = Chain(seat, outcome.score(seat) - before.score(seat), has_ended=True)
        if not chain.is_big:
            return time.monotonic() <= deadline
        self._chain = chain
        self.position = outcome
        self.marks = {}
        self.tell("flut.big_flood", seat_style(seat), n=chain.filled)
        if not await pause(self, _WAVES_FOR_A_BIG_CHAIN * _WAVE_SECONDS):
            return False
        return time.monotonic() <= deadline

    def _show_wave(self, seat: int, before: Position, wave: Position) -> None:
        filled = wave.score(seat) - before.score(seat)
        self._chain = Chain(seat, filled, has_ended=False)
        self.marks = dict.fromkeys(filled_between(self.position, wave), Mark.FOAMING)
        self.position = wave
        self.tell("flut.flooding", n=filled)

    def _field_aimed_at(self) -> Field:
        if self.typed or self.call.display.scrolling:
            return Field.parse(self.typed)
        return self.cursor

    def _board_view(self) -> BoardView:
        scores = [self._score(number, seat) for number, seat in enumerate(self.seats, 1)]
        return BoardView(
            self.position,
            self.marks,
            self.shows_letters(),
            Race(scores, self.position.winning_score()),
            self._chain,
            self.notes(),
            self.needs_notes,
            self.talk(),
        )

    def _score(self, number: int, seat: Seat) -> Score:
        return Score(
            number,
            seat,
            self.position.score(number),
            self.seat_note(number),
            is_awaited=number in self.awaited(),
            has_left=number in self.position.gone,
            sitter=self.sitter(number),
        )

    def _overlay(self, layout: BoardLayout) -> list[Stamp]:
        if self._chain:  # nothing is aimed while a flood runs
            return []
        cursor = self.cursor if self.shows_cursor() else None
        is_aiming = self._has_aimed or bool(self.typed)
        aim = Aim(cursor, self.forecast(), previewed=is_aiming and self.shows_preview())
        return aim_stamps(self.wording, layout, aim)

    async def _click_on(self, grid: Grid, across: int, down: int) -> None:
        self._has_aimed = True
        await self.click_or_aim(grid.field_at(across, down))
