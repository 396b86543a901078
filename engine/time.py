"""Moments, and time limits that stand still while the board is down. Rules are told the time."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct

Moment = Annotated[datetime, Meta(tz=True)]
# Far enough from Python's own limits that no sum or change of time zone can overflow.
_YEARS = range(1970, 3000)
EARLIEST = datetime(_YEARS[0], 1, 1, tzinfo=UTC)


class Pause(Struct, frozen=True, array_like=True, order=True):
    """A stretch of time that counts against nobody's time limit."""

    start: Moment
    end: Moment


def system_clock() -> datetime:
    return datetime.now(UTC)


def deadline(start: datetime, limit: timedelta, pauses: Iterable[Pause]) -> datetime:
    """When `limit` has run out. The pauses are in order, and do not overlap."""
    due = start + limit
    for pause in pauses:
        if start < pause.end and pause.start < due:
            due += pause.end - max(pause.start, start)
    return due


def check_moments(*moments: date | None) -> None:
    for moment in moments:
        if moment and moment.year not in _YEARS:
            raise ValueError(f"the year {moment.year} is not within {_YEARS[0]}-{_YEARS[-1]}")
