"""Draws the rating tables, one for each pace."""

from collections.abc import Iterator, Sequence

from engine.club.ratings import Rating
from engine.club.standings import TOP_KEPT, Standings
from engine.flut.game import PACES, Pace
from screens.terminal.canvas import Style
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_TABLE_WIDTH = 37
_TABLE_PITCH = _TABLE_WIDTH + 2
_NAME_WIDTH = 19
_POINTS_END = 29
_HEADER_ROWS = 2


def ranking_blocks(page: Page, wording: Wording, standings: Standings, own_id: str) -> Iterator[Page]:
    """A pageful at a time: the tables side by side where there is room, or else one after the other."""
    groups = [PACES] if page.wide else [(pace,) for pace in PACES]
    rows_per_page = max(1, page.height - _HEADER_ROWS - 1)
    for paces in groups:
        longest = max(len(standings.top.get(pace, ())) for pace in paces)
        last_rank = max(1, longest)  # an empty table is shown too
        for first in range(1, last_rank + 1, rows_per_page):
            yield tables_block(page, wording, standings, paces, range(first, first + rows_per_page), own_id)
    if not any(standings.top.values()):
        yield page.text_block(wording.say("club.how_to_rank"), palette.LABEL)
    if any(len(table) >= TOP_KEPT for table in standings.top.values()):
        yield page.text_block(wording.say("club.only_the_top", n=TOP_KEPT), palette.LABEL)


def tables_block(
    page: Page, wording: Wording, standings: Standings, paces: Sequence[Pace], ranks: range, own_id: str = ""
) -> Page:
    """These ranks of each table, side by side."""
    block = page.scratch()
    for column, pace in enumerate(paces):
        x = page.left + column * _TABLE_PITCH
        block.heading(x, 0, wording.say(f"flut.{pace}"), _TABLE_WIDTH)
        table = standings.top.get(pace, [])
        rows = [(rank, rating) for rank, rating in enumerate(table, 1) if rank in ranks]
        if rows:
            _draw_rows(block, wording, x, rows, own_id)
        elif 1 in ranks:
            block.paragraph(x, 1, wording.say("club.no_ratings"), _TABLE_WIDTH)
    return block


def _draw_rows(block: Page, wording: Wording, x: int, rows: list[tuple[int, Rating]], own_id: str) -> None:
    block.right(x + _POINTS_END, 1, wording.say("club.rating"), palette.LABEL)
    block.right(x + _TABLE_WIDTH, 1, wording.say("club.won"), palette.LABEL)
    for y, (rank, rating) in enumerate(rows, _HEADER_ROWS):
        name = wording.name(rating.person, _NAME_WIDTH)
        style = _row_style(rank, is_own=rating.person.id == own_id)
        block.put(x, y, f"{rank:>3} {name:<{_NAME_WIDTH}} {rating.points:>5.0f}", style)
        block.right(x + _TABLE_WIDTH, y, f"{rating.wins}/{rating.games}", style)


def _row_style(rank: int, is_own: bool) -> Style:
    if is_own:
        return palette.NOTICE
    return palette.STRONG if rank == 1 else palette.TEXT
