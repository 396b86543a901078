"""A call's line over any asyncio transport, with bounds on what a caller can make us read or hold.

A way in whose protocol mixes commands with the caller's bytes overrides `unwrap` and `send`.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import cast

from engine.limits import Limits
from engine.text import printable
from screens.session.line import Line

READ_SIZE = 256  # small, so that one caller's junk never holds the event loop for long
STALLED_SECONDS = 60.0
MOST_UNSENT_BYTES = 262_144
# Past this much input in a minute, a caller who shares the process rests after each full read.
_BULK_BYTES = 4096
_REST_SECONDS = 0.002
_LONGEST_TERMINAL_NAME = 40


def clean_terminal_name(reported: str) -> str:
    return printable(reported)[:_LONGEST_TERMINAL_NAME]


class InputMeter:
    """Counts bytes, and starts again each minute."""

    def __init__(self) -> None:
        self._minute_ends_at = 0.0
        self._bytes = 0

    def add(self, size: int) -> int:
        """Returns this minute's bytes so far."""
        now = time.monotonic()
        if now > self._minute_ends_at:
            self._minute_ends_at = now + 60
            self._bytes = 0
        self._bytes += size
        return self._bytes


class StreamLine(Line, asyncio.BufferedProtocol):
    transport: asyncio.Transport

    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self._buffer = bytearray(READ_SIZE)
        self._limits = limits
        self._input = InputMeter()
        self._may_write = True
        self._lost = False  # unlike `closed`, nothing more can be sent either
        self._on_hang_up: Callable[[], None] | None = None

    def unwrap(self, data: bytes) -> bytes:
        """The caller's own bytes, without the protocol's."""
        return data

    def receive(self, data: bytes) -> None:
        this_minute = self._input.add(len(data))
        if max(this_minute, len(self.inbox)) > self._limits.input_kb_per_minute * 1024:
            self.inbox.clear()
            self.flooded = True
            self.transport.pause_reading()
        else:
            self.inbox += self.unwrap(data)
            if self.throttle and len(data) >= READ_SIZE and this_minute > _BULK_BYTES:
                self.transport.pause_reading()
                asyncio.get_running_loop().call_later(_REST_SECONDS, self._read_on)
        self.wake()

    def send(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        self.transport.write(data)
        if self.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self._abort()

    def turn_away(self, words: str) -> None:
        """For a caller whom the limits keep out after the handshake."""
        self.send(f"\r\n{words}\r\n".encode())

    def hand_over_to(self, other: "StreamLine") -> None:
        """From now on `other` has our transport."""
        self.stop_timer()
        self.transport.set_protocol(other)
        other.connection_made(self.transport)
        if self._lost or self.closed or self.flooded:  # which it would never hear of
            other.connection_lost(None)

    async def drain(self) -> None:
        if self._may_write:  # as after nearly every key
            return
        if not await self.wait_until(lambda: self._may_write or self._lost, STALLED_SECONDS):
            self._abort()

    async def wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        """False if the time ran out first. The condition is tried whenever something happens on the line."""
        give_up_at = time.monotonic() + seconds
        while not condition():
            seconds_left = give_up_at - time.monotonic()
            if seconds_left <= 0:
                return False
            await self.wait(seconds_left)
        return True

    def hang_up(self) -> None:
        was_open = not self.closed
        self.closed = True
        self.wake()
        if was_open and self._on_hang_up:
            self._on_hang_up()

    @asynccontextmanager
    async def cut_short_after_hang_up(self, seconds: float) -> AsyncIterator[None]:
        """Once the caller has gone, the block gets that much longer, whatever it is waiting for."""
        deadline = asyncio.timeout(seconds if self.closed else None)
        self._on_hang_up = lambda: deadline.reschedule(asyncio.get_running_loop().time() + seconds)
        try:
            with suppress(TimeoutError):
                async with deadline:
                    yield
        finally:
            self._on_hang_up = None

    async def close(self, seconds: float) -> None:
        """Sends what is left, for at most that long or until the caller hangs up."""
        was_open = not self.closed
        self.transport.close()
        try:
            await self.wait_until(lambda: self._lost or (was_open and self.closed), seconds)
        finally:
            self.stop_timer()
            self.transport.abort()

    # What the transport calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._may_write = True
        self._lost = False

    def get_buffer(self, sizehint: int) -> memoryview:
        return memoryview(self._buffer)

    def buffer_updated(self, nbytes: int) -> None:
        self.receive(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        self._may_write = False

    def resume_writing(self) -> None:
        self._may_write = True
        self.wake()

    def eof_received(self) -> bool:
        """True keeps our half open, so that keys typed ahead still get their screens. TLS cannot do that."""
        self.hang_up()
        return self.transport.get_extra_info("sslcontext") is None

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        self.hang_up()

    def _read_on(self) -> None:
        if not (self.flooded or self._lost or self.transport.is_closing()):
            self.transport.resume_reading()

    def _abort(self) -> None:
        self.inbox.clear()
        self._lost = True
        self.transport.abort()
