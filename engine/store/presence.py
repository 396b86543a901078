"""Who is online, across processes. Each holds a lock while it lives, so a killed one leaves no ghosts."""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count

from engine.names import Person
from engine.store import encoding, system
from engine.store.bookkeeping import Visit
from engine.store.errors import StoreError
from engine.store.folder import Folder
from engine.store.lock import wait_for_lock
from engine.store.registry import LIVING_PROCESS, VISIT, FileKind

_PATIENCE_SECONDS = 1


class Presence:
    """Never fails a call: on a full or read-only disk the caller is just not listed."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._process = os.urandom(8).hex()
        self._numbers = count()
        self._lock: int | None = None

    def new_listing(self) -> str:
        return f"{self._process}-{next(self._numbers)}"

    def arrive(self, listing: str, person: Person, now: datetime) -> None:
        with suppress(OSError, StoreError):
            if self._lock is None:
                self._announce_process()
            # Not synced: a listing is worth nothing after a crash.
            descriptor = self._folder.disk.open_shared(VISIT.file(listing), os.O_WRONLY | os.O_EXCL)
            with open(descriptor, "wb") as file:
                file.write(encoding.encode(VISIT, Visit(person=person, since=now)))

    def leave(self, listing: str) -> None:
        self._remove(VISIT, listing)

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
            self._remove(LIVING_PROCESS, self._process)

    def visits(self, most: int | None = None) -> list[Visit]:
        """Each caller once, the longest online first. With `most`, only so many listings are read."""
        living = self._living()
        found = []
        listings = [listing for listing in self._folder.keys(VISIT) if _process_of(listing) in living]
        for listing in listings[:most]:
            with suppress(StoreError):
                visit = self._folder.read(VISIT, listing)
                if visit:
                    found.append(visit)
        first: dict[str, Visit] = {}
        for visit in sorted(found, key=lambda visit: visit.since):
            first.setdefault(visit.person.id, visit)
        return list(first.values())

    def _announce_process(self) -> None:
        with self._folder.transaction():  # so that nobody sweeps the new file away before it is locked
            self._sweep()
            descriptor = self._folder.disk.open_shared(LIVING_PROCESS.file(self._process), os.O_RDWR)
            self._lock = descriptor
            wait_for_lock(descriptor, _PATIENCE_SECONDS)  # another process may be testing it just now

    def _living(self) -> set[str]:
        living = set()
        for process in self._folder.keys(LIVING_PROCESS):
            with suppress(OSError):
                descriptor = system.open_file(self._folder.path(LIVING_PROCESS, process), os.O_RDONLY)
                try:
                    if not system.try_lock(descriptor):
                        living.add(process)
                finally:
                    os.close(descriptor)
        return living

    def _sweep(self) -> None:
        living = self._living()
        for kind in (VISIT, LIVING_PROCESS):
            for key in self._folder.keys(kind):
                if _process_of(key) not in living:
                    self._remove(kind, key)

    def _remove(self, kind: FileKind, key: str) -> None:
        with suppress(OSError):
            self._folder.disk.remove(kind.file(key))


def _process_of(listing: str) -> str:
    return listing.partition("-")[0]
