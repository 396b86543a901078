"""Finds all the notices that wait for one caller: in their games, on those games' walls, and in their inbox.

Each look reads only the games that have changed since the last, so a pour costs one game however many the
caller has.
"""

from collections.abc import Set
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from engine.club import attention
from engine.club.accounts import User
from engine.club.ignoring import ignores
from engine.club.notices import Notice
from engine.errors import Refused
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.store import Store
from engine.store.topics import Topic


class _Sighting(NamedTuple):
    """What one game had to tell."""

    seen: tuple[int, int]  # the moves and posts that the caller had seen by then
    notices: tuple[Notice, ...] = ()
    may_change: bool = True  # False once only its wall can bring news
    next_change: datetime | None = None

    def still_holds(self, seen: tuple[int, int], now: datetime) -> bool:
        return seen == self.seen and (self.next_change is None or now < self.next_change)


class Lookout:
    def __init__(self, store: Store) -> None:
        self.of_games: tuple[Notice, ...] = ()
        self.in_inbox: tuple[Notice, ...] = ()
        self._store = store
        self._sightings: dict[int, _Sighting] = {}
        self._user: User | None = None

    def has_looked_for(self, user: User) -> bool:
        return user == self._user

    def look(self, user: User, changed: Set[str], now: datetime) -> None:
        """Waits for the disk. `changed` has the topics that have come up since the last look."""
        before = self._user
        if before and before.ignored != user.ignored:
            self._sightings = {}
        if not before or before.ignored != user.ignored or topics.inbox(user.id) in changed:
            inbox = self._store.inboxes.notices(user.id)
            self.in_inbox = tuple(notice for notice in inbox if not ignores(user, notice.sender_id))
        self._sightings = {id: self._sighting_of(id, user, changed, now) for id in user.games}
        self.of_games = tuple(notice for one in self._sightings.values() for notice in one.notices)
        self._user = user

    def watched(self) -> list[Topic]:
        watched = [topics.wall(str(id)) for id in self._sightings]
        watched += [topics.game(id) for id, sighting in self._sightings.items() if sighting.may_change]
        return watched

    def alarm(self) -> datetime | None:
        return min((one.next_change for one in self._sightings.values() if one.next_change), default=None)

    def _sighting_of(self, id: int, user: User, changed: Set[str], now: datetime) -> _Sighting:
        seen = user.games[id], user.walls_read.get(str(id), 0)
        last = self._sightings.get(id)
        has_changed = topics.game(id) in changed or topics.wall(str(id)) in changed
        if last and not has_changed and last.still_holds(seen, now):
            return last
        with suppress(Refused, StoreError):  # the lobby tells of a game that cannot be read
            return self._read_game(id, user, seen, now)
        return _Sighting(seen)

    def _read_game(self, id: int, user: User, seen: tuple[int, int], now: datetime) -> _Sighting:
        schedule = self._store.schedule
        games, _ = self._store.games.readable([id])
        if not games or not attention.concerns(games[0], user.id):
            return _Sighting(seen)  # they may yet be invited again
        game = schedule.settle(games[0], now)
        found = [attention.game_notice(schedule, game, user, now)]
        with suppress(StoreError):
            found.append(attention.post_notice(self._store.walls.get(str(id)), id, user))
        notices = tuple(notice for notice in found if notice)
        return _Sighting(seen, notices, not game.is_solo, schedule.next_change(game, now))
