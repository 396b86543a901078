"""What all screens with a Flut board share: its layout, the cursor, the scores and the flood."""

from collections.abc import Sequence
from functools import partial

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.flut.rules import Position
from screens.flut.drawing.buckets import Grid, Mark, Marks, cell_size, draw_buckets, label_width, legend
from screens.flut.drawing.scores import PANEL, Score, draw_score_lines, draw_score_panel, draw_score_strip
from screens.session.call import Call
from screens.terminal.canvas import Stamp, run
from screens.text import describe
from screens.ui import palette
from screens.ui.animation import animate
from screens.ui.frame import Message
from screens.ui.page import WIDE, Page, Zone
from screens.ui.pointing import PointingScreen

Place = tuple[int, int]
_WAVE_SECONDS = 0.25
_LONGEST_FLOOD = 5.0


class BoardScreen(PointingScreen):
    prompt_label = "bucket"
    typed_characters = "abcdefghijklmnop0123456789"

    def __init__(self, call: Call, position: Position, seats: Sequence[Seat]) -> None:
        super().__init__(call)
        self.position = position  # the one on show
        self.seats = seats
        self.marks: Marks = {}
        self.cursor = Field((position.settings.width - 1) // 2, (position.settings.height - 1) // 2)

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
        return False

    def key_rows(self) -> int:
        display = self.call.display
        return 1 if display.width >= WIDE or self.position.settings.height + 8 > display.rows else 2

    def draw(self, page: Page) -> None:
        layout = self._draw_wide if page.wide else self._draw_plain if page.scrolling else self._draw_narrow
        grid, counter = layout(page)
        size, settings = grid.size, self.position.settings

        async def click(across: int, down: int) -> None:
            await self.click(Field(across // size.width, down // size.height))

        page.zones.append(
            Zone(grid.left, grid.top, settings.width * size.width, grid.bottom - grid.top, click)
        )
        page.focus_row = grid.top + self.cursor.y * size.height
        page.overlay = partial(self._overlay, grid, counter)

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
        self.marks = {field: Mark.POURED}
        if animated and len(waves) > 1:
            self.tell("flut.flooding", bucket=field)
            steps = [partial(setattr, self, "position", wave) for wave in waves[:-1]]
            animated = await animate(self, steps, _WAVE_SECONDS, _LONGEST_FLOOD)
            self.message = None
        self.position = waves[-1]
        return animated

    def _overlay(self, grid: Grid, counter: Place | None) -> list[Stamp]:
        stamps, flooded = [], self.would_flood()
        if counter and flooded is not None:
            stamps.append((*counter, run(self.say("flut.would_flood", n=len(flooded)), palette.TEXT)))
        marks = self.marks
        if flooded and self.shows_preview():
            marks = dict.fromkeys(marks, Mark.NONE) | dict.fromkeys(flooded, Mark.CHANGED)
            stamps += [grid.stamps(field, mark)[0] for field, mark in marks.items()]
        return (
            stamps + grid.stamps(self.cursor, marks.get(self.cursor, ""), True)
            if self.shows_cursor()
            else stamps
        )

    def _draw_wide(self, page: Page) -> tuple[Grid, Place | None]:
        settings = self.position.settings
        size = cell_size(page, settings, page.width - PANEL - 2, page.height)
        width = label_width(settings) + settings.width * size.width
        gap = min(6, (page.width - PANEL - width) // 2)
        x = (page.width - width - gap - PANEL) // 2
        top = max(0, (page.height - 1 - settings.height * size.height) // 2)
        grid = draw_buckets(page, x, top, self.position, size, self.marks)

        x, roomy = x + width + gap, len(self.seats) < 5
        y = page.heading(
            x, max(roomy, min(top, (page.height - 19) // 2)), self.say("flut.full_buckets"), PANEL - 1
        )
        y = draw_score_panel(page, x, y, self._scores())
        counter = None if self.would_flood() is None else (x, y + roomy)
        y += (1 + roomy) * bool(counter)
        for note in self.notes():
            y = page.paragraph_within(x, y + roomy, note.text, PANEL - 1, note.style, max(page.height, 20))
        return grid, counter

    def _draw_narrow(self, page: Page) -> tuple[Grid, None]:
        settings, top = self.position.settings, draw_score_strip(page, self._scores())
        size = cell_size(page, settings, page.width, page.height - top)
        x = page.centred(label_width(settings) + settings.width * size.width)
        top += max(0, (page.height - top - settings.height * size.height) // 2)
        return draw_buckets(page, x, top, self.position, size, self.marks), None

    def _draw_plain(self, page: Page) -> tuple[Grid, None]:
        size = cell_size(page, self.position.settings, page.width, page.height)
        grid = draw_buckets(page, 0, 0, self.position, size, self.marks)
        one, two, full = legend(page, size)
        y = page.paragraph(0, grid.bottom, self.say("flut.legend", one=one, two=two, full=full), page.width)
        y = draw_score_lines(page, y + 1, self._scores())
        for note in self.notes():
            y = page.paragraph(0, y, note.text, page.width)
        return grid, None

    def _scores(self) -> list[Score]:
        position, awaited = self.position, self.awaited()
        return [
            Score(
                number,
                partial(describe.seat_name, self.wording, seat),
                position.score(number),
                self.seat_note(number),
                ">" if number in awaited else "x" if number in position.gone else " ",
            )
            for number, seat in enumerate(self.seats, 1)
        ]
