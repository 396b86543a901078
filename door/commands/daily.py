"""`flutdoor daily`: a game's daily puzzles, one JSON line a day and without answers. It needs no store."""

from argparse import Namespace
from collections.abc import Callable
from datetime import date, timedelta

import msgspec

from engine.errors import BadInput
from engine.flut.record import record_of
from engine.flut.rules import Position
from engine.samotnik.samfile import draw_square
from engine.store.boards import published_daily
from engine.store.flut_puzzles import daily_puzzle

_Line = dict[str, object]


def run(arguments: Namespace) -> int:
    describe = _GAMES[arguments.game]
    for day in _days(arguments.date or date.today(), arguments.days):
        line = {"date": day, **describe(day)}
        print(msgspec.json.format(msgspec.json.encode(line), indent=0).decode())
    return 0


def _days(first: date, count: int) -> list[date]:
    if count - 1 > (date.max - first).days:
        raise BadInput(f"--days {count} from {first} goes past the last date there is, {date.max}")
    return [first + timedelta(days=later) for later in range(count)]


def _flut(day: date) -> _Line:
    play = daily_puzzle(day).play
    moves = [(seat, str(field)) for seat, field in play.pours]
    return {"record": record_of(Position.empty(play.position.settings), moves), "seat": play.seat}


def _samotnik(day: date) -> _Line:
    puzzle = published_daily(day).puzzle
    return {"start": draw_square(puzzle, puzzle.start), "target": draw_square(puzzle, puzzle.target)}


# What each game prints after the date. `door/arguments.py` lists the same names.
_GAMES: dict[str, Callable[[date], _Line]] = {"flut": _flut, "samotnik": _samotnik}
