"""Something that every call would read alike, read once for the whole process."""

from collections.abc import Callable
from datetime import datetime
from typing import Generic, TypeVar

from engine.service.chore import Chore
from engine.service.store_threads import StoreThreads
from engine.store.errors import StoreError
from engine.store.topics import Topic

T = TypeVar("T")


class SharedReading(Generic[T]):
    """Calls watch `topic`, which comes up only when `value` has become another."""

    def __init__(
        self,
        threads: StoreThreads,
        source: Topic,
        read: Callable[[], tuple[T, ...]],
        lapses_at: Callable[[T], datetime] | None = None,
        urgent: bool = False,
    ) -> None:
        """It is read again when `source` changes or an item lapses. See `ChangeFeed.notify` for `urgent`."""
        self.value: tuple[T, ...] = ()
        self.topic = Topic(f"shared reading of {source}")
        self._threads = threads
        self._source = frozenset([source])
        self._read = read
        self._lapses_at = lapses_at
        self._urgent = urgent
        self._reading = Chore(self._read_again)
        self._has_begun = False

    async def bring_up_to_date(self) -> None:
        """Nothing is read before the first call of this."""
        if not self._has_begun:
            self._has_begun = True
            self._threads.changes.watch(self._reading.ask, self._source)
            self._reading.ask()
        self._threads.changes.poll()
        await self._reading.finished()

    async def close(self) -> None:
        await self._reading.close()

    async def _read_again(self) -> None:
        changes = self._threads.changes
        try:
            value = await self._threads.read(self._read)
        except StoreError as error:
            self._threads.report(error)
            return
        if self._lapses_at:
            changes.watch(self._reading.ask, self._source, min(map(self._lapses_at, value), default=None))
        if value != self.value:
            self.value = value
            changes.notify(self.topic, self._urgent)
