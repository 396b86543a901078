"""The news: games that have ended, and Samotnik records."""

from collections.abc import Iterator
from contextlib import suppress

from engine.club.standings import NEWS_KEPT
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.store import Store
from engine.store.topics import Topic
from screens.club.drawing.news import NewsItem, paper_pages
from screens.session.call import Call
from screens.ui.page import Page
from screens.ui.pager import Block, Pager, whole_pages


def read_news(store: Store) -> list[NewsItem]:
    """The latest, newest first. Waits for the disk."""
    items = [NewsItem(report.result.at, report) for report in store.indexes.standings().news]
    with suppress(StoreError):  # the games are news without the records
        items += [NewsItem(record.at, record) for record in store.solitaire.records().values()]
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
        return [topics.STANDINGS, topics.RECORDS]

    def blocks(self, page: Page) -> Iterator[Block]:
        return whole_pages(paper_pages(page, self.wording, self._items, page.height))
