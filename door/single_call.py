"""One call that has a process to itself, as `door` and `play` run it."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from door.assembly import bulletin_artist, load_options, open_store
from door.config import Config
from door.logs import LogWriter
from door.ways import host_io
from door.ways.stream import StreamLine
from door.ways.threaded import ThreadedTransport
from engine.service.log import log
from engine.service.service import Service
from screens.session.call import Call
from screens.terminal.kinds import Size
from screens.visit import Arrival, visit

# A hang-up must end the process within a second, whatever it is doing.
_AFTER_HANG_UP, _LAST_WORDS_AFTER_HANG_UP, _TIDY_SECONDS = 0.45, 0.1, 0.25
_LAST_WORDS_SECONDS = 15.0


def run_call(
    config: Config,
    channel: host_io.Channel,
    line: StreamLine,
    arrival: Arrival,
    size: Callable[[], Size | None],
    seconds: float | None = None,
    linger: float = 0.0,
) -> None:
    store = open_store(config)

    async def attend() -> None:
        loop = asyncio.get_running_loop()
        service = Service(store, bulletin_artist(config))
        line.size = size()
        ThreadedTransport(channel, line)
        host_io.on_stop(loop, line.hang_up)
        host_io.on_resize(loop, resized)
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as ending:
                line.on_hang_up = lambda: ending.reschedule(loop.time() + _AFTER_HANG_UP)
                await visit(Call(service, load_options(config, log.error), line, seconds), arrival)
                await asyncio.sleep(0 if line.closed else linger)
        hung_up = line.closed
        await line.close(_LAST_WORDS_AFTER_HANG_UP if hung_up else _LAST_WORDS_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(service.close(), _TIDY_SECONDS if hung_up else _LAST_WORDS_SECONDS)

    def resized() -> None:
        line.size = size()
        line.wake()

    with LogWriter(store.folder, echo=False):
        asyncio.new_event_loop().run_until_complete(attend())


def exit_now() -> NoReturn:
    """Ends without waiting for threads: one may be stuck on the lock, and a write is safe to cut short."""
    os._exit(0)
