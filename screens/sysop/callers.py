"""Who is on and from where, and the page on which the sysop deals with one caller."""

from collections.abc import Hashable, Sequence
from datetime import datetime, timedelta

from engine.names import Person
from engine.store import topics
from engine.store.bookkeeping import Visit
from engine.store.topics import Topic
from engine.store.traces import Traces, traces_of
from screens.session.call import Call
from screens.sysop.address_ban import ban_for_a_time
from screens.sysop.base import ROOMY, SysopList, SysopScreen
from screens.text.traces import trace_counts
from screens.ui import palette
from screens.ui.dialogs import confirm
from screens.ui.frame import Message
from screens.ui.listing import Column
from screens.ui.page import Page
from screens.ui.screen import Action

_CROWD = 100
_READ_A_CROWD_EVERY = timedelta(seconds=3)
_WAY_WIDTH, _ADDRESS_WIDTH, _TIME_WIDTH, _GAME_WIDTH = 9, 15, 5, 10
_NAME_IN_A_QUESTION = 16


class WhoIsOn(SysopList[Visit]):
    subject = "callers"

    def find_items(self) -> Sequence[Visit]:
        """The sysop's own call comes last, so the bar starts on somebody else."""
        return sorted(self.deeds.who(), key=lambda visit: visit.person.id == self.call.user.id)

    def identity(self, item: Visit) -> Hashable:
        return item.person.id, item.since

    def watched(self) -> list[Topic]:
        return [] if len(self.items) > _CROWD else [topics.PRESENCE]

    def alarm(self) -> datetime | None:
        return self.service.now() + _READ_A_CROWD_EVERY if len(self.items) > _CROWD else None

    def section(self, item: Visit) -> str:
        return self.say("sysop.calls", n=len(self.items))

    def columns(self, item: Visit, width: int) -> list[Column]:
        if width < ROOMY:
            others = [Column(item.address or item.way, _ADDRESS_WIDTH, palette.LABEL)]
        else:
            others = [
                Column(item.way, _WAY_WIDTH, palette.NOTICE),
                Column(item.address, _ADDRESS_WIDTH, palette.LABEL),
                Column(f"{item.since.astimezone(self.store.schedule.zone):%H:%M}", _TIME_WIDTH),
                Column(self.say("inbox.game", game=item.game) if item.game else "", _GAME_WIDTH),
            ]
        name_width = width - sum(column.width + 2 for column in others) - 2
        return [Column(self.wording.name(item.person, name_width), style=palette.STRONG), *others]

    async def pick(self, item: Visit) -> None:
        await self.open(CallerPage(self.call, item.person))


class CallerPage(SysopScreen):
    subject = "caller"

    def __init__(self, call: Call, person: Person) -> None:
        super().__init__(call)
        self._person = person
        self._user = call.user  # theirs, once it is read
        self._traces = Traces()
        self._is_on = False
        self._visit: Visit | None = None  # kept when it ends, so that its address can be banned afterwards

    def look(self) -> None:
        self._user = self.store.users.get(self._person.id)
        self._traces = traces_of(self.store, self._user)
        visits = [visit for visit in self.deeds.who() if visit.person.id == self._person.id]
        self._is_on = bool(visits) and not self._user.banned
        if visits:
            self._visit = visits[-1]

    def watched(self) -> list[Topic]:
        return [topics.account(self._person.id)]

    def actions(self) -> list[Action]:
        if self._is_sysop():
            return []
        actions = [Action("b", "ban", self._ban, in_bar=False)]
        if self._user.banned:
            actions = [Action("u", "unban", self._unban, in_bar=False)]
        actions.append(Action("t", "purge", self._purge, in_bar=False))
        if self._visit and self.deeds.has_own_address(self._visit):
            actions.append(Action("a", "ban_address", self._ban_address, in_bar=False))
        return actions

    def status(self) -> Message:
        return Message(self.say("refused.is_sysop" if self._is_sysop() else "sysop.menu_hint"))

    def draw(self, page: Page) -> None:
        y = page.heading(page.left, 1, self.wording.name(self._user.person, page.span - 1), page.span)
        facts = self._facts()
        indent = max(len(label) for label, _ in facts) + 2
        for label, fact in facts:
            page.put(page.left, y, label, palette.LABEL)
            y = page.paragraph(page.left + indent, y, fact.text, page.span - indent, fact.style)
        actions = self.actions()
        rows_each = (page.height - y) // max(1, len(actions))
        if rows_each < 3 and y + len(actions) * rows_each < page.height:
            y += 1
        for action in actions:
            if rows_each >= 3:
                y += 1
            page.hotkey(page.left, y, action.key, self.key_label(action.label))
            y += 1
            if rows_each >= 2:
                page.put(page.left + len("[K] "), y, self.say(f"sysop.{action.label}_does"), palette.LABEL)
                y += 1

    def _facts(self) -> list[tuple[str, Message]]:
        state = Message(self.say("sysop.is_away"))
        if self._user.banned:
            state = Message(self.say("sysop.is_banned"), palette.BAD)
        elif self._is_on:
            state = Message(self.say("sysop.is_on"), palette.GOOD)
        facts = {"state": state, "joined": Message(self.wording.date(self._user.created), palette.STRONG)}
        if self._visit:
            facts["from"] = Message(f"{self._visit.way} {self._visit.address}".strip(), palette.STRONG)
        first, *others = trace_counts(self.wording, self._traces) or [self.say("sysop.nothing")]
        facts["has"] = Message(first, palette.STRONG)
        labelled = [(self.say(f"sysop.fact_{name}"), fact) for name, fact in facts.items()]
        return labelled + [("", Message(count, palette.STRONG)) for count in others]

    def _is_sysop(self) -> bool:
        return self._user.sysop or self._user.id == self.call.user.id

    def _name(self) -> str:
        return self.wording.name(self._user.person, _NAME_IN_A_QUESTION)

    async def _ban(self) -> None:
        if not await confirm(self, self.say("sysop.confirm_ban", name=self._name())):
            return
        await self.do(self.deeds.ban, self._user.id)
        if self._traces.games:
            self.tell("sysop.banned_games_wait", n=len(self._traces.games))
        elif self._traces != Traces():
            self.tell("sysop.banned_words_stay")
        else:
            self.tell("sysop.banned", palette.GOOD)

    async def _unban(self) -> None:
        await self.do(self.deeds.unban, self._user.id)
        self.tell("sysop.unbanned", palette.GOOD)

    async def _purge(self) -> None:
        if await confirm(self, self.say("sysop.confirm_purge", name=self._name())):
            await self.do(self.deeds.purge, self._user.id)
            self.tell("sysop.purged", palette.GOOD)

    async def _ban_address(self) -> None:
        assert self._visit, "only then is the action offered"
        await ban_for_a_time(self, self._visit.address)
