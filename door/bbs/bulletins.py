"""Scores, news and a hub's league as files for a BBS: `.ans` in CP437, `.txt` and `.asc` in ASCII."""

from collections.abc import Iterable

from door.bbs.host_codes import defuse_file
from engine.flut.game import PACES
from engine.names import DOOR_REALM
from engine.store.store import Store
from engine.time import system_clock
from screens.club.drawing.hall import hall_blocks
from screens.club.drawing.league import league_blocks
from screens.club.drawing.news import paper_pages
from screens.club.drawing.rankings import Spread, spread_block
from screens.club.league import read_league
from screens.club.news import read_news
from screens.flut.drawing.ladder_table import top_climbers_block
from screens.terminal.ansi import AnsiPainter
from screens.terminal.kinds import KINDS
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_TERMINAL_BY_SUFFIX = {"ans": "ansi", "txt": "plain", "asc": "plain"}
_WIDTH = 79
_RANKS = range(1, 11)
_CHAMPIONS = 6
_NEWS_ITEMS = 15
_PAPER_ROWS = 200  # enough for them all on one page


def draw_bulletins(store: Store, language: str, for_members: bool = False) -> dict[str, bytes]:
    """Each file's name and content. However they are drawn, they hold nothing that a host would obey."""
    realm = "" if for_members else DOOR_REALM  # on other boards, every name needs its tag
    return {name: defuse_file(content) for name, content in _draw_files(store, language, realm).items()}


def _draw_files(store: Store, language: str, realm: str) -> dict[str, bytes]:
    standings = store.indexes.standings()
    news = read_news(store)[:_NEWS_ITEMS]
    league = read_league(store)
    files = {}
    for suffix, terminal in _TERMINAL_BY_SUFFIX.items():
        kind = KINDS[terminal]
        wording = Wording(language, kind.charset, store.schedule, system_clock)
        wording.realm = realm
        wording.renamed = store.users.renamed()
        page = Page(kind, _WIDTH, 0)

        tables = spread_block(page, wording, standings, Spread(PACES, _RANKS, has_podium=True))
        scores = [tables]
        if standings.ladder.top:
            scores.append(top_climbers_block(page, wording, standings.ladder, len(_RANKS)))
        scores += hall_blocks(page, wording, standings, _CHAMPIONS)
        scores_title = wording.say("title.rankings", n=standings.season)
        files[f"scores.{suffix}"] = _render(page, scores_title, scores)

        paper = paper_pages(page, wording, news, _PAPER_ROWS)
        files[f"news.{suffix}"] = _render(page, wording.say("title.news"), paper)

        if league.table:
            blocks = league_blocks(page, wording, league)
            files[f"league.{suffix}"] = _render(page, wording.say("title.league"), blocks)
    return files


def _render(template: Page, title: str, blocks: Iterable[Page]) -> bytes:
    page = template.scratch()
    page.put(0, 0, f"  flutdoor: {title}".ljust(_WIDTH), palette.BAR)
    y = 2
    for block in blocks:
        page.blit(0, y, block.rows)
        y += len(block.rows) + 1
    if page.scrolling:
        return "".join(f"{text.rstrip()}\r\n" for text, _ in page.rows).encode("ascii")
    return AnsiPainter(page.kind.charset).as_art(page.rows)
