"""Draws the ladder, and beside it the rival that is selected."""

from collections.abc import Collection
from typing import NamedTuple

from engine.club.ladder import ALL_STARS, RIVALS, SEATS, Climb, LadderTable, Star
from screens.terminal.canvas import YELLOW, Row, Style, style
from screens.text.describe import rival_name, short_rival_name
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pictures import dimmed, picture, undistorted, width_of

STAR, NO_STAR = "*", "-"

_WOOD = style(YELLOW)
_NAME_WIDTH = 9
_PORTRAIT_WIDTH, _PORTRAIT_ROWS = 22, 10
_TALL_LADDER_ROWS = 2 * len(RIVALS) - 1
_TALL_LADDER_WIDTH = 26  # with the gap after it
_SHORT_LADDER_WIDTH = 16
_PAPER_PITCH = 17
_FACE_PITCH, _FACE_ROWS, _MOST_IN_A_ROW = 12, 5, 5
RIVALS_IN_A_ROW_HEIGHT = _FACE_ROWS + 1  # with their names
_GUTTER = 3
_GREETING_ROWS = 3


class LadderView(NamedTuple):
    climb: Climb
    table: LadderTable
    selected: int
    under_way: Collection[int]  # the rivals against which a game is running


class Spot(NamedTuple):
    x: int
    y: int
    width: int


def draw_ladder(page: Page, wording: Wording, view: LadderView) -> dict[int, Spot]:
    """Returns where each rival can be clicked."""
    if page.scrolling:
        _draw_on_paper(page, wording, view)
        return {}
    if page.kind.is_touched:
        return _draw_for_thumbs(page, wording, view)
    if page.wide and page.height > _TALL_LADDER_ROWS:
        return _draw_wide(page, wording, view)
    return _draw_narrow(page, wording, view)


def draw_rivals_in_a_row(wording: Wording, block: Page) -> None:
    """The first few, for the manual and for an empty lobby."""
    count = min(_MOST_IN_A_ROW, block.span // _FACE_PITCH)
    for index, rival in enumerate(RIVALS[:count]):
        x = block.left + index * _FACE_PITCH
        block.blit(x, 0, picture(block.kind, f"rivals.rival_{rival}", _FACE_PITCH, _FACE_ROWS))
        block.put(x + 3, _FACE_ROWS, short_rival_name(wording, rival), palette.LABEL)


def standing(wording: Wording, table: LadderTable, climb: Climb) -> str:
    if not climb.stars:
        return wording.say("ladder.unranked")
    place = table.place_of(climb)
    stars = f"{len(climb.stars)}/{ALL_STARS}"
    return wording.say("ladder.standing", rung=climb.rung, stars=stars, place=place, of=table.size)


def _draw_wide(page: Page, wording: Wording, view: LadderView) -> dict[int, Spot]:
    top = (page.height - _TALL_LADDER_ROWS + 1) // 2
    spots = {}
    for index, rival in enumerate(reversed(RIVALS)):
        y = top + 2 * index
        page.put(page.left, y, f"├─{rival:─>2}─┤", _WOOD)
        if rival != RIVALS[0]:
            page.put(page.left, y + 1, "│    │", _WOOD)
        end = _draw_name_and_stars(page, wording, page.left + 7, y, view, rival)
        spots[rival] = Spot(page.left, y, end - page.left)

    x = page.left + _TALL_LADDER_WIDTH
    width = page.span - _TALL_LADDER_WIDTH
    page.blit(x, top, _portrait(page, view))
    beside = _PORTRAIT_WIDTH + _GUTTER
    y = page.paragraph(
        x + beside, top + 1, rival_name(wording, view.selected), width - beside, palette.NOTICE
    )
    y = page.paragraph(x + beside, y, _rung_in_words(wording, view), width - beside, palette.LABEL)
    page.paragraph(x + beside, y + 1, wording.say(f"rival_{view.selected}.way"), width - beside)

    y = top + _PORTRAIT_ROWS + 1
    page.paragraph(x, y, _greeting(wording, view), width, palette.STRONG)
    _draw_stars_to_win(page, wording, x, y + 2, view)
    page.put(x, y + 6, "─" * width, palette.FAINT)
    page.paragraph(x, y + 7, standing(wording, view.table, view.climb), width, palette.LABEL)
    return spots


def _draw_narrow(page: Page, wording: Wording, view: LadderView) -> dict[int, Spot]:
    spots = {}
    for y, rival in enumerate(reversed(RIVALS), 1):
        page.put(page.left - 1, y, f"{rival:>2}", _WOOD)
        end = _draw_name_and_stars(page, wording, page.left + 1, y, view, rival)
        spots[rival] = Spot(page.left, y, end - page.left)
    page.focus_row = spots[view.selected].y
    portrait = _portrait(page, view)
    x = page.left + _SHORT_LADDER_WIDTH + (_PORTRAIT_WIDTH - width_of(portrait)) // 2
    page.blit(x, 1 + (_PORTRAIT_ROWS - len(portrait)) // 2, portrait)

    x, y = page.left, len(RIVALS) + 2
    if page.wide:  # but short, so the words go beside the portrait
        x, y = page.left + _SHORT_LADDER_WIDTH + _PORTRAIT_WIDTH + _GUTTER, 1
    width = page.left + page.span - 1 - x
    lines = [
        (rival_name(wording, view.selected), palette.NOTICE),
        (wording.say(f"rival_{view.selected}.way"), palette.TEXT),
        (_greeting(wording, view), palette.STRONG),
        (standing(wording, view.table, view.climb), palette.LABEL),
    ]
    for text, ink in lines:
        y = page.paragraph_within(x, y, text, width, ink, page.height)
    return spots


def _draw_for_thumbs(page: Page, wording: Wording, view: LadderView) -> dict[int, Spot]:
    """The rungs are buttons, twice as high as text. So they go below the portrait, in two columns."""
    page.blit(page.left, 1, _portrait(page, view))
    x = page.left + _PORTRAIT_WIDTH + 1
    width = page.width - x
    y = page.paragraph(x, 1, rival_name(wording, view.selected), width, palette.NOTICE)
    way = wording.say(f"rival_{view.selected}.way")
    page.paragraph_within(x, y + 1, way, width, palette.TEXT, _PORTRAIT_ROWS + 1)
    page.paragraph(page.left, _PORTRAIT_ROWS + 1, _greeting(wording, view), page.span, palette.STRONG)

    rows = len(RIVALS) // 2
    bottom = _PORTRAIT_ROWS + _GREETING_ROWS + rows
    spots = {}
    for index, rival in enumerate(RIVALS):
        column, rung = divmod(index, rows)
        x, y = page.left + column * (page.width // 2), bottom - rung
        page.put(x, y, f"{rival:>2}", _WOOD)
        spots[rival] = Spot(x, y, _draw_name_and_stars(page, wording, x + 3, y, view, rival) - x)
    page.paragraph(page.left, bottom + 1, standing(wording, view.table, view.climb), page.span, palette.LABEL)
    return spots


def _draw_on_paper(page: Page, wording: Wording, view: LadderView) -> None:
    """The rivals go across and come last, so that only the portrait can scroll out of a small window."""
    page.blit(0, 0, _portrait(page, view))
    about = f"{rival_name(wording, view.selected)}. {wording.say(f'rival_{view.selected}.way')}"
    y = page.paragraph(0, len(page.rows) + 1, about, page.width)
    top = page.paragraph(0, y, _greeting(wording, view), page.width) + 1
    per_row = max(1, page.width // _PAPER_PITCH)
    for index, rival in enumerate(RIVALS):
        row, column = divmod(index, per_row)
        entry = f"{rival:>2} {short_rival_name(wording, rival)} {_stars(view, rival)}"
        page.put(column * _PAPER_PITCH, top + row, entry)
    page.paragraph(0, len(page.rows) + 1, standing(wording, view.table, view.climb), page.width)


def _draw_name_and_stars(page: Page, wording: Wording, x: int, y: int, view: LadderView, rival: int) -> int:
    """Returns the column after them."""
    name = f" {short_rival_name(wording, rival):{_NAME_WIDTH}} "
    stars = f"{_stars(view, rival):3}"
    if rival == view.selected:
        return page.put(x, y, name + stars, palette.SELECTED)
    end = page.put(x, y, name, _name_style(view, rival))
    return page.put(end, y, stars, palette.NOTICE)


def _name_style(view: LadderView, rival: int) -> Style:
    if rival == view.climb.next_rival:
        return palette.GOOD
    return palette.TEXT if _can_be_played(view, rival) else palette.LABEL


def _can_be_played(view: LadderView, rival: int) -> bool:
    return view.climb.is_open(rival) or rival in view.under_way


def _stars(view: LadderView, rival: int) -> str:
    """Nothing for a rival that is not open, which tells it apart without colour."""
    if not _can_be_played(view, rival):
        return ""
    return (STAR * view.climb.stars_from(rival)).ljust(len(SEATS), NO_STAR)


def _portrait(page: Page, view: LadderView) -> list[Row]:
    """A rival keeps to the shadows until it can be played."""
    rows = undistorted(page.kind, f"rivals.rival_{view.selected}", _PORTRAIT_WIDTH, _PORTRAIT_ROWS)
    return rows if _can_be_played(view, view.selected) else dimmed(rows)


def _rung_in_words(wording: Wording, view: LadderView) -> str:
    return wording.say("ladder.rung", rung=view.selected, of=len(RIVALS))


def _greeting(wording: Wording, view: LadderView) -> str:
    if not _can_be_played(view, view.selected):
        below = short_rival_name(wording, view.selected - 1)
        return wording.say("ladder.opened_by", name=below)
    words = wording.say(f"rival_{view.selected}.greeting")
    return f'"{words}"'


def _draw_stars_to_win(page: Page, wording: Wording, x: int, top: int, view: LadderView) -> None:
    for y, seat in enumerate(SEATS, top):
        if Star(view.selected, seat) in view.climb.stars:
            page.put(x, y, f"{STAR} {wording.say(f'ladder.star_won_{seat}')}", palette.NOTICE)
        else:
            page.put(x, y, f"{NO_STAR} {wording.say(f'ladder.star_{seat}')}")
