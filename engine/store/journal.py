"""The names of files lately changed, by which every process learns what to read again."""

import os
from collections.abc import Iterable
from contextlib import suppress

from engine.store.disk import Disk

JOURNAL = "changes"
_LARGEST = 65_536


def announce(disk: Disk, names: Iterable[str]) -> None:
    """Call it under the lock. A change stands even if this fails."""
    lines = [f"{name}\n" for name in names]
    with suppress(OSError), open(disk.open_shared(JOURNAL, os.O_WRONLY | os.O_APPEND), "ab", 0) as journal:
        if journal.tell() > _LARGEST:
            journal.truncate(0)
            lines.insert(0, f"#{os.urandom(8).hex()}\n")  # by its first line, readers tell a new journal
        journal.write("".join(lines).encode())


class JournalReader:
    def __init__(self, disk: Disk) -> None:
        self._path = disk.path(JOURNAL)
        self._stamp: tuple[int, int] | None = None
        self._first_line = b""
        self._read_to = 0
        self.changed()

    def changed(self) -> set[str] | None:
        """What has changed since the last call. None when the journal has started over: anything may have."""
        try:
            info = os.stat(self._path)
            stamp = info.st_size, info.st_mtime_ns
            if stamp == self._stamp:
                return set()
            self._stamp = stamp
            return self._read_on(info.st_size)
        except OSError:
            return set()

    def _read_on(self, size: int) -> set[str] | None:
        with open(self._path, "rb") as journal:
            first_line = journal.readline()
            is_the_same = self._read_to == 0 or (first_line == self._first_line and size >= self._read_to)
            start = self._read_to if is_the_same else 0
            journal.seek(start)
            added = journal.read()
        whole_lines = added[: added.rfind(b"\n") + 1]
        self._first_line = first_line
        self._read_to = start + len(whole_lines)
        if not is_the_same or whole_lines.startswith(b"#"):
            return None
        return set(whole_lines.decode(errors="replace").split())
