"""Draws the tables of callers: a day's solvers, and the ranking by stars. Both have a picture and a gauge."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.names import Person
from screens.terminal.canvas import GREY, YELLOW, Style, style
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.ending import bar_glyph
from screens.ui.frame import Message
from screens.ui.page import Mention, Page
from screens.ui.pictures import picture, width_of

_NAME_WIDTH = 20
_PICTURE = (11, 5)  # columns, rows
_LOWEST_WITH_PICTURE = 15
_MEDALS = {1: palette.NOTICE, 2: palette.STRONG, 3: style(YELLOW)}
_LONGEST_GAUGE, _SHORTEST_GAUGE = 36, 8


class Line(NamedTuple):
    place: int
    person: Person
    result: str
    amount: int  # how long its gauge is


def head_block(page: Page, picture_name: str, lines: Sequence[Message], heading: str = "") -> Page:
    """A picture with a few lines beside it, and the table's heading."""
    block = page.scratch()
    has_room = not page.scrolling and page.height >= _LOWEST_WITH_PICTURE
    art = picture(page.kind, picture_name, *_PICTURE) if has_room else []
    block.blit(page.left, 0, art)
    indent = width_of(art) + 2 if art else 0
    y = 1 if art else 0
    for line in lines:
        y = block.paragraph(page.left + indent, y, line.text, page.span - indent, line.style)
    if heading:
        block.heading(page.left, len(block.rows) + 1, heading, page.span)
    return block


def line_blocks(page: Page, wording: Wording, lines: Sequence[Line], own_id: str) -> Iterator[Page]:
    largest = max([1, *(line.amount for line in lines)])
    result_width = max((len(line.result) for line in lines), default=0)
    for line in lines:
        block = page.scratch()
        is_own = line.person.id == own_id
        medal = _MEDALS.get(line.place, style(GREY))
        text_style: Style = palette.SELECTED if is_own else palette.TEXT
        x = block.put(page.left, 0, f"{'>' if is_own else ' '}{line.place:>3} ", medal)
        name_width = min(_NAME_WIDTH, page.left + page.span - x - result_width - 1)
        block.put(x, 0, wording.name(line.person, name_width).ljust(name_width), text_style)
        block.mentions.append(Mention(x, 0, name_width, line.person))
        x = block.put(x + name_width, 0, f" {line.result:>{result_width}}", text_style) + 2
        room = min(_LONGEST_GAUGE, page.left + page.span - x)
        if room >= _SHORTEST_GAUGE and not page.scrolling:
            gauge = bar_glyph(page) * round(room * line.amount / largest)
            block.put(x, 0, gauge, _MEDALS.get(line.place, palette.LABEL))
        yield block
