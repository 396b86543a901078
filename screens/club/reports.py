"""Draws the rankings, the Hall of Flut and the news, for their screens and for the bulletins alike."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from engine.club.standings import NEWS_KEPT, Champion, Rating, Report, Standings
from engine.flut.game import Pace
from engine.names import Person
from engine.store.folder import StoreError
from engine.store.solitaire import Solve
from engine.store.store import Store
from screens.text import describe
from screens.text.titles import translated_title
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

TABLE_WIDTH = 37
_CHAMPIONS_SHOWN = 6
Item = Report | Solve


def draw_table(
    page: Page, wording: Wording, x: int, pace: Pace, ratings: Sequence[Rating], first: int, own: str = ""
) -> None:
    page.heading(x, 0, wording.say(f"flut.{pace}"), TABLE_WIDTH)
    if not ratings:
        if first == 1:
            page.paragraph(x, 1, wording.say("club.no_ratings"), TABLE_WIDTH)
        return
    page.right(x + 29, 1, wording.say("club.rating"), palette.LABEL)
    page.right(x + TABLE_WIDTH, 1, wording.say("club.won"), palette.LABEL)
    for y, rating in enumerate(ratings, 2):
        style = (
            palette.NOTICE if rating.person.id == own else palette.STRONG if first + y == 3 else palette.TEXT
        )
        page.put(
            x, y, f"{first + y - 2:>3} {wording.name(rating.person, 19):<20}{rating.points:>5.0f}", style
        )
        page.right(x + TABLE_WIDTH, y, f"{rating.wins}/{rating.games}", style)


def hall_blocks(page: Page, wording: Wording, standings: Standings) -> Iterator[Page]:
    leaders = [Champion(standings.season, pace, top[0]) for pace, top in standings.top.items() if top]
    champions = [
        (champion.rating.person, _crown(wording, champion, standings.season))
        for champion in [*leaders, *reversed(standings.champions)][:_CHAMPIONS_SHOWN]
    ]
    yield _section(page, wording, "champions", champions)
    for name, feats in (("chains", standings.chains), ("wins", standings.wins)):
        yield _section(
            page,
            wording,
            name,
            [(feat.person, wording.say(f"club.{name}_feat", n=feat.size, game=feat.game)) for feat in feats],
        )


def _crown(wording: Wording, champion: Champion, season: int) -> str:
    key = "club.leader" if champion.season == season else "club.champion"
    return wording.say(key, pace=wording.say(f"flut.{champion.pace}"), season=champion.season)


def _section(page: Page, wording: Wording, name: str, entries: list[tuple[Person, str]]) -> Page:
    block, width = page.scratch(), 24 if page.span > 50 else 14
    block.heading(page.left, 0, wording.say(f"club.{name}"), page.span)
    if not entries:
        block.paragraph(page.left, 1, wording.say(f"club.no_{name}"), page.span)
    for y, (person, feat) in enumerate(entries, 1):
        block.put(page.left, y, wording.name(person, width), palette.NOTICE if y == 1 else palette.STRONG)
        block.fit(page.left + width + 1, y, feat, page.span - width - 1)
    return block


def read_news(store: Store) -> list[Item]:
    items: list[Item] = list(store.indexes.standings().news)
    with suppress(StoreError):
        items += store.solitaire.records().values()
    return sorted(items, key=_moment, reverse=True)[:NEWS_KEPT]


def news_blocks(page: Page, wording: Wording, items: list[Item]) -> Iterator[Page]:
    if not items:
        yield page.text_block(wording.say("club.no_news"))
    day = ""
    for item in items:
        block, y = page.scratch(), 0
        if wording.date(_moment(item)) != day:
            day = wording.date(_moment(item))
            y = block.heading(page.left, 0, day, page.span)
        block.put(page.left, y, "·", palette.NOTICE)
        headline, details = _report(wording, item)
        y = block.paragraph(page.left + 2, y, headline, page.span - 2, palette.STRONG)
        end = len(block.rows[-1][0].rstrip()) + 1
        if end + len(details) <= page.left + page.span:
            block.put(end, y - 1, details, palette.LABEL)
        elif details:
            block.paragraph(page.left + 2, y, details, page.span - 2, palette.LABEL)
        yield block


def _moment(item: Item) -> datetime:
    return item.result.at if isinstance(item, Report) else item.at


def _report(wording: Wording, item: Item) -> tuple[str, str]:
    """A headline and its details."""
    if isinstance(item, Solve):
        board = translated_title(wording, item.board)
        return wording.say("club.record", name=wording.name(item.person), board=board, n=item.moves), ""
    beaten = [seat for number, seat in enumerate(item.seats, 1) if number not in item.result.winners]
    game = wording.say(
        "club.game", id=item.game, size=describe.size(item.settings), pace=wording.say(f"flut.{item.pace}")
    )
    against = wording.say("club.against", names=describe.seat_names(wording, beaten)) if beaten else ""
    return describe.outcome(wording, item.seats, item.result), f"{against} {game}".lstrip()
