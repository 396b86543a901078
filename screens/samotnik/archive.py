"""The list of past puzzles of the day."""

from datetime import date

from engine.club import archive
from engine.club.archive import PastDay
from engine.samotnik.board import Board
from screens.session.call import Call
from screens.ui import palette
from screens.ui.caller_table import head_block
from screens.ui.ending import bar_glyph
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page

_DAY_WIDTH, _WEEK_WIDTH, _SOLVERS_WIDTH = 17, 7, 18
_LOWEST_WITH_MARGINS = 18
_ROOMY = 60  # a list so wide tells how hard each day is, and how many solved it


class Archive(ListScreen[PastDay]):
    name = "archive"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.chosen: Board | None = None
        self._today = self.store.schedule.day(self.service.now())
        self._gauge_glyph = ""

    def read(self) -> None:
        days = archive.past_days(self._today)
        tables = self.store.solitaire.daily_tables(days)
        self.items = [archive.past_day(self.call.user, day, tables.get(day, ())) for day in days]

    def draw(self, page: Page) -> None:
        self._gauge_glyph = bar_glyph(page)
        solved = len([item for item in self.items if item.solved])
        lines = [
            Message(self.say("journey.days_solved", n=solved), palette.NOTICE),
            Message(self.say("journey.archive_is_practice")),
        ]
        if page.span >= _ROOMY:
            lines.append(Message(self.say("journey.archive_bars")))
        head = head_block(page, "pawn_pictures.sunrise", lines)
        margin = 1 if page.height >= _LOWEST_WITH_MARGINS and not page.scrolling else 0
        page.blit(0, margin, head.rows)
        top = len(head.rows) + 2 * margin
        self.draw_list(page, page.left, top, page.span, page.height - top)

    def section(self, item: PastDay) -> str:
        return f"{item.day:%Y-%m}"

    def columns(self, item: PastDay, width: int) -> list[Column]:
        day = Column(self._day_in_words(item.day), _DAY_WIDTH)
        own = Column(self._own_result(item), style=palette.GOOD)
        if width < _ROOMY:
            return [day, own]
        hardness = self._gauge_glyph * item.day.isoweekday()  # they grow from Monday to Sunday
        solvers = self.say("journey.solvers", n=item.solvers) if item.solvers else ""
        return [
            day,
            Column(hardness, _WEEK_WIDTH, palette.BAD),
            Column(solvers, _SOLVERS_WIDTH, palette.LABEL),
            own,
        ]

    async def pick(self, item: PastDay) -> None:
        self.chosen = archive.archived(await self.service.read(self.store.boards.daily, item.day))
        self.done = True

    def _day_in_words(self, day: date) -> str:
        return f"{day} {self.say('common.weekdays').split()[day.weekday()]}"

    def _own_result(self, item: PastDay) -> str:
        if item.fewest_moves:
            return self.say("common.moves", n=item.fewest_moves)
        return self.say("samotnik.solved_mark") if item.solved else ""
