"""One call that has a process to itself, as `door` and `play` run it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from door.assembly import bulletin_artist, load_options, open_store
from door.config import Config
from door.logs import LogWriter
from door.ways import host_io
from door.ways.stream import StreamLine
from door.ways.threaded import ThreadedTransport
from engine.service.log import log
from engine.service.service import Service
from screens.menu import CROSSING
from screens.session.call import Call
from screens.terminal.kinds import Size
from screens.visit import Arrival, visit

# A hang-up must end the process within a second, whatever it is doing. These four share that second.
_SECONDS_FOR_TYPED_KEYS = 0.45
_SECONDS_FOR_LAST_WORDS = 0.1
_SECONDS_FOR_LAST_WRITES = 0.25
_SECONDS_FOR_THE_LOG = 0.1
_SECONDS_WITHOUT_HURRY = 15.0


def run_call(
    config: Config,
    channel: host_io.Channel,
    line: StreamLine,
    arrival: Arrival,
    measure: Callable[[], Size | None],
    linger_seconds: float = 0.0,
    fault: Exception | None = None,
) -> str | None:
    """Returns why the call ended, as `visit` does.

    `measure` gives the size of the caller's screen, and is asked again when the window changes.
    `fault` has kept a linked board's caller from the hub, and is logged.
    """
    store = open_store(config)
    log_writer = LogWriter(store.folder, echo=False)

    async def attend() -> str | None:
        ending = None
        service = Service(store, bulletin_artist(config))
        _connect(line, channel, measure)
        call = Call(service, load_options(config, log.error), line, arrival.seconds_left)
        async with line.cut_short_after_hang_up(_SECONDS_FOR_TYPED_KEYS):
            ending = await visit(call, arrival)
            if not line.closed and ending != CROSSING:
                await asyncio.sleep(linger_seconds)
        if line.closed:
            log_writer.seconds_for_last_entries = _SECONDS_FOR_THE_LOG
        await _finish(line, service)
        return ending

    with log_writer:
        if fault:
            log.warning("%s", fault)
        # asyncio.run would wait for every task and thread at the end.
        return asyncio.new_event_loop().run_until_complete(attend())


def _connect(line: StreamLine, channel: host_io.Channel, measure: Callable[[], Size | None]) -> None:
    def resized() -> None:
        line.size = measure()
        line.wake()

    line.size = measure()
    ThreadedTransport(channel, line)
    host_io.on_stop_or_resize(asyncio.get_running_loop(), line.hang_up, resized)


async def _finish(line: StreamLine, service: Service) -> None:
    hung_up = line.closed
    await line.close(_SECONDS_FOR_LAST_WORDS if hung_up else _SECONDS_WITHOUT_HURRY)
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_LAST_WRITES if hung_up else _SECONDS_WITHOUT_HURRY):
            await service.close()
