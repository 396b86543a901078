"""The news: games that have ended, tournaments, the ends of seasons, linked boards and Samotnik records."""

from collections.abc import Iterator
from contextlib import suppress

from engine.club.standings import NEWS_KEPT
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.store import Store
from engine.store.topics import Topic
from screens.club.drawing.league import Joining
from screens.club.drawing.news import NewsItem, SeasonEnd, paper_pages
from screens.club.league import read_league
from screens.session.call import Call
from screens.ui.page import Page
from screens.ui.pager import Block, Pager, whole_pages


def read_news(store: Store) -> list[NewsItem]:
    """The latest, newest first. Waits for the disk."""
    standings = store.indexes.standings()
    items = [NewsItem(report.result.at, report) for report in standings.news]
    for season, end in enumerate(standings.season_ends, 1):
        champions = [champion for champion in standings.champions if champion.season == season]
        items.append(NewsItem(end, SeasonEnd(season, champions)))
    with suppress(StoreError):  # the games are news without the tournaments
        summaries = store.tournaments.index().summaries
        items += [NewsItem(one.at, one) for one in summaries if one.state in ("open", "finished")]
    with suppress(StoreError):  # and without the records
        items += [NewsItem(record.at, record) for record in store.solitaire.records().values()]
    for news in read_league(store).news:
        if isinstance(news, Joining) or news.takes_the_lead:  # any other match is told as a game
            items.append(NewsItem(news.at, news))
    items.sort(key=lambda item: item.at, reverse=True)
    return items[:NEWS_KEPT]


class News(Pager):
    name = "news"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._items: list[NewsItem] = []

    def read(self) -> None:
        self._items = read_news(self.store)

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS, topics.TOURNAMENTS, topics.RECORDS]

    def blocks(self, page: Page) -> Iterator[Block]:
        return whole_pages(
            paper_pages(page, self.wording, self._items, page.height, self.call.options.board_name)
        )
