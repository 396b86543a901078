"""The store as a call uses it: off the event loop, with word of each change."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from engine.service.change_feed import ChangeFeed
from engine.service.log import log
from engine.store import topics
from engine.store.errors import Restored
from engine.store.journal import JournalReader
from engine.store.store import Store

P = ParamSpec("P")
T = TypeVar("T")
_FAULTS_REMEMBERED = 1000


class StoreThreads:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.limits = store.limits
        self.now = store.clock.now
        self.changes = ChangeFeed(JournalReader(store.folder.disk), self.now)
        # Apart, so that a writer waiting for the lock never holds up a reader.
        self._readers = ThreadPoolExecutor(2, "read")
        self._writer = ThreadPoolExecutor(1, "write")
        self._reported: set[str] = set()

    async def read(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._readers.submit(work, *args, **kwargs))

    async def write(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Once asked for, a write is carried out even if the call ends meanwhile."""
        writing = asyncio.wrap_future(self._writer.submit(work, *args, **kwargs))
        writing.add_done_callback(self._written)
        return await asyncio.shield(writing)

    def write_later(self, work: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> Future[object]:
        """For work whose failure harms nothing. Writes are done in the order asked."""
        return self._writer.submit(work, *args, **kwargs)

    def report(self, fault: Exception) -> None:
        """Log a fault once, however many callers meet it."""
        text = str(fault)
        if text in self._reported:
            return
        if len(self._reported) > _FAULTS_REMEMBERED:
            self._reported.clear()
        self._reported.add(text)
        log.error("%s", text)

    async def close(self) -> None:
        await self.write(self.store.presence.close)
        self.changes.close()
        self._readers.shutdown(wait=False)
        self._writer.shutdown(wait=False)

    def _written(self, writing: "asyncio.Future[T]") -> None:
        """Callers in this process need not wait for the next poll."""
        if writing.cancelled():
            return
        if isinstance(writing.exception(), Restored):  # even if the journal could not say so
            self.changes.notify(topics.RESTORES)
        self.changes.poll()
