"""One poll for the whole process, which wakes only the screens whose files or times have come up."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from engine.store.folder import JournalReader

POLL_SECONDS = 0.25
Listener = Callable[[], None]


class ChangeFeed:
    def __init__(self, root: Path, clock: Callable[[], datetime]) -> None:
        self.generation = 0  # grows with every change, so a screen can tell that it missed one
        self._journal = JournalReader(root)
        self._clock = clock
        self._by_file: dict[str, set[Listener]] = {}
        self._files: dict[Listener, frozenset[str]] = {}
        self._alarms: dict[Listener, datetime] = {}
        self._earliest: datetime | None = None
        self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self._tick)

    def watch(self, listener: Listener, files: frozenset[str], alarm: datetime | None = None) -> bool:
        """Replaces what the listener watched before. True if any file is new to it."""
        before = self._files.pop(listener, frozenset())
        for name in before - files:
            self._by_file[name].remove(listener)
            if not self._by_file[name]:
                del self._by_file[name]
        for name in files - before:
            self._by_file.setdefault(name, set()).add(listener)
        if files:
            self._files[listener] = files
        self._alarms.pop(listener, None)
        if alarm:
            self._alarms[listener] = alarm
            self._earliest = min(alarm, self._earliest or alarm)
        return not files <= before

    def poll(self) -> None:
        changed = self._journal.changed()
        if changed is None or changed:
            self.generation += 1
        for name in self._by_file if changed is None else changed:
            self.notify(name)

    def notify(self, name: str) -> None:
        for listener in self._by_file.get(name, ()):
            listener()

    def close(self) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self._tick)
        self.poll()
        now = self._clock()
        if self._earliest and self._earliest <= now:
            for listener in [listener for listener, alarm in self._alarms.items() if alarm <= now]:
                del self._alarms[listener]
                listener()
            self._earliest = min(self._alarms.values(), default=None)
