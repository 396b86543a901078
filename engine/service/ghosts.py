"""A killed process cannot say that its callers have gone. So those that have shown them look now and then."""

import asyncio
from contextlib import suppress

from engine.service.chore import Chore
from engine.service.store_threads import StoreThreads
from engine.store.errors import StoreError

LOOK_SECONDS = 1.0


class GhostWatch:
    def __init__(self, threads: StoreThreads) -> None:
        self._threads = threads
        self._presence = threads.store.presence
        self._look = Chore(self._sweep_if_needed)
        self._timer = asyncio.get_running_loop().call_later(LOOK_SECONDS, self._tick)

    async def close(self) -> None:
        self._timer.cancel()
        await self._look.close()

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(LOOK_SECONDS, self._tick)
        if self._presence.has_seen_others:
            self._look.ask()

    async def _sweep_if_needed(self) -> None:
        if await self._threads.read(self._presence.has_lost_a_process):
            with suppress(OSError, StoreError):  # the next look tries again
                await self._threads.write(self._presence.sweep)
