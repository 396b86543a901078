"""Who is online, across processes. Each holds a lock while it lives, so a killed one leaves no ghosts."""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count

from engine.document import Document
from engine.names import Person
from engine.store import system
from engine.store.folder import Folder, StoreError, serialise
from engine.time import Moment


class Visit(Document, frozen=True, kw_only=True):
    person: Person
    since: Moment


class Presence:
    """Never fails a call: on a full or read-only disk the caller is just not listed."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._process = os.urandom(8).hex()
        self._numbers = count()
        self._lock: int | None = None

    def new_listing(self) -> str:
        return f"online/{self._process}-{next(self._numbers)}.json"

    def arrive(self, name: str, person: Person, now: datetime) -> None:
        with suppress(OSError, StoreError):
            if self._lock is None:
                with self._folder.change():
                    self._sweep()
                    self._lock = self._folder.open_shared(f"online/{self._process}.lock", os.O_RDWR)
                    system.lock(self._lock)
            with open(self._folder.open_shared(name, os.O_WRONLY | os.O_EXCL), "wb") as file:
                file.write(serialise(Visit(person=person, since=now)))

    def leave(self, name: str) -> None:
        with suppress(OSError):
            (self._folder.root / name).unlink()

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
            self.leave(f"online/{self._process}.lock")

    def visits(self) -> list[Visit]:
        """Each caller once, the longest online first."""
        living, found = self._living(), []
        for stem in self._folder.stems("online"):
            with suppress(StoreError):
                if stem.partition("-")[0] in living and (
                    visit := self._folder.read(f"online/{stem}.json", Visit)
                ):
                    found.append(visit)
        first: dict[str, Visit] = {}
        for visit in sorted(found, key=lambda visit: visit.since):
            first.setdefault(visit.person.id, visit)
        return list(first.values())

    def _living(self) -> set[str]:
        living = set()
        for process in self._folder.stems("online", ".lock"):
            with suppress(OSError):
                descriptor = system.open_file(self._folder.root / f"online/{process}.lock", os.O_RDONLY)
                try:
                    if not system.lock(descriptor, wait=False):
                        living.add(process)
                finally:
                    os.close(descriptor)
        return living

    def _sweep(self) -> None:
        living = self._living()
        for suffix in (".json", ".lock"):
            for stem in self._folder.stems("online", suffix):
                if stem.partition("-")[0] not in living:
                    self.leave(f"online/{stem}{suffix}")
