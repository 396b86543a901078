"""The talk in the panel beside the board: who watches, and the latest posts."""

from collections.abc import Sequence
from typing import NamedTuple

from screens.flut.drawing.scores import PANEL_WIDTH
from screens.flut.drawing.sprites import seat_style
from screens.terminal.canvas import Row, joined, run
from screens.text.wording import Wording
from screens.text.words import wrapped
from screens.ui import palette
from screens.ui.page import Page

_FEWEST_ROWS = 3
_INDENT = " "  # of a post's further lines, so that the names stand out where there is no colour


class Remark(NamedTuple):
    """A post, spelled for the terminal."""

    seat: int | None  # None for somebody who only watches
    name: str
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def draw_talk(
    page: Page, wording: Wording, x: int, y: int, watchers: Sequence[str], remarks: Sequence[Remark]
) -> bool:
    """From `y` to the foot of the page. False if there is no room for the whole of the latest remark."""
    if page.height - y < _FEWEST_ROWS:
        return False
    y = page.heading(x, y, wording.say("keys.talk"), PANEL_WIDTH)
    if watchers:
        label_end = page.put(x, y, wording.say("table.watchers"), palette.LABEL) + 1
        page.fit(label_end, y, ", ".join(watchers), x + PANEL_WIDTH - label_end, palette.LABEL)
        y += 1
    if not remarks:
        page.paragraph_within(x, y, wording.say("table.say_hello"), PANEL_WIDTH, palette.TEXT, page.height)
    rows: list[Row] = []
    for remark in reversed(remarks):
        more = _rows_of(remark)
        if y + len(rows) + len(more) > page.height:
            break
        rows = more + rows
    page.blit(x, y, rows)
    return bool(rows) or not remarks


def _rows_of(remark: Remark) -> list[Row]:
    first, *rest = wrapped(str(remark), PANEL_WIDTH - len(_INDENT))
    name_style = seat_style(remark.seat) if remark.seat else palette.LABEL
    after_name = len(remark.name) + 1
    first_row = joined([run(first[:after_name], name_style), run(first[after_name:], palette.TEXT)])
    return [first_row, *(run(_INDENT + line, palette.TEXT) for line in rest)]
