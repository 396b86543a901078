"""The trophies that a caller has won in tournaments."""

from engine.club.tournament import Trophy
from engine.names import Person
from screens.session.call import Call
from screens.text.tournaments import title_of
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.pictures import dimmed, picture
from screens.ui.places import TournamentPlace

_CUP_WIDTH, _CUP_ROWS = 11, 5
_PLACE_WIDTH, _DATE_WIDTH = 6, 10
_NARROWEST_WITH_DATE = 50
_SHORTEST_WITH_CUP_ABOVE = 16


class Trophies(ListScreen[Trophy]):
    name = "trophies"

    def __init__(self, call: Call, owner: Person, trophies: list[Trophy]) -> None:
        super().__init__(call)
        self.items = trophies
        self._owner = owner

    def title(self) -> str:
        return self.say("title.trophies", name=self.wording.name(self._owner))

    def status(self) -> Message | None:
        return Message(self.say("profile.pick_trophy")) if self.items else None

    def draw(self, page: Page) -> None:
        x, y = page.left, 1
        cup = picture(page.kind, "clubhouse.leaders", _CUP_WIDTH, _CUP_ROWS)
        if not self.items:
            cup = dimmed(cup)
        if page.wide:
            page.blit(x, y, cup)
            x += _CUP_WIDTH + 2
        elif not page.scrolling and page.height >= _SHORTEST_WITH_CUP_ABOVE:
            page.blit(page.centred(_CUP_WIDTH), y, cup)
            y += _CUP_ROWS + 1
        width = page.left + page.span - x
        if not self.items:
            page.paragraph(x, y, self.say("profile.no_trophies"), width)
        self.draw_list(page, x, y, width, page.height - y)

    def columns(self, item: Trophy, width: int) -> list[Column]:
        style = palette.NOTICE if item.place == 1 else palette.STRONG
        columns = [
            Column(self.say(f"profile.place_{item.place}"), _PLACE_WIDTH, style),
            Column(title_of(self.wording, item.summary)),
        ]
        if width >= _NARROWEST_WITH_DATE:
            columns.append(Column(self.wording.date(item.summary.at), _DATE_WIDTH, palette.LABEL))
        return columns

    async def pick(self, item: Trophy) -> None:
        await self.go(TournamentPlace(item.summary.id))
