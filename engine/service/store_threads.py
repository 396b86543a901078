"""The store as a call uses it: off the event loop, with word of each change."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from typing import ParamSpec, TypeVar

from engine.service.change_feed import ChangeFeed
from engine.service.log import log
from engine.store.folder import StoreError
from engine.store.store import DrawBulletins, Store

P = ParamSpec("P")
T = TypeVar("T")


class StoreThreads:
    def __init__(self, store: Store, draw_bulletins: DrawBulletins, clock: Callable[[], datetime]) -> None:
        self.store = store
        self._draw_bulletins = draw_bulletins
        self.limits = store.limits
        self.now = clock
        self.changes = ChangeFeed(store.folder.root, clock)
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

    async def write_bulletins(self) -> None:
        try:
            await self.write(self.store.write_bulletins, self._draw_bulletins)
        except StoreError as error:
            self.report(error)

    def report(self, fault: Exception) -> None:
        """Log a fault once, however many callers meet it."""
        if (text := str(fault)) not in self._reported:
            if len(self._reported) > 1000:
                self._reported.clear()
            self._reported.add(text)
            log.error("%s", text)

    async def close(self) -> None:
        await self.write(self.store.presence.close)
        self.changes.close()
        self._readers.shutdown(wait=False)
        self._writer.shutdown(wait=False)

    def _written(self, writing: "asyncio.Future[T]") -> None:
        if not writing.cancelled() and not writing.exception():
            self.changes.poll()
