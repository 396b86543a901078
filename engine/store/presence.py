"""Who is online, and at which board, across processes.

A call has a listing, and a second one while it is at a game's board. Each process holds a lock while it
lives, and its listings count only as long, so a killed one leaves no ghosts. A listing's name tells whose
it is and at which board, so most questions need no file to be read.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.names import Person
from engine.store import encoding, journal, system, topics
from engine.store.bookkeeping import Visit
from engine.store.errors import StoreError
from engine.store.folder import Folder
from engine.store.lock import wait_for_lock
from engine.store.registry import LIVING_PROCESS, RECENT_CALLS, VISIT, FileKind

NO_BOARD = 0
_SERVER = "server"  # begins the name of a second lock, which only a server holds
_PATIENCE_SECONDS = 1
_CALLS_BEFORE_SUMMING_UP = 16_000  # bytes; about 450 calls
_MOST_RECENT_CALLS = 1_000_000  # bytes, should summing up fail for long


class _Listing(NamedTuple):
    name: str
    process: str
    user_id: str
    game: int

    @classmethod
    def named(cls, name: str) -> "_Listing":
        match name.split("-"):
            case [process, _, user_id, game] if game.isdecimal():
                return cls(name, process, user_id, int(game))
        return cls(name, "", "", NO_BOARD)  # a stray file, which belongs to no living process


class Presence:
    """Never fails a call: on a full or read-only disk the caller is just not listed."""

    def __init__(self, folder: Folder) -> None:
        self.has_calls_to_sum_up = False
        self._folder = folder
        self._process = os.urandom(8).hex()
        self._numbers = count()
        self._locks: dict[str, int] = {}  # descriptors, by the lock's name
        self._others_seen: frozenset[str] = frozenset()  # alive, at some time since the last sweep

    # Coming and going

    def new_listing(self, user_id: str, game: int = NO_BOARD) -> str:
        """Its number is padded, so that the first few listings stay the same while more arrive."""
        return f"{self._process}-{next(self._numbers):09}-{user_id}-{game}"

    def arrive(self, listing: str, person: Person, now: datetime, way: str = "", address: str = "") -> None:
        game = _Listing.named(listing).game or None
        visit = Visit(person=person, since=now, game=game, way=way, address=address)
        with suppress(OSError, StoreError):
            self._hold_lock(self._process)
            # Not synced: a listing is worth nothing after a crash.
            descriptor = self._folder.disk.open_shared(VISIT.file(listing), os.O_WRONLY | os.O_EXCL)
            with open(descriptor, "wb") as file:
                file.write(encoding.encode(VISIT, visit))
            with self._folder.lock.held():
                self._announce([listing])

    def count_call(self, user_id: str, way: str, day: date) -> None:
        """One line, not synced, so that it costs a call next to nothing. `usage` reads them."""
        with suppress(OSError, StoreError), self._folder.transaction():
            descriptor = self._folder.disk.open_shared(RECENT_CALLS.file(), os.O_WRONLY | os.O_APPEND)
            with open(descriptor, "ab", buffering=0) as file:
                if file.tell() < _MOST_RECENT_CALLS:
                    file.write(f"{day} {user_id} {way}\n".encode())
                self.has_calls_to_sum_up = file.tell() > _CALLS_BEFORE_SUMMING_UP

    def leave(self, listing: str) -> None:
        self._remove(VISIT, listing)
        with suppress(OSError, StoreError), self._folder.lock.held():
            self._announce([listing])

    def announce_server(self) -> None:
        with suppress(OSError, StoreError):
            self._hold_lock(_SERVER + self._process)

    def close(self) -> None:
        while self._locks:
            name, descriptor = self._locks.popitem()
            os.close(descriptor)
            self._remove(LIVING_PROCESS, name)

    # Who is there

    def visits(self, most: int | None = None) -> list[Visit]:
        """Each caller once, the longest online first.

        With `most`, only so many listings are read and no board is looked up, which is quick in any crowd.
        """
        if most is not None:
            return _each_caller_once(self._read(islice(self._listings(f"-{NO_BOARD}."), most)))
        return _each_caller_once(self.calls())

    def calls(self) -> list[Visit]:
        """The longest first. A caller may have several."""
        listings = list(self._listings())
        boards = {listing.user_id: listing.game for listing in listings if listing.game}
        calls = [listing for listing in listings if not listing.game]
        return [replace(visit, game=boards.get(visit.person.id)) for visit in self._read(calls)]

    def at_board(self, game: int) -> list[Person]:
        """Its players and those who watch, each once, in the order of their coming."""
        listings = [listing for listing in self._listings(f"-{game}.") if listing.game == game]
        return [visit.person for visit in _each_caller_once(self._read(listings))]

    def boards_of(self, user_id: str) -> set[int]:
        """Empty if the caller is not on. Otherwise it has `NO_BOARD`, and each game that they are at."""
        return {listing.game for listing in self._listings(user_id)}

    def is_on(self, listing: str) -> bool:
        return self._folder.exists(VISIT, listing) and self._lives(_Listing.named(listing).process)

    def has_server(self) -> bool:
        return any(name.startswith(_SERVER) for name in self._living())

    # Killed processes

    @property
    def has_seen_others(self) -> bool:
        return bool(self._others_seen)

    def has_lost_a_process(self) -> bool:
        """One whose callers this one may have shown."""
        return not all(map(self._lives, self._others_seen))

    def sweep(self) -> None:
        """Removes what killed processes have left, and wakes the screens that showed their callers."""
        with self._folder.lock.held():
            self._others_seen = frozenset()
            living = self._living()
            ghosts = [name for name in self._folder.keys(VISIT) if _Listing.named(name).process not in living]
            for name in ghosts:
                self._remove(VISIT, name)
            for name in set(self._folder.keys(LIVING_PROCESS)) - living:
                self._remove(LIVING_PROCESS, name)
            self._announce(ghosts)

    def _hold_lock(self, name: str) -> None:
        if name in self._locks:
            return
        self.sweep()
        with self._folder.transaction():  # so that nobody sweeps the new file away before it is locked
            self._locks[name] = self._folder.disk.open_shared(LIVING_PROCESS.file(name), os.O_RDWR)
            wait_for_lock(self._locks[name], _PATIENCE_SECONDS)  # another process may be testing it just now

    def _announce(self, names: Iterable[str]) -> None:
        games = {_Listing.named(name).game for name in names}
        if games:
            boards = [topics.board(game) for game in games - {NO_BOARD}]
            journal.announce(self._folder.disk, [topics.PRESENCE, *boards])

    def _listings(self, part_of_name: str = "") -> Iterator[_Listing]:
        """Of living processes. Sifting the names first keeps this quick with thousands of callers."""
        files = self._files()
        living = self._living(files)
        for file in sorted(file for file in files if part_of_name in file):
            listing = _Listing.named(VISIT.key_in(file) or "")
            if listing.process in living:
                yield listing

    def _read(self, listings: Iterable[_Listing]) -> list[Visit]:
        found = []
        for listing in listings:
            with suppress(StoreError):
                visit = self._folder.read(VISIT, listing.name)
                if visit:
                    found.append(visit)
        return sorted(found, key=lambda visit: visit.since)

    def _files(self) -> list[str]:
        return self._folder.disk.names_in(os.path.dirname(VISIT.path))

    def _living(self, files: list[str] | None = None) -> set[str]:
        _, lock_suffix = os.path.splitext(LIVING_PROCESS.path)
        names = [LIVING_PROCESS.key_in(file) for file in files or self._files() if file.endswith(lock_suffix)]
        living = {name for name in names if name and self._lives(name)}
        self._others_seen |= living.difference(self._locks)
        return living

    def _lives(self, process: str) -> bool:
        try:
            descriptor = system.open_file(self._folder.path(LIVING_PROCESS, process), os.O_RDONLY)
            try:
                return not system.try_lock(descriptor)
            finally:
                os.close(descriptor)
        except OSError:
            return False

    def _remove(self, kind: FileKind, key: str) -> None:
        with suppress(OSError):
            self._folder.disk.remove(kind.file(key))


def _each_caller_once(visits: Iterable[Visit]) -> list[Visit]:
    first: dict[str, Visit] = {}
    for visit in visits:
        first.setdefault(visit.person.id, visit)
    return list(first.values())
