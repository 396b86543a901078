"""Draws the boards' league: the leader's cup, the table, and the news between the boards."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from engine.club.league import BoardRating, Match, board_of
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pictures import dimmed, picture, width_of

_CUP_WIDTH, _CUP_ROWS = 11, 5
_SHORTEST_WITH_CUP = 16
_TABLE_WIDTH = 37
_BAR_WIDTH = 36
_LONGEST_MARK = 3  # columns for one match, while there are few
_NEWS_SHOWN = 12
_GAPS = 3  # rows: above each of three blocks
_DATE_WIDTH = 12


class Joining(NamedTuple):
    tag: str
    at: datetime


class LeagueView(NamedTuple):
    table: Sequence[BoardRating]  # the best first; boards that have not played follow
    news: Sequence[Match | Joining]  # the newest first


def league_blocks(page: Page, wording: Wording, league: LeagueView, own_board: str = "") -> Iterator[Page]:
    """The first page is filled up with the latest news, and the rest of it follows."""
    leader = _leader(page, wording, league)
    table = _table(page, wording, league.table, own_board)
    yield from (leader, table)
    news = league.news[:_NEWS_SHOWN]
    room = page.height - len(leader.rows) - len(table.rows) - _GAPS
    fitting = len(news)
    while fitting and len(_news(page, wording, news[:fitting]).rows) > room:
        fitting -= 1
    for part in (news[:fitting], news[fitting:]):
        if part:
            yield _news(page, wording, part)


def in_words(wording: Wording, news: Match | Joining) -> str:
    if isinstance(news, Joining):
        return wording.say("linked.joins", board=news.tag)
    key = "linked.draws" if news.is_drawn else "linked.beats"
    return wording.say(key, first=wording.name(news.first), second=wording.name(news.second))


def _games(rating: BoardRating) -> int:
    return rating.won + rating.drawn + rating.lost


def _leader(page: Page, wording: Wording, league: LeagueView) -> Page:
    block = page.scratch()
    has_leader = bool(league.table) and _games(league.table[0]) > 0
    x, y = page.left, 0
    is_bulletin = page.height == 0
    if not page.scrolling and (is_bulletin or page.height >= _SHORTEST_WITH_CUP):
        cup = picture(page.kind, "clubhouse.leaders", _CUP_WIDTH, _CUP_ROWS)
        block.blit(x, 0, cup if has_leader else dimmed(cup))
        x += width_of(cup) + 2
        y = 1 if page.wide else 0
    width = page.left + page.span - x
    headline = wording.say("linked.no_leader")
    if has_leader:
        headline = wording.say("linked.leads", board=league.table[0].tag)
    y = block.paragraph(x, y, headline, width, palette.NOTICE)
    block.paragraph(x, y, wording.say("linked.what_counts"), width, palette.LABEL)
    return block


def _table(page: Page, wording: Wording, table: Sequence[BoardRating], own_board: str) -> Page:
    block = page.scratch()
    row = "{:>3} {:<9}{:>8}{:>6}{:>5}{:>5}".format
    heads = (wording.say(f"linked.{word}") for word in ("board", "rating", "won", "drawn", "lost"))
    block.put(page.left, 0, row("", *heads), palette.LABEL)
    most_games = max(map(_games, table), default=0)
    for rank, rating in enumerate(table, 1):
        is_own = rating.tag == own_board
        pointer = ">" if is_own else ""
        if _games(rating):
            text = row(
                f"{pointer}{rank}", rating.tag, round(rating.points), rating.won, rating.drawn, rating.lost
            )
        else:
            text = row(pointer, rating.tag, "-", "", "", "")
        block.put(page.left, rank, f"{text} ", palette.SELECTED if is_own else palette.TEXT)
        if page.wide and not page.scrolling and page.kind.has_colour:
            _draw_results(block, page.left + _TABLE_WIDTH + 2, rank, rating, most_games)
    return block


def _draw_results(block: Page, x: int, y: int, rating: BoardRating, most_games: int) -> None:
    """A bar of wins, draws and losses. Each has its own shade, for those who cannot tell the colours."""
    parts = (
        (rating.won, "■", palette.GOOD),
        (rating.drawn, "=", palette.NOTICE),
        (rating.lost, "·", palette.BAD),
    )
    scale = min(_LONGEST_MARK, _BAR_WIDTH / max(1, most_games))
    start, so_far = x, 0
    for count, mark, style in parts:
        so_far += count
        length = start + round(so_far * scale) - x
        if length:
            x = block.put(x, y, mark * length, style)


def _news(page: Page, wording: Wording, news: Sequence[Match | Joining]) -> Page:
    block = page.scratch()
    y = block.heading(page.left, 0, wording.say("linked.news"), page.span)
    indent = _DATE_WIDTH if page.wide else 0
    date = ""
    for item in news:
        if wording.date(item.at) != date:
            date = wording.date(item.at)
            block.put(page.left, y, date, palette.LABEL)
            y += 0 if indent else 1
        text, style = in_words(wording, item), palette.TEXT
        if isinstance(item, Joining):
            style = palette.GOOD
        elif item.takes_the_lead:
            text += " " + wording.say("linked.takes_the_lead", board=board_of(item.first))
            style = palette.NOTICE
        y = block.paragraph(page.left + indent, y, text, page.span - indent, style)
    return block
