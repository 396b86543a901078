"""An asyncio transport over blocking reads and writes: for pipes, ptys, files and sockets alike.

asyncio's own transports would make the descriptors non-blocking, which the host shares with us. So one thread
reads and one writes, and each hands its news to the event loop.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from contextlib import suppress

from door.ways.host_io import Channel
from door.ways.stream import READ_SIZE, StreamLine

_PAUSE_ABOVE_BYTES = 65_536
_END = b""  # in the queue, it ends the writing thread


class ThreadedTransport(asyncio.Transport):
    """Never closes the channel, which belongs to the host."""

    def __init__(self, channel: Channel, line: StreamLine) -> None:
        super().__init__()
        self._channel = channel
        self._line = line
        self._loop = asyncio.get_running_loop()
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unsent = 0
        self._closing = False
        self._paused = False
        self._may_read = threading.Event()
        line.connection_made(self)
        for work in (self._read, self._write):
            threading.Thread(target=work, daemon=True).start()

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if data:
            self._count_unsent(len(data))
            self._outgoing.put(bytes(data))

    def get_write_buffer_size(self) -> int:
        return self._unsent

    def pause_reading(self) -> None:
        self._paused = True

    def resume_reading(self) -> None:
        self._paused = False
        self._may_read.set()

    def is_closing(self) -> bool:
        return self._closing

    def close(self) -> None:
        self._closing = True
        self._outgoing.put(_END)

    def abort(self) -> None:
        self._closing = True
        self._line.connection_lost(None)

    def _read(self) -> None:
        with suppress(OSError):  # a pty reports a hang-up as EIO
            while not self._closing:
                data = self._channel.read(READ_SIZE)
                if not data:
                    break
                self._may_read.clear()
                self._in_loop(self._deliver, data)
                self._may_read.wait()
        self._in_loop(self._line.eof_received)

    def _deliver(self, data: bytes) -> None:
        if not self._closing:
            self._line.receive(data)
        if not self._paused:
            self._may_read.set()

    def _write(self) -> None:
        with suppress(OSError):
            for data in iter(self._outgoing.get, _END):
                sent = 0
                while sent < len(data):
                    sent += self._channel.write(data[sent:])
                self._in_loop(self._count_unsent, -sent)
        self._in_loop(self.abort)

    def _count_unsent(self, change: int) -> None:
        self._unsent += change
        if self._unsent > _PAUSE_ABOVE_BYTES:
            self._line.pause_writing()
        else:
            self._line.resume_writing()

    def _in_loop(self, work: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(work, *args)
