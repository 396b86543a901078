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
from screens.terminal.canvas import RED, WHITE, Row, joined, run, style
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
_ROOM_FOR_A_WORD = 30  # that says who is away
_FEWEST_FOR_A_NAME = 6  # that still let a realm's tag be shortened; a narrower name is simply cut
_LOW_AND_RUNNING = style(WHITE, RED)


class ClockFace(NamedTuple):
    text: str
    is_running: bool
    is_low: bool


class Sitter(NamedTuple):
    """What is known of a seat's player just now."""

    is_here: bool | None = None  # None where it goes without saying
    clock: ClockFace | None = None


class Score(NamedTuple):
    number: int  # of the seat
    seat: Seat
    points: int
    note: Message
    is_awaited: bool
    has_left: bool
    sitter: Sitter = Sitter()


class Race(NamedTuple):
    scores: Sequence[Score]
    goal: int  # the full buckets that are sure to win

    def names(self, wording: Wording, width: int) -> list[str]:
        return describe.names_at_table(wording, [score.seat for score in self.scores], width)

    def name(self, wording: Wording, score: Score, width: int) -> str:
        return self.names(wording, max(width, _FEWEST_FOR_A_NAME))[score.number - 1][:width]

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
    left, end = x + _PANEL_INDENT, x + PANEL_WIDTH
    for score in race.scores:
        _draw_name_line(page, wording, x, y, race, score)
        if len(race.scores) <= _SEATS_IN_A_ROOMY_PANEL:
            _draw_bar(page, left, y + 1, PANEL_WIDTH - _PANEL_INDENT, race, score)
            note_x, y = left, y + 2
        else:
            _draw_bar(page, left, y + 1, _SHORT_BAR, race, score)
            note_x, y = left + _SHORT_BAR + 1, y + 1
        _draw_note_and_clock(page, note_x, y, end, score)
        y += 1
    return y


def _draw_name_line(page: Page, wording: Wording, x: int, y: int, race: Race, score: Score) -> None:
    presence = _presence(wording, score)
    room = PANEL_WIDTH - _PANEL_INDENT - len(str(race.goal)) - 1 - len(presence)
    page.put(x, y, f" {seat_letter(score.number)} ", seat_chip(score.number))
    name_end = page.put(x + _PANEL_INDENT, y, race.name(wording, score, room), palette.STRONG)
    page.put(name_end, y, presence, palette.GOOD if score.sitter.is_here else palette.FAINT)
    page.right(x + PANEL_WIDTH, y, str(score.points), palette.STRONG)


def _draw_note_and_clock(page: Page, x: int, y: int, end: int, score: Score) -> None:
    if score.sitter.clock:
        text, styles = _clock(score.sitter.clock, score.number, margin=" ")
        end -= len(text) - 1  # its digits end where the score does
        page.stamp(end, y, (text, styles))
        if x + len(score.note.text) >= end:  # the clock that runs says the most
            return
    note_style = score.note.style
    if note_style == palette.LABEL:  # nothing of note, so it need not cost a change of colour
        note_style = seat_style(score.number)
    page.fit(x, y, score.note.text, end - x, note_style)


def strip_rows(race: Race) -> int:
    """The fewest that it needs."""
    return 1 if len(race.scores) == 2 else 2


def draw_score_strip(page: Page, wording: Wording, race: Race, most_rows: int) -> int:
    """Each seat's name and score stand on its bar, so the race takes no row of its own."""
    per_row = ceil(len(race.scores) / most_rows)
    pitch = min(page.width // per_row, _WIDEST_IN_STRIP)
    left = page.centred(pitch * per_row)
    width = pitch if per_row == 1 else pitch - 1  # or a score would run into the next seat's sign
    for index, score in enumerate(race.scores):
        y, column = divmod(index, per_row)
        page.stamp(left + column * pitch, y, _strip_entry(page, wording, race, score, width))
    return ceil(len(race.scores) / per_row)


def _strip_entry(page: Page, wording: Wording, race: Race, score: Score, width: int) -> Row:
    clock = score.sitter.clock
    clock_width = max(
        (len(other.sitter.clock.text) + 1 for other in race.scores if other.sitter.clock), default=0
    )
    if width < _ROOM_FOR_THE_GOAL and not (clock and clock.is_running):  # the name needs the room
        clock, clock_width = None, 0
    width -= clock_width
    length = width - len(">A ")
    points = f"{score.points}/{race.goal}" if width >= _ROOM_FOR_THE_GOAL else str(score.points)
    presence = _presence(wording, score) if width >= _ROOM_FOR_A_WORD else ""
    name = race.name(wording, score, length - len(points) - len(presence) - 1)
    *_, track = tuple(shapes_named(page.kind.shapes).race)
    points_at = length - len(points)
    name_and_track = f"{name}{presence} ".ljust(points_at - 1, track)  # a dot would make a score a fraction
    text = name_and_track.ljust(points_at) + points
    reached = race.steps(score, length)
    parts = [
        run(_sign(score, says_away=not presence), palette.STRONG),
        run(f"{seat_letter(score.number)} {text[:reached]}", seat_chip(score.number)),
        run(text[reached:], seat_style(score.number)),
    ]
    if clock:
        parts += [run(" " * (clock_width - len(clock.text)), palette.TEXT), _clock(clock, score.number)]
    return joined(parts)


def draw_score_lines(page: Page, wording: Wording, y: int, race: Race) -> int:
    y = page.paragraph(0, y, wording.say("flut.goal", n=race.goal), page.width)
    for score, name in zip(race.scores, race.names(wording, PANEL_WIDTH), strict=True):
        clock = f"[{score.sitter.clock.text}]  " if score.sitter.clock else ""
        player = f"{seat_letter(score.number)} {name}{_presence(wording, score)}"
        y = page.paragraph(0, y, f"{player}: {score.points}  {clock}{score.note.text}", page.width)
    return y


def bar(shape_set: str, half_steps: int, length: int) -> str:
    whole, half, track = tuple(shapes_named(shape_set).race)
    wholes, halves = divmod(half_steps, 2)
    return (whole * wholes + half * halves).ljust(length, track)


def _draw_bar(page: Page, x: int, y: int, length: int, race: Race, score: Score) -> None:
    text = bar(page.kind.shapes, race.steps(score, 2 * length), length)
    page.stamp(x, y, run(text, seat_style(score.number)))


def _sign(score: Score, says_away: bool) -> str:
    if score.is_awaited:
        return ">"
    if score.has_left:
        return "x"
    return "-" if says_away and score.sitter.is_here is False else " "


def _presence(wording: Wording, score: Score) -> str:
    """To stand after a name."""
    if score.sitter.is_here is None:
        return ""
    return f" ({wording.say('table.here' if score.sitter.is_here else 'table.away')})"


def _clock(face: ClockFace, seat: int, margin: str = "") -> Row:
    face_style = seat_style(seat)
    if face.is_running:
        face_style = _LOW_AND_RUNNING if face.is_low else palette.CURSOR
    return run(f"{margin}{face.text}{margin}", face_style)
