"""The boards of a hub, ranked against each other, with news of their own."""

from collections.abc import Iterator
from contextlib import suppress

from engine.club.league import HUB, BoardRating, board_of
from engine.club.links import Links
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.store import Store
from engine.store.topics import Topic
from screens.club.drawing.league import Joining, LeagueView, league_blocks
from screens.session.call import Call
from screens.ui.page import Page
from screens.ui.pager import Block, Pager


def read_league(store: Store) -> LeagueView:
    """Waits for the disk. It has no table on a board that has nothing to do with others."""
    league = store.indexes.standings().league
    links = Links()
    with suppress(StoreError):  # the results stand without the list of boards
        links = store.links.all()
    linked = [link for link in links.boards.values() if link.is_linked]
    played = {rating.tag for rating in league.table}
    others = [HUB, *sorted(link.tag for link in linked)] if links.boards else []
    table = [*league.table, *(BoardRating(tag) for tag in others if tag not in played)]
    joinings = [Joining(link.tag, link.joined) for link in linked if link.joined]
    return LeagueView(table, sorted([*league.matches, *joinings], key=lambda news: news.at, reverse=True))


class Boards(Pager):
    name = "league"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._league = LeagueView([], [])

    def read(self) -> None:
        self._league = read_league(self.store)

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS]

    def blocks(self, page: Page) -> Iterator[Block]:
        return league_blocks(page, self.wording, self._league, board_of(self.call.user.person))
