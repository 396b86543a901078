"""Past puzzles of the day. Playing one is practice: it touches neither the streak nor that day's table."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from engine.club.accounts import BoardProgress, User
from engine.club.solitaire import Solve
from engine.samotnik.board import ARCHIVE_KEY, Board

DAYS_LISTED = 364


class PastDay(NamedTuple):
    day: date
    solvers: int  # on the day itself
    solved: bool  # by this caller, then or since
    fewest_moves: int | None  # without help


def past_days(today: date) -> list[date]:
    """The latest first."""
    return [today - timedelta(days=back) for back in range(1, DAYS_LISTED + 1)]


def past_day(user: User, day: date, table: Sequence[Solve]) -> PastDay:
    since = user.boards.get(key_of(day), BoardProgress())
    on_the_day = [solve for solve in table if solve.person.id == user.id]
    counts = [solve.moves for solve in on_the_day if not solve.helped]
    if since.fewest_moves:
        counts.append(since.fewest_moves)
    return PastDay(day, len(table), since.solved or bool(on_the_day), min(counts, default=None))


def archived(daily: Board) -> Board:
    """It has no `day`, which is what the streak and the day's table go by."""
    assert daily.day
    return replace(daily, key=key_of(daily.day), source="archive", day=None)


def key_of(day: date) -> str:
    return f"{ARCHIVE_KEY}{day}"


def day_in(key: str, prefix: str) -> date | None:
    """None unless `key` is the prefix and a date."""
    if not key.startswith(prefix):
        return None
    try:
        return date.fromisoformat(key.removeprefix(prefix))
    except ValueError:
        return None
