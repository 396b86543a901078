"""The news report: games that have ended, and Samotnik records."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from engine.flut.standings import NEWS_KEPT, Report
from engine.store.folder import StoreError
from engine.store.indexes import STANDINGS
from engine.store.solitaire import RECORDS, Solve
from engine.store.store import Store
from screens import palette
from screens.call import Call
from screens.flut import describe
from screens.page import Page
from screens.pager import Pager, text_block
from screens.samotnik.titles import translated_title
from screens.voice import Voice

Item = Report | Solve


def read_news(store: Store) -> list[Item]:
    items: list[Item] = list(store.indexes.standings().news)
    with suppress(StoreError):
        items += store.solitaire.records().values()
    return sorted(items, key=_moment, reverse=True)[:NEWS_KEPT]


def news_blocks(page: Page, voice: Voice, items: list[Item]) -> Iterator[Page]:
    if not items:
        yield text_block(page, voice.say("club.no_news"))
    day = ""
    for item in items:
        block, y = page.scratch(), 0
        if voice.date(_moment(item)) != day:
            day = voice.date(_moment(item))
            y = block.heading(page.left, 0, day, page.span)
        block.put(page.left, y, "·", palette.NOTICE)
        headline, details = _report(voice, item)
        y = block.paragraph(page.left + 2, y, headline, page.span - 2, palette.STRONG)
        end = len(block.rows[-1][0].rstrip()) + 1
        if end + len(details) <= page.left + page.span:
            block.put(end, y - 1, details, palette.LABEL)
        elif details:
            block.paragraph(page.left + 2, y, details, page.span - 2, palette.LABEL)
        yield block


def _moment(item: Item) -> datetime:
    return item.result.at if isinstance(item, Report) else item.at


def _report(voice: Voice, item: Item) -> tuple[str, str]:
    """A headline and its details."""
    if isinstance(item, Solve):
        board = translated_title(voice, item.board)
        return voice.say("club.record", name=voice.name(item.person), board=board, n=item.moves), ""
    beaten = [seat for number, seat in enumerate(item.seats, 1) if number not in item.result.winners]
    game = voice.say(
        "club.game", id=item.game, size=describe.size(item.settings), pace=voice.say(f"flut.{item.pace}")
    )
    against = voice.say("club.against", names=describe.seat_names(voice, beaten)) if beaten else ""
    return describe.outcome(voice, item.seats, item.result), f"{against} {game}".lstrip()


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
