"""A call's line over any asyncio transport, with bounds on what a caller can make us read or hold."""

import asyncio
import time
from collections.abc import Callable
from typing import cast

from engine.limits import Limits
from screens.session.line import Line

READ_SIZE = 256  # small, so that one caller's junk never holds the event loop for long
_BULK, _REST_AFTER_BULK = 4096, 0.002  # bytes a minute; seconds after each further full read
_UNSENT_LIMIT = 262_144
STALLED_SECONDS = 60.0


class StreamLine(Line, asyncio.BufferedProtocol):
    def __init__(self, limits: Limits, on_connect: Callable[["StreamLine"], None] | None = None) -> None:
        super().__init__()
        self.transport: asyncio.Transport
        self.on_hang_up: Callable[[], object] | None = None
        self._on_connect = on_connect
        self._buffer = bytearray(READ_SIZE)
        self._allowance = limits.input_kb_per_minute * 1024
        self._minute, self._received = 0.0, 0
        self._writing = True
        self._lost = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.address = str((transport.get_extra_info("peername") or ("",))[0])
        if self._on_connect:
            self._on_connect(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return memoryview(self._buffer)

    def buffer_updated(self, nbytes: int) -> None:
        if (now := time.monotonic()) > self._minute + 60:
            self._minute, self._received = now, 0
        self._received += nbytes
        if max(self._received, len(self.inbox)) > self._allowance:
            self.inbox.clear()
            self.flooded = True
            self.transport.pause_reading()
        else:
            self.inbox += self.unwrap(bytes(self._buffer[:nbytes]))
            if self.throttle and nbytes == READ_SIZE and self._received > _BULK:
                self.transport.pause_reading()
                asyncio.get_running_loop().call_later(_REST_AFTER_BULK, self._read_on)
        self.wake()

    def unwrap(self, data: bytes) -> bytes:
        """The caller's own bytes, without the protocol's."""
        return data

    def send(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(data)
            if self.transport.get_write_buffer_size() > _UNSENT_LIMIT:
                self._abort()

    async def drain(self) -> None:
        give_up = time.monotonic() + STALLED_SECONDS
        while not self._writing and not self._lost:
            if time.monotonic() >= give_up:
                return self._abort()
            await self.wait(give_up - time.monotonic())

    def pause_writing(self) -> None:
        self._writing = False

    def resume_writing(self) -> None:
        self._writing = True
        self.wake()

    def eof_received(self) -> bool:
        self.hang_up()
        return self.transport.get_extra_info("sslcontext") is None  # keys typed ahead still get their screens

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        self.hang_up()

    def hang_up(self) -> None:
        first, self.closed = not self.closed, True
        self.wake()
        if first and self.on_hang_up:
            self.on_hang_up()

    async def close(self, patience: float) -> None:
        """Sends what is left, for at most `patience` seconds or until the caller hangs up."""
        self.on_hang_up = None
        self.transport.close()
        give_up, was_closed = time.monotonic() + patience, self.closed
        try:
            while not self._lost and self.closed == was_closed and time.monotonic() < give_up:
                await self.wait(give_up - time.monotonic())
        finally:
            self.stop_timer()
            self.transport.abort()

    def _read_on(self) -> None:
        if not (self.flooded or self._lost or self.transport.is_closing()):
            self.transport.resume_reading()

    def _abort(self) -> None:
        self.inbox.clear()
        self._lost = True
        self.transport.abort()
