"""The rating tables and the Hall of Flut, which both show the standings."""

from collections.abc import Iterator

from engine.club.standings import Standings
from engine.store import topics
from engine.store.topics import Topic
from screens.club.drawing.hall import hall_blocks
from screens.club.drawing.rankings import ranking_blocks
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.pager import Pager
from screens.ui.screen import Action


class _StandingsPager(Pager):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.standings = Standings()

    def read(self) -> None:
        self.standings = self.store.indexes.standings()

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS]


class Hall(_StandingsPager):
    name = "hall"

    def blocks(self, page: Page) -> Iterator[Page]:
        return hall_blocks(page, self.wording, self.standings)


class Rankings(_StandingsPager):
    name = "rankings"

    def title(self) -> str:
        return self.say("title.rankings", n=self.standings.season)

    def actions(self) -> list[Action]:
        return [Action("m", "my_rank", self._tell_own_rank), *super().actions()]

    def blocks(self, page: Page) -> Iterator[Page]:
        return ranking_blocks(page, self.wording, self.standings, self.call.user.id)

    async def _tell_own_rank(self) -> None:
        places = await self.service.read(self.store.indexes.places, self.call.user.id)
        sentences = []
        for place in places:
            pace = self.say(f"flut.{place.pace}")
            points = round(place.rating.points)
            sentences.append(self.say("club.place", pace=pace, rank=place.rank, of=place.of, points=points))
        self.message = Message(" ".join(sentences) or self.say("club.unranked"), palette.NOTICE)
