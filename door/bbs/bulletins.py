"""Scores, news and a hub's league as files for a BBS: `.ans` in CP437, `.txt` and `.asc` in ASCII."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from door.bbs.host_codes import defuse_file
from engine.flut.game import PACES
from engine.names import DOOR_REALM
from engine.store.errors import StoreError
from engine.store.store import Store
from engine.time import system_clock
from screens.club.drawing.hall import hall_blocks
from screens.club.drawing.league import league_blocks
from screens.club.drawing.news import paper_pages
from screens.club.drawing.rankings import Spread, spread_block
from screens.club.league import read_league
from screens.club.news import read_news
from screens.flut.drawing.ladder_table import top_climbers_block
from screens.samotnik.tables import record_lines, solver_lines, star_lines
from screens.terminal.ansi import AnsiPainter
from screens.terminal.kinds import KINDS
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.caller_table import line_blocks
from screens.ui.page import Page

_TERMINAL_BY_SUFFIX = {"ans": "ansi", "txt": "plain", "asc": "plain"}
_WIDTH = 79
_RANKS = range(1, 11)
_CHAMPIONS = 6
_NEWS_ITEMS = 15
_PAPER_ROWS = 200  # enough for them all on one page


def draw_bulletins(
    store: Store, language: str, board_name: str = "", for_members: bool = False
) -> dict[str, bytes]:
    """Each file's name and content. However they are drawn, they hold nothing that a host would obey."""
    realm = "" if for_members else DOOR_REALM  # on other boards, every name needs its tag
    files = _draw_files(store, language, board_name, realm)
    return {name: defuse_file(content) for name, content in files.items()}


def _draw_files(store: Store, language: str, board_name: str, realm: str) -> dict[str, bytes]:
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
        scores += _samotnik_blocks(store, page, wording)
        scores_title = wording.say("title.rankings", n=standings.season)
        files[f"scores.{suffix}"] = _render(page, board_name, scores_title, scores)

        paper = paper_pages(page, wording, news, _PAPER_ROWS, board_name="")  # the title bar has it
        files[f"news.{suffix}"] = _render(page, board_name, wording.say("title.news"), paper)

        if league.table:
            blocks = league_blocks(page, wording, league)
            files[f"league.{suffix}"] = _render(page, board_name, wording.say("title.league"), blocks)
    return files


def _samotnik_blocks(store: Store, page: Page, wording: Wording) -> Iterator[Page]:
    """The day is named, since a bulletin stands until the next change."""
    today = store.schedule.day(store.clock.now())
    tables = {}
    with suppress(StoreError):  # Flut's tables are worth showing without these
        tables[wording.say("journey.collectors")] = star_lines(store.stars.ranking())
        tables[wording.say("title.daily", day=today)] = solver_lines(wording, store.solitaire.daily(today))
        tables[wording.say("bulletin.records")] = record_lines(wording, store.solitaire.records().values())
    for heading, lines in tables.items():
        if lines:
            block = page.scratch()
            block.heading(page.left, 0, f"Samotnik: {heading}", page.span)
            for line in line_blocks(page, wording, lines[: len(_RANKS)], own_id=""):
                block.blit(0, len(block.rows), line.rows)
            yield block


def _render(template: Page, board_name: str, title: str, blocks: Iterable[Page]) -> bytes:
    page = template.scratch()
    page.put(0, 0, f"  {page.spell(board_name) or 'flutdoor'}: {title}".ljust(_WIDTH), palette.BAR)
    y = 2
    for block in blocks:
        page.blit(0, y, block.rows)
        y += len(block.rows) + 1
    if page.scrolling:
        return "".join(f"{text.rstrip()}\r\n" for text, _ in page.rows).encode("ascii")
    return AnsiPainter(page.kind.charset).as_art(page.rows)
