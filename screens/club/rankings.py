"""The rating tables, Turns and Daily apart."""

from collections.abc import Iterator, Sequence

from engine.flut.game import PACES, Pace
from engine.flut.standings import Rating, Standings, ranked
from engine.store.indexes import STANDINGS
from screens import palette
from screens.call import Call
from screens.page import Page
from screens.pager import Block, Pager, text_block
from screens.screen import Action
from screens.voice import Voice

TABLE_WIDTH = 37


def draw_table(
    page: Page, voice: Voice, x: int, pace: Pace, ratings: Sequence[Rating], first: int, own: str = ""
) -> None:
    page.heading(x, 0, voice.say(f"flut.{pace}"), TABLE_WIDTH)
    if not ratings:
        if first == 1:
            page.paragraph(x, 1, voice.say("club.no_ratings"), TABLE_WIDTH)
        return
    page.right(x + 29, 1, voice.say("club.rating"), palette.LABEL)
    page.right(x + TABLE_WIDTH, 1, voice.say("club.won"), palette.LABEL)
    for y, rating in enumerate(ratings, 2):
        style = (
            palette.NOTICE if rating.person.id == own else palette.STRONG if first + y == 3 else palette.TEXT
        )
        page.put(x, y, f"{first + y - 2:>3} {voice.name(rating.person, 19):<20}{rating.points:>5.0f}", style)
        page.right(x + TABLE_WIDTH, y, f"{rating.wins}/{rating.games}", style)


class Rankings(Pager):
    name = "rankings"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._standings = Standings()

    def read(self) -> None:
        self._standings = self.store.indexes.standings()

    def watched(self) -> list[str]:
        return [STANDINGS]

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
                        block, self.voice, page.left + column * 39, pace, part, first + 1, self.call.user.id
                    )
                yield block
        if not any(top.values()):
            yield text_block(page, self.say("club.how_to_rank"), palette.LABEL)

    async def _tell_own_rank(self) -> None:
        """The screen holds only the top of each table, so this reads everyone's rating."""
        ledger, user = await self.hub.read(self.store.indexes.ledger), self.call.user.id
        places = []
        for pace in PACES:
            table = {
                id: rating
                for id, rating in ledger.ratings.get(pace, {}).items()
                if self.voice.renamed.names.get(id) != ""
            }
            if own := table.get(user):
                rank = (await self.hub.read(ranked, table.values())).index(own) + 1
                places.append(
                    self.say(
                        "club.place",
                        pace=self.say(f"flut.{pace}"),
                        rank=rank,
                        of=len(table),
                        points=round(own.points),
                    )
                )
        self.tell("club.places" if places else "club.unranked", places=" ".join(places))
