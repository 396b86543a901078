"""The ladder: its ten rivals to choose from, and the table of those who climb it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial

from engine.club import ladder, rights
from engine.club.ladder import RIVALS, SEATS, Climb, LadderTable
from engine.errors import Refused
from engine.flut.game import Game
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.flut.drawing.ladder import LadderView, draw_ladder
from screens.flut.drawing.ladder_table import table_pages
from screens.flut.opening import open_game
from screens.session.call import Call
from screens.terminal.keys import DOWN, END, ENTER, HOME, UP
from screens.text.describe import short_rival_name
from screens.ui import palette
from screens.ui.dialogs import agree
from screens.ui.frame import Message
from screens.ui.listing import ListScreen
from screens.ui.page import Page, Zone
from screens.ui.pager import Block
from screens.ui.people_pager import PeoplePager
from screens.ui.screen import Action

_RIVAL_KEYS = tuple("1234567890")  # so typing 10 ends on the tenth
_UPSIDE_DOWN = {UP: DOWN, DOWN: UP, HOME: END, END: HOME}  # a list counts down the page, a ladder up


class Ladder(ListScreen[int]):
    name = "ladder"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.items = RIVALS
        self._climb = Climb()
        self._table = LadderTable()
        self._running: dict[int, Game] = {}  # by rival
        self._pointed_at: int | None = None  # the next rival, when the selection was last moved there

    async def run(self) -> None:
        # Else a key typed ahead of a win's counting would go to the rival who has just been beaten.
        with suppress(StoreError):  # looking works on a full or read-only disk too
            await self.service.write(self.store.ladder.climb_up_to_date, self.call.user.id)
        await super().run()

    def read(self) -> None:
        self._climb = self.store.indexes.career(self.call.user.id).climb
        self._table = self.store.indexes.standings().ladder
        own_games, _unreadable = self.store.games.of(self.call.user)
        self._running = ladder.running_games(own_games)

    async def loaded(self) -> None:
        if self._pointed_at != self._climb.next_rival:
            self._pointed_at = self._climb.next_rival
            self.selected = RIVALS.index(self._pointed_at)

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS]

    def alarm(self) -> datetime:
        return self.store.schedule.midnight_after(self.service.now())  # which brings a new leap

    def draw(self, page: Page) -> None:
        view = LadderView(self._climb, self._table, self._rival(), self._running.keys())
        for rival, zone in draw_ladder(page, self.wording, view).items():
            page.zones.append(Zone(zone.x, zone.y, zone.width, 1, partial(self._click_on, rival)))

    def status(self) -> Message:
        rival = self._rival()
        name = short_rival_name(self.wording, rival)
        if self.call.display.scrolling:
            return Message(self.say("ladder.pick_typed", name=name))
        if rival in self._running:
            return Message(self.say("ladder.go_on", name=name), palette.GOOD)
        if self._climb.stars_from(rival) == len(SEATS):
            return Message(self.say("ladder.play_again", name=name))
        if self._climb.is_open(rival):
            return Message(
                self.say(f"ladder.play_seat_{self._climb.seat_against(rival)}", name=name), palette.GOOD
            )
        if self._may_leap():
            return Message(self.say("ladder.may_leap"), palette.NOTICE)
        return Message(self.say("refused.leap_used"), palette.NOTICE)

    def actions(self) -> list[Action]:
        return [
            Action(ENTER, "challenge", partial(self.press, ENTER)),
            Action("x", "next_rival", self._challenge_next, in_bar=False),
            Action("t", "ladder_table", lambda: self.open(Climbers(self.call))),
        ]

    async def press(self, key: str) -> None:
        if key in _RIVAL_KEYS and not self.call.display.scrolling:
            self.selected = _RIVAL_KEYS.index(key)
        else:
            await super().press(_UPSIDE_DOWN.get(key, key))

    async def pick(self, item: int) -> None:
        is_a_leap = not self._climb.is_open(item) and item not in self._running
        if is_a_leap and not await self._agrees_to_leap(item):
            return
        challenge = self.store.ladder.challenge
        game = await self.service.write(challenge, self.call.user.id, item, self.service.now())
        await open_game(self, game.id)

    def _rival(self) -> int:
        return RIVALS[self.selected]

    def _may_leap(self) -> bool:
        return rights.may_leap(self.call.user, self.store.schedule.day(self.service.now()))

    async def _agrees_to_leap(self, rival: int) -> bool:
        if not self._may_leap():
            raise Refused("leap_used")
        return await agree(self, self.say("ladder.confirm_leap", name=short_rival_name(self.wording, rival)))

    async def _challenge_next(self) -> None:
        await self.pick(self._climb.next_rival)

    async def _click_on(self, rival: int, _x: int, _y: int) -> None:
        """The first click shows a rival, and the second challenges it."""
        if rival == self._rival():
            await self.pick(rival)
        else:
            self.selected = RIVALS.index(rival)


class Climbers(PeoplePager):
    name = "climbers"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._climb = Climb()
        self._table = LadderTable()

    def read(self) -> None:
        self._climb = self.store.indexes.career(self.call.user.id).climb
        self._table = self.store.indexes.standings().ladder

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS]

    def blocks(self, page: Page) -> Iterator[Block]:
        for block in table_pages(page, self.wording, self._table, self.call.user.id, self._climb):
            yield None
            yield block
