"""What all screens with a Flut board share: its layout, the cursor, the scores and the flood."""

from collections.abc import Mapping, Sequence
from functools import partial

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.flut.rules import Position, Settings, seat_letter
from screens import palette
from screens.call import Call
from screens.flut import describe
from screens.flut.buckets import (
    LAST,
    CellSize,
    cell_size,
    draw_buckets,
    label_width,
    legend,
    seat_chip,
    seat_style,
)
from screens.frame import Message
from screens.page import WIDE, Page, Zone
from screens.pointing import PointingScreen

PANEL = 24
_WAVE_SECONDS = 0.25
_LONGEST_FLOOD = 5.0


class BoardScreen(PointingScreen):
    prompt_label = "bucket"
    typed_characters = "abcdefghijklmnop0123456789"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.position = Position.empty(Settings(3, 3, "n", True, 2))  # the one on show
        self.seats: Sequence[Seat] = ()
        self.marks: Mapping[Field, str] = {}

    def seat_note(self, seat: int) -> Message:
        """What stands under a seat's name."""
        return Message("")

    def awaited(self) -> list[int]:
        return []

    def notes(self) -> list[Message]:
        """Paragraphs for the panel, the most important first."""
        return []

    def shows_cursor(self) -> bool:
        return True

    def shown_marks(self) -> Mapping[Field, str]:
        return self.marks

    def start_with(self, position: Position, seats: Sequence[Seat]) -> None:
        self.position, self.seats = position, seats
        self.cursor = Field((position.settings.width - 1) // 2, (position.settings.height - 1) // 2)

    def key_rows(self) -> int:
        display = self.call.display
        return 1 if display.width >= WIDE or self.position.settings.height + 8 > display.rows else 2

    def draw(self, page: Page) -> None:
        settings = self.position.settings
        if page.wide:
            size = cell_size(page, settings, page.width - PANEL - 2, page.height)
            width = label_width(settings) + settings.width * size.width
            gap = min(6, (page.width - PANEL - width) // 2)
            x = (page.width - width - gap - PANEL) // 2
            top = max(0, (page.height - 1 - settings.height * size.height) // 2)
            self._draw_board(page, x, top, size)
            self._draw_panel(
                page, x + width + gap, max(len(self.seats) < 5, min(top, (page.height - 19) // 2))
            )
        elif page.scrolling:
            size = cell_size(page, settings, page.width, page.height)
            y = self._draw_board(page, 0, 0, size)
            one, two, full = legend(page, size)
            y = page.paragraph(0, y, self.say("flut.legend", one=one, two=two, full=full), page.width)
            for seat in settings.seats:
                name = describe.seat_name(self.voice, self.seats[seat - 1])
                line = f"{seat_letter(seat)} {name}: {self.position.score(seat)}  {self.seat_note(seat).text}"
                y = page.paragraph(0, y + (seat == 1), line, page.width)
            for note in self.notes():
                y = page.paragraph(0, y, note.text, page.width)
        else:
            top = self._draw_score_strip(page)
            size = cell_size(page, settings, page.width, page.height - top)
            width = label_width(settings) + settings.width * size.width
            spare = page.height - top - 1 - settings.height * size.height
            self._draw_board(page, page.centred(width), top + max(0, (spare + 1) // 2), size)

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
        """Show a pour wave by wave. False if it was skipped."""
        waves = self.position.waves(seat, field)
        animated = animated and self.call.preferences.animation and not self.call.display.scrolling
        self.marks = {field: LAST}
        if animated and len(waves) > 1:
            animated = await self.animate(
                [partial(setattr, self, "position", wave) for wave in waves[:-1]],
                _WAVE_SECONDS,
                _LONGEST_FLOOD,
            )
        self.position = waves[-1]
        return animated

    def _draw_board(self, page: Page, x: int, y: int, size: CellSize) -> int:
        settings = self.position.settings
        cursor = self.cursor if self.shows_cursor() and not page.scrolling else None
        page.focus_row = y + 1 + self.cursor.y * size.height

        async def click(across: int, down: int) -> None:
            await self.click(Field(across // size.width, down // size.height))

        page.zones.append(
            Zone(
                x + label_width(settings),
                y + 1,
                settings.width * size.width,
                settings.height * size.height,
                click,
            )
        )
        return draw_buckets(page, x, y, self.position, size, cursor, self.shown_marks())

    def _draw_panel(self, page: Page, x: int, y: int) -> None:
        width, awaited = PANEL - 1, self.awaited()
        y = page.heading(x, y, self.say("flut.full_buckets"), width)
        for seat in self.position.settings.seats:
            page.put(x, y, f" {seat_letter(seat)} ", seat_chip(seat))
            name = describe.seat_name(self.voice, self.seats[seat - 1], width - 7)
            page.put(x + 4, y, name, palette.STRONG if seat in awaited else palette.TEXT)
            page.right(x + width, y, str(self.position.score(seat)), seat_style(seat))
            note = self.seat_note(seat)
            page.fit(x + 4, y + 1, note.text, width - 4, note.style)
            y += 2
        for note in self.notes():
            block = Page(page.kind, width, 0)
            y += len(self.seats) < 5
            if y + block.paragraph(0, 0, note.text, width, note.style) <= max(page.height, 20):
                page.blit(x, y, block.rows)
                y += len(block.rows)

    def _draw_score_strip(self, page: Page) -> int:
        """Returns the number of rows that it takes."""
        across, awaited = 2 if len(self.seats) <= 4 else 3, self.awaited()
        pitch = min(page.width // across, 26)
        for index, seat in enumerate(self.position.settings.seats):
            x, y = page.centred(pitch * across) + index % across * pitch, index // across
            score = str(self.position.score(seat))
            page.put(
                x, y, ">" if seat in awaited else "x" if seat in self.position.gone else " ", palette.NOTICE
            )
            page.put(x + 1, y, seat_letter(seat), seat_chip(seat))
            page.put(x + 3, y, score, seat_style(seat))
            page.put(
                x + 4 + len(score),
                y,
                describe.seat_name(self.voice, self.seats[index], pitch - 4 - len(score)),
            )
        return (len(self.seats) + across - 1) // across
