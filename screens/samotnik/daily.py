"""The puzzle of the day, and the table of those who have solved it."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from engine.club import archive, solitaire
from engine.club.solitaire import Solve
from engine.samotnik.board import DAILY_KEY, Board
from engine.store import topics
from engine.store.topics import Topic
from screens.samotnik.archive import Archive
from screens.samotnik.play import Samotnik
from screens.samotnik.solved import Onward, Solved
from screens.samotnik.tables import solver_lines
from screens.session.call import Call
from screens.ui import palette
from screens.ui.caller_table import head_block, line_blocks
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.people_pager import PeoplePager
from screens.ui.screen import Action


class DailyPuzzle(Samotnik):
    """Stays on the day on which it was opened, so that midnight takes nobody's board away."""

    name = "daily"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._day = self.store.schedule.day(self.service.now())

    def first_board(self) -> Board:
        return self.store.boards.daily(self._day)

    async def run(self) -> None:
        """An ending that was lost on an earlier day comes before today's puzzle."""
        finish = self.call.user.unseen_finish
        day = archive.day_in(finish.board, DAILY_KEY) if finish else None
        if day and day != self._day:
            await self._show_earlier_ending(day)
        else:
            await super().run()

    async def _show_earlier_ending(self, day: date) -> None:
        board = await self.service.read(self.store.boards.daily, day)
        finish = solitaire.unseen_finish(self.call.user, board)
        if not finish:
            await super().run()
            return
        onward = Onward(Action("x", "daily", super().run), self.say("solved.today_waits"))
        ending = Solved(self.call, self.say("title.daily", day=day), board, finish, onward, others=())
        await ending.run()
        if ending.chosen:
            await ending.chosen.run()

    def title(self) -> str:
        return self.say("title.daily", day=self._day)

    def board_notes(self) -> list[Message]:
        notes = super().board_notes()
        if streak := solitaire.streak(self.call.user, self._day):
            notes.insert(0, Message(self.say("samotnik.streak", n=streak), palette.NOTICE))
        return notes

    def other_boards(self) -> list[Action]:
        return [Action("s", "solvers", self._show_solvers), Action("p", "past_days", self._choose_past_day)]

    async def onward(self) -> Onward:
        return Onward(Action("s", "solvers", self._show_solvers), self.say("solved.tomorrow"))

    async def change_to(self, board: Board) -> None:
        """Any other board has the ordinary screen, which takes this one's place."""
        await self.call.update_user(lambda user: replace(user, last_board=board.key))
        await self.open(Samotnik(self.call, board))
        self.done = True

    async def _choose_past_day(self) -> None:
        days = Archive(self.call)
        await self.open(days)
        if days.chosen:
            await self.change_to(days.chosen)

    async def _show_solvers(self) -> None:
        await self.open(DailySolvers(self.call, self.board, self._day))


class DailySolvers(PeoplePager):
    name = "solvers"
    gap = 0

    def __init__(self, call: Call, board: Board, day: date) -> None:
        super().__init__(call)
        self._board = board
        self._day = day
        self._solves: tuple[Solve, ...] = ()

    def read(self) -> None:
        self._solves = self.store.solitaire.daily(self._day)

    def watched(self) -> list[Topic]:
        return [topics.daily_solvers(self._day)]

    def blocks(self, page: Page) -> Iterator[Page]:
        yield head_block(page, "pawn_pictures.sunrise", self._summary(), str(self._day))
        if not self._solves:
            yield page.text_block(self.say("samotnik.no_solvers"))
        lines = solver_lines(self.wording, self._solves)
        yield from line_blocks(page, self.wording, lines, self.call.user.id)

    def _summary(self) -> list[Message]:
        user = self.call.user
        lines = [Message(self.say("samotnik.streak", n=solitaire.streak(user, self._day)), palette.NOTICE)]
        place = solitaire.place_in(self._solves, user.id)
        if place:
            out_of = self.say("solved.of", n=place, of=len(self._solves))
            lines.append(Message(f"{self.say('solved.place')} {out_of}", palette.STRONG))
        if self._board.par:
            lines.append(Message(self.say("samotnik.par", n=self._board.par)))
        return lines
