"""The rating tables and the Hall of Flut, which both show the standings."""

from collections.abc import Iterator
from functools import partial

from engine.club.ratings import Place
from engine.club.standings import TOP_KEPT, Standings
from engine.flut.game import PACES
from engine.store import topics
from engine.store.topics import Topic
from screens.club.drawing.hall import hall_blocks
from screens.club.drawing.rankings import Spread, spread_block, spreads
from screens.club.league import read_league
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.pager import Block, whole_pages
from screens.ui.people_pager import PeoplePager
from screens.ui.places import MenuPlace
from screens.ui.screen import Action


class _StandingsPager(PeoplePager):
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

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._own_places: list[Place] = []
        self._spreads: list[Spread] = []
        self._has_league = False
        # A place below the tables takes long to find on a large board, so the tables are shown first.
        self._looks_below_tables = call.display.scrolling

    def read(self) -> None:
        super().read()
        self._own_places = self.store.indexes.places(self.call.user.id, self._looks_below_tables)
        self._has_league = bool(read_league(self.store).table)

    async def loaded(self) -> None:
        await super().loaded()
        if not self._looks_below_tables:
            self._looks_below_tables = True
            if not all(map(self.standings.lists_everyone, PACES)):
                self.call.mark_stale()

    def title(self) -> str:
        return self.say("title.rankings", n=self.standings.season)

    def key_rows(self) -> int:
        return super().key_rows() + 1

    def other_actions(self) -> list[Action]:
        actions = [
            Action("m", "my_rank", self._find_own_rank),
            Action("l", "ladder", partial(self.go, MenuPlace.LADDER_TABLE)),
            Action("s", "stars", partial(self.go, MenuPlace.STARS)),
        ]
        if self._has_league:
            actions.insert(1, Action("b", "league", partial(self.go, MenuPlace.LEAGUE)))
        return actions

    def blocks(self, page: Page) -> Iterator[Block]:
        self._spreads = spreads(page, self.standings)
        yield from whole_pages(
            spread_block(page, self.wording, self.standings, spread, self._own_places)
            for spread in self._spreads
        )
        if any(len(table) >= TOP_KEPT for table in self.standings.top.values()):
            yield page.text_block(self.say("club.only_the_top", n=TOP_KEPT), palette.LABEL)

    async def _find_own_rank(self) -> None:
        if not self._own_places:
            self.tell("club.unranked")
            return
        best = min(self._own_places, key=lambda place: place.rank)
        for number, spread in enumerate(self._spreads):
            if best.pace in spread.paces and best.rank in spread.ranks:
                self.number = number
        self.point_at(self.call.user.id)
        self.message = Message(" ".join(map(self._in_words, self._own_places)), palette.NOTICE)

    def _in_words(self, place: Place) -> str:
        pace = self.say(f"flut.{place.pace}")
        return self.say(
            "club.place", pace=pace, rank=place.rank, of=place.of, points=round(place.rating.points)
        )
