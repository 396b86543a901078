"""The race: each seat's full buckets against the number that wins.

It is a panel, a strip for narrow screens, or plain lines. Each function returns the row below its drawing.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from engine.flut.game import Seat
from engine.flut.rules import seat_letter
from screens.flut.drawing.shapes import shapes_named
from screens.flut.drawing.sprites import seat_chip, seat_style
from screens.terminal.canvas import joined, run
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page

PANEL_WIDTH = 25
_PANEL_INDENT = 4  # past the seat's letter
_SEATS_IN_A_ROOMY_PANEL = 3
_SHORT_BAR = 7  # leaves room for a note
_WIDEST_IN_STRIP = 38
_ROOM_FOR_THE_GOAL = 19


class Score(NamedTuple):
    number: int  # of the seat
    seat: Seat
    points: int
    note: Message
    is_awaited: bool
    has_left: bool


class Race(NamedTuple):
    scores: Sequence[Score]
    goal: int  # the full buckets that are sure to win

    def names(self, wording: Wording, width: int) -> list[str]:
        return describe.names_at_table(wording, [score.seat for score in self.scores], width)

    def steps(self, score: Score, length: int) -> int:
        """How far a seat has come along a bar. The first bucket shows, and only the goal fills it."""
        if not score.points:
            return 0
        return max(1, min(length, length * score.points // self.goal))


def panel_rows(race: Race) -> int:
    seats = len(race.scores)
    rows_to_a_seat = 3 if seats <= _SEATS_IN_A_ROOMY_PANEL else 2
    return 1 + seats * rows_to_a_seat


def draw_score_panel(page: Page, wording: Wording, x: int, y: int, race: Race) -> int:
    y = page.heading(x, y, wording.say("flut.goal", n=race.goal), PANEL_WIDTH)
    names = race.names(wording, PANEL_WIDTH - _PANEL_INDENT - len(str(race.goal)) - 1)
    for score, name in zip(race.scores, names, strict=True):
        page.put(x, y, f" {seat_letter(score.number)} ", seat_chip(score.number))
        page.put(x + _PANEL_INDENT, y, name, palette.STRONG)
        page.right(x + PANEL_WIDTH, y, str(score.points), palette.STRONG)
        if len(race.scores) <= _SEATS_IN_A_ROOMY_PANEL:
            _draw_bar(page, x + _PANEL_INDENT, y + 1, PANEL_WIDTH - _PANEL_INDENT, race, score)
            note_x, y = x + _PANEL_INDENT, y + 2
        else:
            _draw_bar(page, x + _PANEL_INDENT, y + 1, _SHORT_BAR, race, score)
            note_x, y = x + _PANEL_INDENT + _SHORT_BAR + 1, y + 1
        note_style = score.note.style
        if note_style == palette.LABEL:  # nothing of note, so it need not cost a change of colour
            note_style = seat_style(score.number)
        page.fit(note_x, y, score.note.text, x + PANEL_WIDTH - note_x, note_style)
        y += 1
    return y


def strip_rows(race: Race) -> int:
    """The fewest that it needs."""
    return 1 if len(race.scores) == 2 else 2


def draw_score_strip(page: Page, wording: Wording, race: Race, most_rows: int) -> int:
    """Each seat's name and score stand on its bar, so the race takes no row of its own."""
    per_row = ceil(len(race.scores) / most_rows)
    pitch = min(page.width // per_row, _WIDEST_IN_STRIP)
    left = page.centred(pitch * per_row)
    length = pitch - len(">A ")
    goal = f"/{race.goal}" if pitch >= _ROOM_FOR_THE_GOAL else ""
    widest_points = max(len(str(score.points)) for score in race.scores)
    names = race.names(wording, length - widest_points - len(goal) - 1)
    *_, track = tuple(shapes_named(page.kind.shapes).race)
    for index, (score, name) in enumerate(zip(race.scores, names, strict=True)):
        y, column = divmod(index, per_row)
        points = f"{score.points}{goal}"
        text = f"{name} ".ljust(length - len(points), track) + points
        reached = race.steps(score, length)
        parts = [
            run(_sign(score), palette.STRONG),
            run(f"{seat_letter(score.number)} {text[:reached]}", seat_chip(score.number)),
            run(text[reached:], seat_style(score.number)),
        ]
        page.stamp(left + column * pitch, y, joined(parts))
    return ceil(len(race.scores) / per_row)


def draw_score_lines(page: Page, wording: Wording, y: int, race: Race) -> int:
    y = page.paragraph(0, y, wording.say("flut.goal", n=race.goal), page.width)
    for score, name in zip(race.scores, race.names(wording, PANEL_WIDTH), strict=True):
        line = f"{seat_letter(score.number)} {name}: {score.points}  {score.note.text}"
        y = page.paragraph(0, y, line, page.width)
    return y


def bar(shape_set: str, half_steps: int, length: int) -> str:
    whole, half, track = tuple(shapes_named(shape_set).race)
    wholes, halves = divmod(half_steps, 2)
    return (whole * wholes + half * halves).ljust(length, track)


def _draw_bar(page: Page, x: int, y: int, length: int, race: Race, score: Score) -> None:
    text = bar(page.kind.shapes, race.steps(score, 2 * length), length)
    page.stamp(x, y, run(text, seat_style(score.number)))


def _sign(score: Score) -> str:
    if score.is_awaited:
        return ">"
    return "x" if score.has_left else " "
