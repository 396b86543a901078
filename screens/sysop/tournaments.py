"""The tournaments, to open one, to enter callers, and to start or cancel one."""

from collections.abc import Hashable, Sequence

from engine.club.tournament import Summary
from engine.club.tournament_entry import LONGEST_TITLE
from engine.store import topics
from engine.store.topics import Topic
from screens.sysop.base import ROOMY, SysopList
from screens.text.tournaments import title_of
from screens.ui import palette
from screens.ui.dialogs import ask_text, choose, confirm
from screens.ui.listing import Column
from screens.ui.name_field import ask_caller
from screens.ui.places import TournamentPlace
from screens.ui.screen import Action

_STATES = ("open", "running", "finished")
_SIZE_WIDTH, _DATE_WIDTH = 10, 10


class TournamentList(SysopList[Summary]):
    subject = "tournaments"

    def find_items(self) -> Sequence[Summary]:
        listed = [summary for summary in self.store.tournaments.index().summaries if summary.state in _STATES]
        return sorted(listed, key=lambda summary: (_STATES.index(summary.state), -summary.id))

    def identity(self, item: Summary) -> Hashable:
        return item.id

    def watched(self) -> list[Topic]:
        return [topics.TOURNAMENTS]

    def actions(self) -> list[Action]:
        return [Action("n", "open_tournament", self._open_one), *super().actions()]

    def section(self, item: Summary) -> str:
        return self.say(f"cup.{item.state}")

    def columns(self, item: Summary, width: int) -> list[Column]:
        columns = [
            Column(title_of(self.wording, item), style=palette.STRONG),
            Column(self.say("cup.players", n=item.size), _SIZE_WIDTH, palette.LABEL),
        ]
        if width >= ROOMY:
            columns.append(Column(self.wording.date(item.ended or item.starts), _DATE_WIDTH, palette.LABEL))
        return columns

    async def pick(self, item: Summary) -> None:
        title = title_of(self.wording, item)
        keys = [("c", "call_off"), ("v", "view"), ("q", "cancel")]
        if item.state == "open":
            keys = [("e", "enter_caller"), ("s", "start_it"), *keys]
        match await choose(self, self.say("sysop.what_about", title=title), *keys):
            case "e":
                await self._enter_a_caller(item)
            case "s" if await confirm(self, self.say("sysop.confirm_start")):
                await self.do(self.deeds.start_tournament, item.id)
                self.tell("sysop.started", palette.GOOD)
            case "c":
                await self._cancel(item)
            case "v":
                await self.go(TournamentPlace(item.id))

    async def _open_one(self) -> None:
        title = await ask_text(self, "title", LONGEST_TITLE, self.say("cup.title_hint", limit=LONGEST_TITLE))
        if title:
            await self.do(self.deeds.open_tournament, title)
            self.selected = 0
            self.tell("sysop.opened", palette.GOOD)

    async def _enter_a_caller(self, summary: Summary) -> None:
        person = await ask_caller(self, "name", self.say("sysop.which_caller"))
        if person:
            await self.do(self.deeds.enter_in_tournament, summary.id, person.id)
            self.tell("sysop.entered", palette.GOOD, name=self.wording.name(person))

    async def _cancel(self, summary: Summary) -> None:
        question = "sysop.confirm_take_trophies" if summary.podium else "sysop.confirm_cancel"
        if await confirm(self, self.say(question)):
            await self.do(self.deeds.cancel_tournament, summary.id)
            self.tell("sysop.cancelled", palette.GOOD)
