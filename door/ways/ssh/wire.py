"""Between the socket and asyncssh, which by itself bounds neither what it reads nor what it holds."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import cast

from door.ways.ssh.line import SshLine
from door.ways.stream import MOST_UNSENT_BYTES, READ_SIZE, InputMeter
from engine.limits import Limits

_BYTES_A_TURN = 1024
_SECONDS_BETWEEN_TURNS = 0.001
_WRAPPING = 4  # times the input limit, for all that is sent: a key of one byte comes in a packet of up to 100
_shared_buffer = memoryview(bytearray(_BYTES_A_TURN))  # each read is copied out at once


class Turns:
    """Costly steps of all connections wait in one queue. Between any two, other callers' keys are served."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._is_resting = False

    def take(self, step: Callable[[], None]) -> None:
        self._waiting.append(step)
        if not self._is_resting:
            self._next()

    def _next(self) -> None:
        self._is_resting = bool(self._waiting)
        if self._waiting:
            try:
                self._waiting.popleft()()
            finally:
                asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_TURNS, self._next)


class Wire(asyncio.BufferedProtocol):
    _socket: asyncio.Transport

    def __init__(self, protocol: asyncio.Protocol, line: SshLine, turns: Turns, limits: Limits) -> None:
        self._protocol = protocol
        self._line = line
        self._turns = turns
        self._most_a_minute = _WRAPPING * limits.input_kb_per_minute * 1024
        self._input = InputMeter()
        self._pieces_waiting = 0  # Windows hands over all that it has read, although we have paused

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._protocol.connection_made(transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _shared_buffer

    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(_shared_buffer[:nbytes])
        if self._line.flooded or self._input.add(nbytes) > self._most_a_minute:
            self._socket.pause_reading()
            self._line.flooded = True
            self._line.wake()
        elif self._line.has_started and nbytes < READ_SIZE and not self._pieces_waiting:  # a key or two
            self._pass_on(data)
        else:
            self._socket.pause_reading()
            self._pieces_waiting += 1
            self._turns.take(partial(self._pass_on_and_read_more, data))

    def pause_writing(self) -> None:
        self._line.pause_writing()

    def resume_writing(self) -> None:
        self._line.resume_writing()

    def eof_received(self) -> None:
        self._protocol.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.connection_lost(None)
        self._line.connection_lost(exc)

    def _pass_on(self, data: bytes) -> None:
        self._protocol.data_received(data)
        if self._socket.get_write_buffer_size() > MOST_UNSENT_BYTES:  # the library's own answers, unread
            self._socket.abort()

    def _pass_on_and_read_more(self, data: bytes) -> None:
        self._pieces_waiting -= 1
        if not self._socket.is_closing():
            self._pass_on(data)
            if not self._pieces_waiting:
                self._socket.resume_reading()
