"""Scores and news as files that the host BBS can show: `.ans` in CP437 and `.txt` and `.asc` in ASCII."""

from collections.abc import Iterable

from engine.flut.game import PACES
from engine.names import DOOR_REALM
from engine.store.store import Store
from engine.time import system_clock
from screens.club.reports import draw_table, hall_blocks, news_blocks, read_news
from screens.terminal.ansi import AnsiPainter
from screens.terminal.kinds import KINDS
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_WIDTH = 79
_RANKS, _NEWS_ITEMS = 10, 15


def draw_bulletins(store: Store, language: str) -> dict[str, bytes]:
    """Each file's name and content."""
    files = {}
    standings, news = store.indexes.standings(), read_news(store)[:_NEWS_ITEMS]
    for kind, suffix in ((KINDS["ansi"], "ans"), (KINDS["plain"], "txt"), (KINDS["plain"], "asc")):
        wording = Wording(language, kind.charset, store.schedule, system_clock)
        wording.realm, wording.renamed = DOOR_REALM, store.users.renamed()
        page = Page(kind, _WIDTH, 0)
        tables = page.scratch()
        for column, pace in enumerate(PACES):
            draw_table(
                tables, wording, page.left + column * 39, pace, standings.top.get(pace, [])[:_RANKS], 1
            )
        scores = [tables, *hall_blocks(page, wording, standings)]
        title = wording.say("title.rankings", n=standings.season)
        files[f"scores.{suffix}"] = _render(page, title, scores, gap=1)
        files[f"news.{suffix}"] = _render(
            page, wording.say("title.news"), news_blocks(page, wording, news), gap=0
        )
    return files


def _render(template: Page, title: str, blocks: Iterable[Page], gap: int) -> bytes:
    page, y = template.scratch(), 2
    page.put(0, 0, f"  flutdoor: {title}".ljust(_WIDTH), palette.BAR)
    for block in blocks:
        page.blit(0, y, block.rows)
        y += len(block.rows) + gap
    if page.scrolling:
        return "".join(f"{text.rstrip()}\r\n" for text, _ in page.rows).encode("ascii")
    return AnsiPainter(page.kind.charset).as_art(page.rows)
