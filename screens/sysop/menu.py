"""The sysop's menu: a line for each thing to look after, with how it stands, and the latest days' calls."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial

from engine.club.notices import Broadcast
from engine.club.walls import MAIN_WALL
from engine.store import topics, usage
from engine.store.bookkeeping import Switch, Usage
from engine.store.errors import StoreError
from engine.store.topics import Topic
from engine.text import printable
from screens.session.call import Call
from screens.sysop.bans import BanList
from screens.sysop.base import SysopScreen
from screens.sysop.callers import CallerPage, WhoIsOn
from screens.sysop.content import BoardList, PostList
from screens.sysop.games import GameList
from screens.sysop.menu_drawing import CallChart, MenuLine, draw_sysop_menu
from screens.sysop.tournaments import TournamentList
from screens.ui import palette
from screens.ui.dialogs import ask_text, confirm
from screens.ui.frame import Message
from screens.ui.name_field import ask_caller
from screens.ui.page import Page
from screens.ui.places import AnnouncementPlace, Place
from screens.ui.screen import Action

_CHART_DAYS = 36
_LISTS: dict[str, Callable[[Call], SysopScreen]] = {
    "online": WhoIsOn,
    "bans": BanList,
    "posts": PostList,
    "boards": BoardList,
    "games": GameList,
    "tournaments": TournamentList,
}


class SysopMenu(SysopScreen):
    subject = "menu"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._counts: dict[str, int] = {}  # by list
        self._closed: tuple[Switch, ...] = ()
        self._announcement: Broadcast | None = None
        self._own_words = ""  # as last announced from here
        self._usage = Usage()

    def look(self) -> None:
        store = self.store
        counters: dict[str, Callable[[], int]] = {
            "online": lambda: len(store.presence.visits()),
            "bans": lambda: len(self.deeds.address_bans()),
            "posts": lambda: len(store.walls.get(MAIN_WALL).posts),
            "boards": lambda: len(store.boards.authors()),
            "games": lambda: len(store.indexes.games().unfinished),
            "tournaments": lambda: len(store.tournaments.index().unfinished),
        }
        for name, count in counters.items():
            with suppress(StoreError):  # that list will tell what is wrong
                self._counts[name] = count()
        with suppress(StoreError):
            self._usage = store.usage()
        self._closed = store.closed()
        self._announcement = store.inboxes.broadcasts().announcement_at(self.service.now())

    def watched(self) -> list[Topic]:
        """Paper is not printed again for each caller who comes or goes."""
        if self.call.display.scrolling:
            return []
        return [topics.PRESENCE, topics.SWITCHES, topics.ADDRESS_BANS, topics.BROADCASTS]

    def alarm(self) -> datetime | None:
        return self._announcement.until if self._announcement else None

    def shows(self, place: Place) -> bool:
        return place == AnnouncementPlace(self._own_words)

    def actions(self) -> list[Action]:
        actions = [
            self._on_page("o", "online", partial(self._open_list, "online")),
            self._on_page("c", "caller", self._find_caller),
            self._on_page("n", "bans", partial(self._open_list, "bans")),
            self._on_page("a", "announce", self._announce),
            self._on_page("p", "posts", partial(self._open_list, "posts")),
            self._on_page("b", "boards", partial(self._open_list, "boards")),
            self._on_page("g", "games", partial(self._open_list, "games")),
            self._on_page("t", "tournaments", partial(self._open_list, "tournaments")),
            self._on_page("s", "sign-ups", partial(self._flip, "sign-ups")),
            self._on_page("w", "walls", partial(self._flip, "walls")),
        ]
        if self._announcement:
            actions.append(Action("x", "withdraw_announcement", self._withdraw))
        return actions

    def status(self) -> Message:
        return Message(self.say("sysop.menu_hint"))

    def draw(self, page: Page) -> None:
        lines = [
            MenuLine(
                action.key, self.key_label(action.label), self._note(action.label.removeprefix("sysop_"))
            )
            for action in self.actions()
            if not action.in_bar
        ]
        draw_sysop_menu(page, lines, self._chart())

    def _on_page(self, key: str, name: str, run: Callable[[], Awaitable[None]]) -> Action:
        return Action(key, f"sysop_{name}", run, in_bar=False)

    def _note(self, name: str) -> Message:
        if name in self._closed:
            return Message(self.say("sysop.closed"), palette.BAD)
        if name in ("sign-ups", "walls"):
            return Message(self.say("sysop.open"), palette.GOOD)
        if name == "announce" and self._announcement:
            return Message(self._announcement.notice.text, palette.NOTICE)
        return Message(self.say(f"sysop.{name}_note", n=self._counts.get(name, 0)), palette.LABEL)

    def _chart(self) -> CallChart:
        days = usage.last_days(self.store.schedule.day(self.service.now()), _CHART_DAYS)
        today = usage.calls_on(self._usage, days[-1])
        calls, callers = self.say("sysop.calls", n=today.calls), self.say("sysop.callers", n=today.callers)
        return CallChart(
            heading=self.say("sysop.chart"),
            today=self.say("sysop.today", calls=calls, callers=callers),
            calls=[usage.calls_on(self._usage, day).calls for day in days],
        )

    async def _open_list(self, name: str) -> None:
        await self.open(_LISTS[name](self.call))

    async def _find_caller(self) -> None:
        person = await ask_caller(self, "name", self.say("sysop.which_caller"), banned_too=True)
        if person:
            await self.open(CallerPage(self.call, person))

    async def _announce(self) -> None:
        limit = self.service.limits.post_length
        text = await ask_text(self, "announcement", limit, self.say("sysop.announce_hint"))
        if text:
            self._own_words = printable(text)
            await self.do(self.deeds.announce, text)
            self.tell("sysop.announced", palette.GOOD)

    async def _withdraw(self) -> None:
        await self.do(self.deeds.withdraw_announcement)
        self.tell("sysop.withdrawn", palette.GOOD)

    async def _flip(self, switch: Switch) -> None:
        if switch in self._closed:
            await self.do(self.deeds.set_switch, switch, is_open=True)
            self.tell(f"sysop.{switch}_opened", palette.GOOD)
        elif await confirm(self, self.say(f"sysop.{switch}_close")):
            await self.do(self.deeds.set_switch, switch, is_open=False)
            self.tell(f"sysop.{switch}_closed", palette.GOOD)
