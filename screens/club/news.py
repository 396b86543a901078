"""The news report: games that have ended, and Samotnik records."""

from collections.abc import Iterator

from engine.store import topics
from engine.store.topics import Topic
from screens.club.reports import Item, news_blocks, read_news
from screens.session.call import Call
from screens.ui.page import Page
from screens.ui.pager import Pager


class News(Pager):
    name = "news"
    gap = 0

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._items: list[Item] = []

    def read(self) -> None:
        self._items = read_news(self.store)

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS, topics.RECORDS]

    def blocks(self, page: Page) -> Iterator[Page]:
        return news_blocks(page, self.wording, self._items)
