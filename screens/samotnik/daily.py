"""The puzzle of the day, and the table of those who have solved it."""

from collections.abc import Iterator
from datetime import date

from engine.club import solitaire
from engine.club.solitaire import Solve
from engine.samotnik.board import Board
from engine.store import topics
from engine.store.topics import Topic
from screens.samotnik.drawing.solvers import solver_blocks, streak_block
from screens.samotnik.play import Samotnik
from screens.session.call import Call
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.pager import Pager
from screens.ui.screen import Action


class DailyPuzzle(Samotnik):
    """Stays on the day on which it was opened, so that midnight takes nobody's board away."""

    name = "daily"
    solved_advice = "samotnik.see_solvers"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._day = self.store.schedule.day(self.service.now())

    def first_board(self) -> Board:
        return self.store.boards.daily(self._day)

    def title(self) -> str:
        return self.say("title.daily", day=self._day)

    def actions(self) -> list[Action]:
        return [Action("s", "solvers", self._show_solvers), *self.board_actions()]

    def further_notes(self) -> list[Message]:
        streak = self.say("samotnik.streak", n=solitaire.streak(self.call.user, self._day))
        return [Message(streak), *super().further_notes()]

    async def _show_solvers(self) -> None:
        await self.open(DailySolvers(self.call, self._day))


class DailySolvers(Pager):
    name = "solvers"
    gap = 0

    def __init__(self, call: Call, day: date) -> None:
        super().__init__(call)
        self._day = day
        self._solves: tuple[Solve, ...] = ()

    def read(self) -> None:
        self._solves = self.store.solitaire.daily(self._day)

    def watched(self) -> list[Topic]:
        return [topics.daily_solvers(self._day)]

    def blocks(self, page: Page) -> Iterator[Page]:
        streak = solitaire.streak(self.call.user, self._day)
        yield streak_block(page, self.wording, self._day, streak)
        yield from solver_blocks(page, self.wording, self._solves, self.call.user.id)
