"""Who is on just now, by any way in."""

from datetime import datetime, timedelta

from engine.errors import Refused
from engine.store.bookkeeping import Visit
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.places import NewGamePlace

_READ_EVERY = timedelta(seconds=3)  # arrivals and departures are no topic that can be watched
_WIDEST_LIST = 56
_TIME_WIDTH = 14


class Online(ListScreen[Visit]):
    name = "online"

    async def run(self) -> None:
        await self.call.writes_done()  # the caller's own arrival
        await super().run()

    def read(self) -> None:
        self.items = self.store.presence.visits()

    def alarm(self) -> datetime:
        return self.service.now() + _READ_EVERY

    def status(self) -> Message:
        return Message(self.say("club.pick_guest" if len(self.items) > 1 else "club.alone"))

    def draw(self, page: Page) -> None:
        self.draw_list(page, page.left, 1, min(page.span, _WIDEST_LIST), page.height - 1)

    def section(self, item: Visit) -> str:
        return self.say("club.callers", n=len(self.items))

    def columns(self, item: Visit, width: int) -> list[Column]:
        name = self.wording.name(item.person, width - _TIME_WIDTH - 2)
        since = self.wording.when(item.since)
        return [Column(name, style=palette.STRONG), Column(since, _TIME_WIDTH, palette.LABEL)]

    async def pick(self, item: Visit) -> None:
        if item.person.id == self.call.user.id:
            raise Refused("invite_self")
        await self.go(NewGamePlace(item.person))
