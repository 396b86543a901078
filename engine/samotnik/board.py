"""A puzzle as callers meet it: with a title, and perhaps a par, an author or a date."""

from datetime import date
from typing import Literal

from msgspec import Struct

from engine.names import Person
from engine.samotnik.puzzle import Puzzle

STANDARD = "standard"  # the key of the board that a newcomer gets
MAX_TITLE = 24

Source = Literal["ours", "sysop", "caller", "daily"]


class CollectionEntry(Struct, frozen=True):
    """What we know about one of our own boards."""

    name: str
    grade: int
    par: int
    optimal: bool
    solution: str


class Board(Struct, frozen=True):
    key: str
    title: str
    puzzle: Puzzle
    source: Source
    entry: CollectionEntry | None = None
    author: Person | None = None
    day: date | None = None
    known_solution: str = ""


def daily_board(day: date) -> Board:
    from engine.samotnik.daily import daily_puzzle  # it loads the solver, which the main menu can do without

    puzzle, jumps = daily_puzzle(day)
    solution = " ".join(map(str, jumps))
    return Board(f"daily/{day}", str(day), puzzle, "daily", day=day, known_solution=solution)
