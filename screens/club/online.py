"""Who is on just now, by any way in."""

from datetime import datetime, timedelta
from itertools import chain

from engine.errors import Refused
from engine.store.bookkeeping import Visit
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.pictures import picture
from screens.ui.places import NewGamePlace

_READ_EVERY = timedelta(seconds=3)  # arrivals and departures are no topic that can be watched
_LARGE_PICTURE, _SMALL_PICTURE = (20, 7), (11, 3)  # columns, rows
_SHORTEST_WITH_PICTURE = 12
_GUTTER = 4
_RATING_WIDTH = 4
_TIME_WIDTH = 15


class Online(ListScreen[Visit]):
    name = "online"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._ratings: dict[str, int] = {}  # each caller's best, of those at the top of a table
        self._has_had_company = False

    async def run(self) -> None:
        await self.call.writes_done()  # the caller's own arrival
        await super().run()

    def read(self) -> None:
        self.items = self.store.presence.visits()
        tables = self.store.indexes.standings_as_kept().top.values()
        ratings = sorted(chain.from_iterable(tables), key=lambda rating: rating.points)
        self._ratings = {rating.person.id: round(rating.points) for rating in ratings}

    async def loaded(self) -> None:
        """At first the bar stands on somebody who can be invited."""
        others = [index for index, item in enumerate(self.items) if item.person.id != self.call.user.id]
        if others and not self._has_had_company:
            self._has_had_company = True
            self.selected = others[0]

    def alarm(self) -> datetime:
        return self.service.now() + _READ_EVERY

    def status(self) -> Message:
        return Message(self.say("club.pick_guest" if len(self.items) > 1 else "club.alone"))

    def draw(self, page: Page) -> None:
        x, top = page.left, 1
        if page.height >= _SHORTEST_WITH_PICTURE and not page.scrolling:
            x, top = self._draw_telephone(page)
        self.draw_list(page, x, top, page.left + page.span - x, page.height - top)

    def _draw_telephone(self, page: Page) -> tuple[int, int]:
        """Beside the list or above it. Returns where the list begins."""
        width, rows = _LARGE_PICTURE if page.wide else _SMALL_PICTURE
        page.blit(page.left, 1, picture(page.kind, "clubhouse.telephone", width, rows))
        caption = self.say("club.on_the_line")
        if page.wide:
            page.paragraph(page.left, rows + 2, caption, width, palette.LABEL)
            return page.left + width + _GUTTER, 1
        page.paragraph(page.left + width + 2, 1, caption, page.span - width - 2, palette.LABEL)
        return page.left, rows + 2

    def section(self, item: Visit) -> str:
        return self.say("club.callers", n=len(self.items))

    def columns(self, item: Visit, width: int) -> list[Column]:
        name = self.wording.name(item.person, width - _RATING_WIDTH - _TIME_WIDTH - 3)
        is_own = item.person.id == self.call.user.id
        since = self.say("club.you") if is_own else self.wording.when(item.since)
        return [
            Column(name, style=palette.STRONG),
            Column(str(self._ratings.get(item.person.id, "")), _RATING_WIDTH, palette.NOTICE),
            Column(since, _TIME_WIDTH, palette.LABEL),
        ]

    async def pick(self, item: Visit) -> None:
        if item.person.id == self.call.user.id:
            raise Refused("invite_self")
        await self.go(NewGamePlace(item.person))
