"""The news report: games that have ended, and Samotnik records."""

from collections.abc import Iterator

from engine.store.indexes import STANDINGS
from engine.store.solitaire import RECORDS
from screens.call import Call
from screens.club.reports import Item, news_blocks, read_news
from screens.page import Page
from screens.pager import Pager


class News(Pager):
    name = "news"
    gap = 0

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._items: list[Item] = []

    def read(self) -> None:
        self._items = read_news(self.store)

    def watched(self) -> list[str]:
        return [STANDINGS, RECORDS]

    def blocks(self, page: Page) -> Iterator[Page]:
        return news_blocks(page, self.voice, self._items)
