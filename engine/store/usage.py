"""How often the board is called, by how many and by which ways in, day by day.

A call is counted by one line in a plain file, which costs it no sync (`Presence.count_call`). Once that file
has grown, one transaction adds its lines to the days' totals and removes it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from msgspec import Struct

from engine.store.bookkeeping import CallsOfDay, Usage
from engine.store.folder import Folder
from engine.store.registry import RECENT_CALLS, USAGE

DAYS_KEPT = 365
_LINE = re.compile(rb"^(2\d{3}-\d\d-\d\d) ([0-9a-f]{16}) ([\w-]{1,20})\r?$", re.MULTILINE)


class _Call(NamedTuple):
    day: date
    user_id: str
    way: str


class Calls(Struct, frozen=True):
    """Of some days in a row."""

    calls: int
    callers: int  # each only once
    ways: dict[str, int]  # calls by each, the most used first


def read_usage(folder: Folder) -> Usage:
    """With the calls that are not yet summed up. Without the lock, it may miss those for a moment."""
    stored = folder.read_unless_damaged(USAGE) or Usage()
    days, last_calls = dict(stored.days), dict(stored.last_calls)
    for call in _recent_calls(folder):
        before = days.get(call.day, CallsOfDay())
        callers = before.callers
        if last_calls.get(call.user_id) != call.day:
            callers += 1
        days[call.day] = CallsOfDay(callers, {**before.ways, call.way: before.ways.get(call.way, 0) + 1})
        last_calls[call.user_id] = call.day
    return Usage(days=days, last_calls=last_calls)


def sum_up(folder: Folder, today: date) -> None:
    """Also forgets what is more than a year old."""
    with folder.transaction() as transaction:
        if not folder.exists(RECENT_CALLS):  # another process has been quicker
            return
        usage = read_usage(folder)
        first_kept = last_days(today, DAYS_KEPT)[0]
        days = {day: calls for day, calls in sorted(usage.days.items()) if day >= first_kept}
        last_calls = {id: day for id, day in usage.last_calls.items() if day >= first_kept}
        transaction.write_over_damage(USAGE, Usage(days=days, last_calls=last_calls))
        transaction.remove(RECENT_CALLS)


def last_days(today: date, count: int) -> list[date]:
    """Today comes last."""
    return [today - timedelta(days=ago) for ago in reversed(range(count))]


def calls_on(usage: Usage, day: date) -> Calls:
    of_day = usage.days.get(day, CallsOfDay())
    return Calls(sum(of_day.ways.values()), of_day.callers, dict(Counter(of_day.ways).most_common()))


def calls_since(usage: Usage, first_day: date) -> Calls:
    ways: Counter[str] = Counter()
    for day, of_day in usage.days.items():
        if day >= first_day:
            ways.update(of_day.ways)
    callers = sum(day >= first_day for day in usage.last_calls.values())
    return Calls(ways.total(), callers, dict(ways.most_common()))


def _recent_calls(folder: Folder) -> Iterator[_Call]:
    """A power cut may have torn a line, which is passed over."""
    for day, user_id, way in _LINE.findall(folder.read_bytes(RECENT_CALLS) or b""):
        with suppress(ValueError):
            yield _Call(date.fromisoformat(day.decode()), user_id.decode(), way.decode())
