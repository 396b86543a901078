"""A puzzle as callers meet it: with a title, and perhaps a par, an author or a date."""

from datetime import date
from typing import Literal

from msgspec import Struct

from engine.names import Person
from engine.samotnik.puzzle import Puzzle, count_moves, parse_jumps

STANDARD = "standard"  # the key of the board that a newcomer gets
DAILY_KEY = "daily/"  # followed by the date
ARCHIVE_KEY = "archive/"  # the same, for a day that is past
RANDOM_KEY = "random/"
MAX_TITLE = 24

Source = Literal["ours", "sysop", "caller", "daily", "archive", "random"]


class CollectionEntry(Struct, frozen=True):
    """What we know about one of our own boards."""

    name: str
    grade: int
    par: int
    optimal: bool
    solution: str
    odds: int  # random play wins one game in so many


class Board(Struct, frozen=True):
    key: str
    title: str
    puzzle: Puzzle
    source: Source
    entry: CollectionEntry | None = None
    author: Person | None = None
    day: date | None = None
    known_solution: str = ""  # in par
    par_is_optimal: bool = False
    grade: int | None = None

    @property
    def par(self) -> int | None:
        """The fewest moves that we know. A sysop's or a caller's board has none."""
        if not self.known_solution:
            return None
        return count_moves(parse_jumps(self.known_solution))
