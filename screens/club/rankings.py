"""The rating tables, Turns and Daily apart, and the Hall of Flut."""

from collections.abc import Iterator

from engine.club.standings import Standings, ranked
from engine.flut.game import PACES
from engine.store import topics
from engine.store.topics import Topic
from screens.club.reports import draw_table, hall_blocks
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.pager import Block, Pager
from screens.ui.screen import Action


class _StandingsPager(Pager):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._standings = Standings()

    def read(self) -> None:
        self._standings = self.store.indexes.standings()

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS]


class Hall(_StandingsPager):
    name = "hall"

    def blocks(self, page: Page) -> Iterator[Page]:
        return hall_blocks(page, self.wording, self._standings)


class Rankings(_StandingsPager):
    name = "rankings"

    def title(self) -> str:
        return self.say("title.rankings", n=self._standings.season)

    def actions(self) -> list[Action]:
        return [Action("m", "my_rank", self._tell_own_rank), *super().actions()]

    def blocks(self, page: Page) -> Iterator[Block]:
        top, rows = self._standings.top, max(1, page.height - 3)
        for paces in [PACES] if page.wide else [(pace,) for pace in PACES]:
            for first in range(0, max(1, *(len(top.get(pace, ())) for pace in paces)), rows):
                block = page.scratch()
                for column, pace in enumerate(paces):
                    part = top.get(pace, [])[first : first + rows]
                    draw_table(
                        block, self.wording, page.left + column * 39, pace, part, first + 1, self.call.user.id
                    )
                yield block
        if not any(top.values()):
            yield page.text_block(self.say("club.how_to_rank"), palette.LABEL)

    async def _tell_own_rank(self) -> None:
        """The screen holds only the top of each table, so this reads everyone's rating."""
        ledger, user = await self.service.read(self.store.indexes.ledger), self.call.user.id
        places = []
        for pace in PACES:
            table = {
                id: rating
                for id, rating in ledger.ratings.get(pace, {}).items()
                if self.wording.renamed.names.get(id) != ""
            }
            if own := table.get(user):
                rank = (await self.service.read(ranked, table.values())).index(own) + 1
                places.append(
                    self.say(
                        "club.place",
                        pace=self.say(f"flut.{pace}"),
                        rank=rank,
                        of=len(table),
                        points=round(own.points),
                    )
                )
        self.message = Message(" ".join(places) or self.say("club.unranked"), palette.NOTICE)
