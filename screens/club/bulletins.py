"""Scores and news as files that the host BBS can show: `.ans` in CP437 and `.txt` and `.asc` in ASCII."""

from collections.abc import Iterable
from datetime import datetime

from engine.flut.game import PACES
from engine.people import DOOR_REALM
from engine.store.store import Store
from screens import palette
from screens.club.reports import draw_table, hall_blocks, news_blocks, read_news
from screens.page import Page
from screens.terminal.ansi import AnsiPainter
from screens.terminal.kinds import KINDS
from screens.voice import Voice

_WIDTH = 79
_RANKS, _NEWS_ITEMS = 10, 15


def write_bulletins(store: Store, language: str, now: datetime) -> None:
    with store.folder.change() as change:  # read under the lock, so an older state never replaces a newer
        standings, news = store.indexes.standings(), read_news(store)[:_NEWS_ITEMS]
        for kind, suffix in ((KINDS["ansi"], "ans"), (KINDS["plain"], "txt"), (KINDS["plain"], "asc")):
            voice = Voice(language, kind.charset, store.schedule, lambda: now)
            voice.realm, voice.renamed = DOOR_REALM, store.users.renamed()
            page = Page(kind, _WIDTH, 0)
            tables = page.scratch()
            for column, pace in enumerate(PACES):
                draw_table(
                    tables, voice, page.left + column * 39, pace, standings.top.get(pace, [])[:_RANKS], 1
                )
            scores = [tables, *hall_blocks(page, voice, standings)]
            title = voice.say("title.rankings", n=standings.season)
            change.write(f"bulletins/scores.{suffix}", _render(page, title, scores, gap=1))
            change.write(
                f"bulletins/news.{suffix}",
                _render(page, voice.say("title.news"), news_blocks(page, voice, news), gap=0),
            )


def _render(template: Page, title: str, blocks: Iterable[Page], gap: int) -> bytes:
    page, y = template.scratch(), 2
    page.put(0, 0, f"  flutdoor: {title}".ljust(_WIDTH), palette.BAR)
    for block in blocks:
        page.blit(0, y, block.rows)
        y += len(block.rows) + gap
    if page.scrolling:
        return "".join(f"{text.rstrip()}\r\n" for text, _ in page.rows).encode("ascii")
    return AnsiPainter(page.kind.charset).as_art(page.rows)
