"""The days that keep the first release's daily puzzle, because somebody played it before an upgrade.

That release wrote format 1, so a format 1 file that names a day tells of its puzzle. An upgrade notes those
days before it rewrites the files.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from engine.club.accounts import User
from engine.samotnik.board import DAILY_KEY
from engine.samotnik.daily import CYCLE_BEGINS
from engine.store.bookkeeping import KeptDays
from engine.store.errors import StoreError
from engine.store.folder import Folder, Transaction
from engine.store.registry import DAILY_TABLE, KEPT_DAYS, USER


def is_kept(folder: Folder, day: date) -> bool:
    # In this order, so that an upgrade by another process cannot slip between the two looks.
    if not folder.is_current() and day in _played_in_format_1(folder):
        return True
    noted = folder.read_unless_damaged(KEPT_DAYS) or KeptDays()
    return day in noted.days


def note_before_upgrade(folder: Folder, transaction: Transaction) -> None:
    days = _played_in_format_1(folder)
    if days:
        noted = folder.read_unless_damaged(KEPT_DAYS) or KeptDays()
        transaction.write_over_damage(KEPT_DAYS, KeptDays(days=tuple(sorted(days.union(noted.days)))))


def _played_in_format_1(folder: Folder) -> set[date]:
    """Days before the cycle are left out, since they keep their puzzle anyway."""
    days = set()
    for name in _day_names(folder):
        with suppress(ValueError):  # only an edited store has a name that is no date
            days.add(date.fromisoformat(name))
    return {day for day in days if day >= CYCLE_BEGINS}


def _day_names(folder: Folder) -> Iterator[str]:
    """A file that cannot be read is passed over, for `check` to name."""
    for name in folder.keys(DAILY_TABLE):
        with suppress(StoreError):
            if folder.version_of(DAILY_TABLE, name) == 1:
                yield name
    for user_id in folder.keys(USER):
        with suppress(StoreError):
            user = folder.read(USER, user_id)
            if user and folder.version_of(USER, user_id) == 1:
                yield from _days_of(user)


def _days_of(user: User) -> Iterator[str]:
    if user.streak_day:
        yield str(user.streak_day)
    for key in user.boards:
        if key.startswith(DAILY_KEY):
            yield key.removeprefix(DAILY_KEY)
