"""The seats and their scores: as a panel, as a strip for narrow screens, or as plain lines.

Each function returns the row below what it has drawn.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from engine.flut.game import Seat
from engine.flut.rules import seat_letter
from screens.flut.drawing.sprites import seat_chip, seat_style
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page

PANEL_WIDTH = 23
_PANEL_INDENT = 4  # past the seat's letter
_POINTS_WIDTH = 3
_WIDEST_IN_STRIP = 26


class Score(NamedTuple):
    number: int  # of the seat
    seat: Seat
    points: int
    note: Message
    is_awaited: bool
    has_left: bool


def draw_score_panel(page: Page, wording: Wording, x: int, y: int, scores: Sequence[Score]) -> int:
    width = PANEL_WIDTH - _PANEL_INDENT
    for score in scores:
        name = describe.seat_name(wording, score.seat, width - _POINTS_WIDTH)
        page.put(x, y, f" {seat_letter(score.number)} ", seat_chip(score.number))
        page.put(x + _PANEL_INDENT, y, name, palette.STRONG if score.is_awaited else palette.TEXT)
        page.right(x + PANEL_WIDTH, y, str(score.points), seat_style(score.number))
        page.fit(x + _PANEL_INDENT, y + 1, score.note.text, width, score.note.style)
        y += 2
    return y


def draw_score_strip(page: Page, wording: Wording, scores: Sequence[Score]) -> int:
    per_row = 2 if len(scores) <= 4 else 3
    pitch = min(page.width // per_row, _WIDEST_IN_STRIP)
    left = page.centred(pitch * per_row)
    for index, score in enumerate(scores):
        y, column = divmod(index, per_row)
        x = left + column * pitch
        page.put(x, y, _sign(score), palette.NOTICE)
        page.put(x + 1, y, seat_letter(score.number), seat_chip(score.number))
        name_left = page.put(x + 3, y, str(score.points), seat_style(score.number)) + 1
        page.put(name_left, y, describe.seat_name(wording, score.seat, x + pitch - name_left))
    return ceil(len(scores) / per_row)


def draw_score_lines(page: Page, wording: Wording, y: int, scores: Sequence[Score]) -> int:
    for score in scores:
        name = describe.seat_name(wording, score.seat)
        line = f"{seat_letter(score.number)} {name}: {score.points}  {score.note.text}"
        y = page.paragraph(0, y, line, page.width)
    return y


def _sign(score: Score) -> str:
    if score.is_awaited:
        return ">"
    return "x" if score.has_left else " "
