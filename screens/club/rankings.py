"""The rating tables and the Hall of Flut, which both show the standings."""

from collections.abc import Iterator

from engine.club.standings import Standings, ranked
from engine.flut.game import PACES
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
        places = await self.service.read(self._read_own_places)
        if places:
            self.message = Message(" ".join(places), palette.NOTICE)
        else:
            self.tell("club.unranked")

    def _read_own_places(self) -> list[str]:
        """Waits for the disk: the standings hold only the top of each table."""
        ledger = self.store.indexes.ledger()
        deleted = self.wording.renamed.deleted
        places = []
        for pace in PACES:
            ratings = ledger.ratings.get(pace, {})
            own = ratings.get(self.call.user.id)
            if not own:
                continue
            table = ranked(rating for id, rating in ratings.items() if id not in deleted)
            place = self.say(
                "club.place",
                pace=self.say(f"flut.{pace}"),
                rank=table.index(own) + 1,
                of=len(table),
                points=round(own.points),
            )
            places.append(place)
        return places
