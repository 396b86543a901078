"""Draws badges: the shelves with all of them, and the page that presents new ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.club.badges import SHELVES, Badge
from screens.terminal.canvas import Row, blank_row
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.ending import GOLD, banner_block, bar_glyph
from screens.ui.page import Page
from screens.ui.pager import Block
from screens.ui.pictures import dimmed, enlarged, picture, width_of

PICTURE_WIDTH, PICTURE_ROWS = 8, 4
TEXT_WIDTH = 27  # beside a picture, where how to earn a badge has three lines
_CELL_WIDTH, _CELL_PITCH = 37, 39
_ROWS_FOR_LARGE_PICTURE = 18
_BANNER_ROWS = 5


class Exhibit(NamedTuple):
    badge: Badge
    is_earned: bool
    progress: int = 0  # towards its goal


def badge_picture(page: Page, name: str, is_earned: bool) -> list[Row]:
    rows = picture(page.kind, f"badges.{name}", PICTURE_WIDTH, PICTURE_ROWS)
    return rows if is_earned else dimmed(rows)


def shelf_blocks(page: Page, wording: Wording, exhibits: dict[str, Exhibit]) -> Iterator[Block]:
    """Each shelf begins a page, with its sign in the place of the first badge."""
    for shelf, badges in SHELVES.items():
        on_shelf = [exhibits[badge.name] for badge in badges]
        cells = [_cell(page, wording, exhibit) for exhibit in on_shelf]
        yield None
        yield from _in_columns(page, [_sign(page, wording, shelf, on_shelf), *cells])


def presentation_blocks(page: Page, wording: Wording, badges: Sequence[Badge]) -> Iterator[Page]:
    word = wording.say("badges.word" if len(badges) == 1 else "badges.word_for_several")
    banner = banner_block(page, word, GOLD, _BANNER_ROWS, palette.NOTICE)
    if len(badges) == 1 and page.height >= _ROWS_FOR_LARGE_PICTURE:
        yield from (banner, _on_a_pedestal(page, wording, badges[0]))
        return
    if not page.kind.has_colour:  # on a full page its letters would run into the title bar
        banner.rows.insert(0, blank_row(page.width))
    yield banner
    yield from _in_columns(page, [_cell(page, wording, Exhibit(badge, True)) for badge in badges])


def _on_a_pedestal(page: Page, wording: Wording, badge: Badge) -> Page:
    block = page.scratch()
    rows = enlarged(page.kind, f"badges.{badge.name}")
    block.blit(page.centred(width_of(rows)), 0, rows)
    plaque = f"  {wording.say(f'badges.{badge.name}')}  "
    block.put(page.centred(len(plaque)), len(rows) + 1, plaque, palette.INVITING)
    block.centre(len(rows) + 2, wording.say(f"badges.{badge.name}_how"), palette.STRONG)
    return block


def _in_columns(page: Page, cells: list[Page]) -> Iterator[Page]:
    """Two side by side, where there is room."""
    across = 2 if page.wide else 1
    for first in range(0, len(cells), across):
        block = page.scratch()
        for column, cell in enumerate(cells[first : first + across]):
            x = page.left + column * _CELL_PITCH
            room = page.width - x
            block.blit(x, 0, [(text[:room], styles[:room]) for text, styles in cell.rows])
        yield block


def _sign(page: Page, wording: Wording, shelf: str, exhibits: Sequence[Exhibit]) -> Page:
    cell = page.scratch()
    earned = len([exhibit for exhibit in exhibits if exhibit.is_earned])
    y = cell.heading(0, 0, wording.say(f"shelves.{shelf}"), _CELL_WIDTH)
    y = cell.paragraph(0, y, wording.say(f"shelves.{shelf}_about"), _CELL_WIDTH, palette.LABEL)
    x = cell.put(0, y, wording.say("solved.of", n=earned, of=len(exhibits)), palette.STRONG)
    if not page.scrolling:
        x = cell.put(x + 1, y, bar_glyph(page) * 2 * earned, palette.NOTICE)
        cell.put(x, y, "·" * 2 * (len(exhibits) - earned), palette.FAINT)
    return cell


def _cell(page: Page, wording: Wording, exhibit: Exhibit) -> Page:
    cell = page.scratch()
    badge = exhibit.badge
    name, how = wording.say(f"badges.{badge.name}"), wording.say(f"badges.{badge.name}_how")
    progress = ""
    if badge.goal > 1 and not exhibit.is_earned:
        progress = f"{exhibit.progress}/{badge.goal}"
    if page.scrolling:  # there, words beside a picture would be read out mixed with it
        mark = "x" if exhibit.is_earned else " "  # not in square brackets, which stand round keys
        cell.paragraph(0, 0, f"({mark}) {name}: {how} {progress}", page.span)
        return cell
    cell.blit(0, 0, badge_picture(page, badge.name, exhibit.is_earned))
    x = _CELL_WIDTH - TEXT_WIDTH
    if exhibit.is_earned:
        cell.put(x, 0, f" {name} ", palette.INVITING)
    else:
        cell.put(x, 0, f"{name}  {progress}", palette.STRONG)
    cell.paragraph(x, 1, how, TEXT_WIDTH)
    return cell
