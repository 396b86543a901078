"""What a member keeps of its hub's reports: the bulletins, and each caller's last status line.

Nothing from the hub is trusted here. It chooses no file's name, and what it sends is made harmless to hosts.
"""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from door.ways.link.protocol import Report
from engine.club.identity import HostIdentity
from engine.store import system
from engine.store.disk import Disk
from engine.store.errors import StoreError
from engine.text import printable

BULLETINS = tuple(f"{name}.{form}" for name in ("scores", "news", "league") for form in ("ans", "txt", "asc"))
_LARGEST_BULLETIN = 65_536
_LONGEST_STATUS = 300
_LONGEST_STAMP = 40
_STATUS_KEEPS_SECONDS = 7 * 24 * 3600
_SECONDS_FOR_A_READER = 0.1  # short, since a logon may be waiting
_FOLDER = "link-cache"
_STAMP = f"{_FOLDER}/stamp"


class Cache:
    """Never fails a call: on a full disk, things just stay as they were."""

    def __init__(self, data: str) -> None:
        self._disk = Disk(Path(data))

    def stamp(self) -> str:
        """Of the bulletins that are here. Empty if one is missing, so that the hub sends them again."""
        if not all(os.path.exists(self._disk.path(f"bulletins/{name}")) for name in BULLETINS):
            return ""
        return self._read(_STAMP)

    def status(self, caller: HostIdentity) -> str:
        name = _status_file(caller)
        with suppress(OSError):
            if time.time() - os.path.getmtime(self._disk.path(name)) < _STATUS_KEEPS_SECONDS:
                return self._read(name)
        return ""

    def keep(self, report: Report, caller: HostIdentity | None = None) -> None:
        with suppress(OSError):
            if caller:
                self._keep_status(status_in(report), caller)
            if report.bulletins:
                self._keep_bulletins(report)

    def clear(self) -> None:
        for name in (*self._disk.names_in(_FOLDER), *(f"bulletins/{name}" for name in BULLETINS)):
            self._disk.remove(name)

    def _keep_status(self, status: str, caller: HostIdentity) -> None:
        if status:
            self._write(_status_file(caller), status.encode())
        else:
            self._disk.remove(_status_file(caller))

    def _keep_bulletins(self, report: Report) -> None:
        from door.bbs.host_codes import defuse_file  # a call starts without it

        for name in BULLETINS:
            content = report.bulletins.get(name, b"")
            if content and len(content) <= _LARGEST_BULLETIN:
                self._write(f"bulletins/{name}", defuse_file(content))
        self._write(_STAMP, printable(report.stamp[:_LONGEST_STAMP]).encode())

    def _read(self, name: str) -> str:
        with suppress(StoreError):
            return printable((self._disk.read(name, 4 * _LONGEST_STATUS) or b"").decode(errors="replace"))
        return ""

    def _write(self, name: str, content: bytes) -> None:
        """Whole or not at all, though several doors write at once. Not synced: the hub has it too."""
        folder, _, file = name.partition("/")
        staged = f"{folder}/.{file}.{os.getpid()}"
        try:
            with open(self._disk.open_shared(staged, os.O_WRONLY | os.O_TRUNC), "wb") as target:
                target.write(content)
            system.replace(self._disk.path(staged), self._disk.path(name), _SECONDS_FOR_A_READER)
        finally:
            self._disk.remove(staged)


def status_in(report: Report) -> str:
    return printable(report.status[:_LONGEST_STATUS])


def _status_file(caller: HostIdentity) -> str:
    """By what the door's and the logon line's drop files agree on."""
    who = f"{caller.number} {caller.alias.casefold()}"
    return f"{_FOLDER}/{hashlib.sha256(who.encode()).hexdigest()[:32]}"
