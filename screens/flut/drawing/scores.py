"""The seats and their scores: as a panel, as a strip for narrow screens, or as plain lines.

Each function returns the row below what it has drawn.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.flut.rules import seat_letter
from screens.flut.drawing.buckets import seat_chip, seat_style
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page

PANEL = 24


class Score(NamedTuple):
    seat: int
    name: Callable[[int], str]  # takes the room that there is
    points: int
    note: Message
    sign: str  # > awaited, x has left


def draw_score_panel(page: Page, x: int, y: int, scores: list[Score]) -> int:
    width = PANEL - 1
    for score in scores:
        page.put(x, y, f" {seat_letter(score.seat)} ", seat_chip(score.seat))
        page.put(x + 4, y, score.name(width - 7), palette.STRONG if score.sign == ">" else palette.TEXT)
        page.right(x + width, y, str(score.points), seat_style(score.seat))
        page.fit(x + 4, y + 1, score.note.text, width - 4, score.note.style)
        y += 2
    return y


def draw_score_strip(page: Page, scores: list[Score]) -> int:
    across = 2 if len(scores) <= 4 else 3
    pitch = min(page.width // across, 26)
    for index, score in enumerate(scores):
        x, y = page.centred(pitch * across) + index % across * pitch, index // across
        page.put(x, y, score.sign, palette.NOTICE)
        page.put(x + 1, y, seat_letter(score.seat), seat_chip(score.seat))
        end = page.put(x + 3, y, str(score.points), seat_style(score.seat)) + 1
        page.put(end, y, score.name(x + pitch - end))
    return (len(scores) + across - 1) // across


def draw_score_lines(page: Page, y: int, scores: list[Score]) -> int:
    for score in scores:
        y = page.paragraph(
            0, y, f"{seat_letter(score.seat)} {score.name(20)}: {score.points}  {score.note.text}", page.width
        )
    return y
