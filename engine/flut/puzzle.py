"""The puzzle of the day: a game between two seats, stopped where exactly one pour wins it.

The puzzles come from a calendar, `puzzles.txt`, which was made in advance. So a date has the same one on
every board, however the computer's play changes. A line is a game's pours, and holds no answer.
"""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec import Struct

from engine.fields import Field
from engine.flut.orientations import ORIENTATIONS, turned
from engine.flut.rules import Position, Settings

SIDE = 5  # an odd number of buckets cannot be shared, so no puzzle ends in a draw
SETTINGS = Settings(SIDE, SIDE, "n", borders=True, players=2)
FIRST_MONDAY = date(2026, 12, 21)  # the calendar's first line; it holds whole weeks, each from easy to hard


class Play(Struct, frozen=True):
    """Two seats' pours in turn, from the empty board, and where they lead."""

    position: Position = Position.empty(SETTINGS)
    seat: int = 1  # whose turn it is
    pours: tuple[tuple[int, Field], ...] = ()  # each with its seat

    def after(self, *fields: Field) -> "Play":
        position, seat, pours = self.position, self.seat, list(self.pours)
        for field in fields:
            position = position.pour(seat, field)
            pours.append((seat, field))
            if position.can_pour(other_seat(seat)):
                seat = other_seat(seat)
        return Play(position, seat, tuple(pours))


class Puzzle(Struct, frozen=True):
    day: date
    play: Play  # the solver has the seat whose turn it is


class Reply(Struct, frozen=True):
    """What the defence makes of the solver's pour."""

    still_wins: bool  # the solver can still force a win
    pours: tuple[Field, ...]  # none if the defence cannot pour, and several if the solver cannot


def other_seat(seat: int) -> int:
    return 2 if seat == 1 else 1


def puzzle_for(day: date, calendar: Sequence[str]) -> Puzzle:
    """Past either end the calendar comes round again, with the board lying another way."""
    rounds, index = divmod((day - FIRST_MONDAY).days, len(calendar))
    orientation = rounds % len(ORIENTATIONS)
    fields = [turned(field, SIDE, orientation) for field in parse_pours(calendar[index])]
    return Puzzle(day, Play().after(*fields))


def parse_pours(text: str) -> list[Field]:
    return [Field.parse(name) for name in text.split()]


def pours_as_text(fields: Iterable[Field]) -> str:
    return " ".join(map(str, fields))
