"""The list of tournaments: the caller's own, those to enter or to follow, and the winners of old."""

from datetime import datetime

from engine.club.tournament import Summary, TournamentIndex
from engine.club.tournament_entry import check_open
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.tournaments import draw_empty_list, draw_list_head, summary_columns
from screens.flut.tournaments.new import NewTournament
from screens.flut.tournaments.opening import open_tournament
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Action

_SECTIONS = ("yours", "open", "running", "finished")


class AllTournaments(ListScreen[Summary]):
    name = "tournaments"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._index = TournamentIndex()

    def read(self) -> None:
        self._index = self.store.tournaments.index()

    async def loaded(self) -> None:
        self.service.referee.look_at_tournaments()
        listed = [summary for summary in self._index.summaries if summary.state != "cancelled"]
        self.items = sorted(listed, key=lambda one: (_SECTIONS.index(self._section_of(one)), -one.id))

    def watched(self) -> list[Topic]:
        return [topics.TOURNAMENTS]

    def alarm(self) -> datetime | None:
        starts = [summary.starts for summary in self._index.unfinished]
        return min((moment for moment in starts if moment > self.service.now()), default=None)

    def actions(self) -> list[Action]:
        return [Action("n", "open_tournament", self._open_one), *super().actions()]

    def status(self) -> Message:
        return super().status() or Message(self.say("cup.none_yet"), palette.NOTICE)

    def draw(self, page: Page) -> None:
        if self.items:
            top = draw_list_head(page, self.wording)
            self.draw_list(page, page.left, top, page.span, page.height - top)
        else:
            draw_empty_list(page, self.wording)

    def section(self, item: Summary) -> str:
        return self.say(f"cup.{self._section_of(item)}")

    def columns(self, item: Summary, width: int) -> list[Column]:
        return summary_columns(self.wording, item, width)

    async def pick(self, item: Summary) -> None:
        await open_tournament(self, item.id)

    def _section_of(self, summary: Summary) -> str:
        return "yours" if self.call.user.id in summary.callers else summary.state

    async def _open_one(self) -> None:
        check_open(self._index, self.call.user.id, self.service.now())  # before they have thought of a title
        form = NewTournament(self.call)
        await self.open(form)
        if form.created is not None:
            await open_tournament(self, form.created)
