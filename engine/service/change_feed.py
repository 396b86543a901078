"""One poll for the whole process, which wakes only the listeners whose topics or alarms have come up."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import islice

from engine.store.journal import JournalReader

POLL_SECONDS = 0.25
Listener = Callable[[], None]
MOST_WOKEN_AT_ONCE = 32


class _Queue:
    """Wakes a crowd a few at a time, so that the keys of others are served in between."""

    def __init__(self, at_a_time: int, pause: float) -> None:
        self._at_a_time = at_a_time
        self._pause = pause
        self._listeners: dict[Listener, None] = {}  # in order, and each only once
        self._timer: asyncio.TimerHandle | None = None

    def wake(self, listeners: Iterable[Listener]) -> None:
        for count, listener in enumerate(listeners):
            if count < MOST_WOKEN_AT_ONCE:
                listener()
            else:
                self._listeners[listener] = None
        self._go_on_later()

    def forget(self, listener: Listener) -> None:
        self._listeners.pop(listener, None)

    def _go_on_later(self) -> None:
        if self._listeners and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self._pause, self._wake_a_few)

    def _wake_a_few(self) -> None:
        for listener in list(islice(self._listeners, self._at_a_time)):
            del self._listeners[listener]
            listener()
        # The pause begins only in the loop's next round, in which those do their work.
        self._timer = asyncio.get_running_loop().call_later(0, self._end_step)

    def _end_step(self) -> None:
        self._timer = None
        self._go_on_later()


class ChangeFeed:
    def __init__(self, journal: JournalReader, clock: Callable[[], datetime]) -> None:
        self.generation = 0  # grows with every change, so a screen can tell that it missed one
        self._journal = journal
        self._clock = clock
        self._listeners: dict[str, set[Listener]] = {}  # by topic
        self._topics: dict[Listener, frozenset[str]] = {}
        self._alarms: dict[Listener, datetime] = {}
        self._logs: dict[Listener, set[str]] = {}
        self._usual = _Queue(at_a_time=2, pause=0.02)  # each may read the store and draw a whole page
        self._urgent = _Queue(at_a_time=12, pause=0.001)
        self._earliest_alarm: datetime | None = None
        self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self._tick)

    def watch(
        self,
        listener: Listener,
        topics: frozenset[str],
        alarm: datetime | None = None,
        log: set[str] | None = None,
    ) -> frozenset[str]:
        """Replaces what the listener watched before, and returns the topics that are new to it.

        Each topic that comes up is added to `log`, for a listener that needs to know which.
        """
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
        else:
            self._usual.forget(listener)
            self._urgent.forget(listener)
        self._logs.pop(listener, None)
        if log is not None:
            self._logs[listener] = log
        self._set_alarm(listener, alarm)
        return added

    def poll(self) -> None:
        changed = self._journal.changed()
        if changed is None:  # anything may have changed
            changed = set(self._listeners)
        if changed:
            self.generation += 1
        for topic in changed:
            self.notify(topic)

    def notify(self, topic: str, urgent: bool = False) -> None:
        """With `urgent`, a thousand listeners are woken within a second. Each must have little to do."""
        listeners = self._listeners.get(topic, ())
        for listener in listeners:
            if listener in self._logs:
                self._logs[listener].add(topic)
        queue = self._urgent if urgent else self._usual
        queue.wake(listeners)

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
            self._usual.wake(due)
            self._earliest_alarm = min(self._alarms.values(), default=None)
