"""Background work that may be asked for at any rate, and runs one at a time."""

import asyncio
from collections.abc import Awaitable, Callable

from engine.service.log import log


class Chore:
    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._wanted = False
        self._closed = False
        self._task: asyncio.Task[None] | None = None

    def ask(self) -> None:
        """The work will begin after this moment: now, or once more when the present run has ended."""
        self._wanted = True
        is_running = self._task is not None and not self._task.done()
        if not is_running and not self._closed:
            self._task = asyncio.create_task(self._run())

    async def finished(self) -> None:
        """Waits for what has been asked for."""
        if self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def close(self) -> None:
        self._closed = True
        await self.finished()

    async def _run(self) -> None:
        while self._wanted:
            self._wanted = False
            try:
                await self._work()
            except Exception:
                log.exception("error in background work")
