"""The names of files lately changed, by which every process learns what to read again.

A journal that has grown large is set aside, and a new one begun. A reader finishes the old one first, so
only one that has missed a whole journal must take everything for changed.
"""

import os
from collections.abc import Iterable
from contextlib import suppress

from engine.store.disk import Disk

JOURNAL = "changes"
_PREVIOUS = "changes.old"
_LARGEST = 65_536


def announce(disk: Disk, names: Iterable[str]) -> None:
    """Call it under the lock. A change stands even if this fails."""
    with suppress(OSError):
        with open(disk.open_shared(JOURNAL, os.O_WRONLY | os.O_APPEND), "ab", 0) as journal:
            lines = [f"{name}\n" for name in names]
            if journal.tell() == 0:  # by their first lines, readers tell journals apart
                lines.insert(0, f"#{os.urandom(8).hex()}\n")
            journal.write("".join(lines).encode())
            is_full = journal.tell() > _LARGEST
        if is_full:  # if Windows refuses because a reader has it open, the next change tries again
            os.replace(disk.path(JOURNAL), disk.path(_PREVIOUS))
            announce(disk, [])


class JournalReader:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._stamp: tuple[int, int, int] | None = None
        self._first_line = b""
        self._read_to = 0
        self.changed()

    def changed(self) -> set[str] | None:
        """What has changed since the last call, or None if anything may have."""
        try:
            info = os.stat(self._disk.path(JOURNAL))
        except OSError:
            return set()
        stamp = info.st_ino, info.st_size, info.st_mtime_ns
        if stamp == self._stamp:
            return set()
        self._stamp = stamp

        unread = self._read_on(JOURNAL)
        if unread is not None:
            return unread
        rest_of_previous = self._read_on(_PREVIOUS)
        self._first_line, self._read_to = b"", 0
        unread = self._read_on(JOURNAL)
        if rest_of_previous is None or unread is None:
            return None
        return rest_of_previous | unread

    def _read_on(self, name: str) -> set[str] | None:
        """None if that file is not the journal that we have been reading."""
        try:
            with open(self._disk.path(name), "rb") as journal:
                first_line = journal.readline()
                if self._read_to and first_line != self._first_line:
                    return None
                journal.seek(self._read_to)
                added = journal.read()
        except OSError:
            return None
        whole_lines = added[: added.rfind(b"\n") + 1]
        self._first_line = first_line
        self._read_to += len(whole_lines)
        return {line for line in whole_lines.decode(errors="replace").split() if not line.startswith("#")}
