"""One poll for the whole process, which wakes only the listeners whose topics or alarms have come up."""

import asyncio
from collections.abc import Callable
from datetime import datetime

from engine.store.journal import JournalReader

POLL_SECONDS = 0.25
Listener = Callable[[], None]


class ChangeFeed:
    def __init__(self, journal: JournalReader, clock: Callable[[], datetime]) -> None:
        self.generation = 0  # grows with every change, so a screen can tell that it missed one
        self._journal = journal
        self._clock = clock
        self._listeners: dict[str, set[Listener]] = {}  # by topic
        self._topics: dict[Listener, frozenset[str]] = {}
        self._alarms: dict[Listener, datetime] = {}
        self._earliest_alarm: datetime | None = None
        self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self._tick)

    def watch(self, listener: Listener, topics: frozenset[str], alarm: datetime | None = None) -> bool:
        """Replaces what the listener watched before. True if any topic is new to it."""
        before = self._topics.pop(listener, frozenset())
        for topic in before - topics:
            self._listeners[topic].remove(listener)
            if not self._listeners[topic]:
                del self._listeners[topic]
        added = topics - before
        for topic in added:
            self._listeners.setdefault(topic, set()).add(listener)
        if topics:
            self._topics[listener] = topics
        self._set_alarm(listener, alarm)
        return bool(added)

    def poll(self) -> None:
        changed = self._journal.changed()
        if changed is None:  # anything may have changed
            changed = set(self._listeners)
        if changed:
            self.generation += 1
        for topic in changed:
            self.notify(topic)

    def notify(self, topic: str) -> None:
        for listener in self._listeners.get(topic, ()):
            listener()

    def close(self) -> None:
        self._timer.cancel()

    def _set_alarm(self, listener: Listener, alarm: datetime | None) -> None:
        self._alarms.pop(listener, None)
        if alarm:
            self._alarms[listener] = alarm
            self._earliest_alarm = min(alarm, self._earliest_alarm or alarm)

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self._tick)
        self.poll()
        now = self._clock()
        if self._earliest_alarm and self._earliest_alarm <= now:
            due = [listener for listener, alarm in self._alarms.items() if alarm <= now]
            for listener in due:
                del self._alarms[listener]
                listener()
            self._earliest_alarm = min(self._alarms.values(), default=None)
