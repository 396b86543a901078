"""Lets the relay and the board's own game take turns at reading from the host.

A read from a pipe cannot be called off, nor on Windows be waited for without reading. So a reader whose turn
is over may still be waiting for a key. What it then gets, it leaves for the next.
"""

import threading
from functools import partial

from door.ways.host_io import Channel


class SharedInput:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._lock = threading.Lock()  # held by the one reader that waits for the host
        self._turn = 0
        self._unread = b""
        self._put_back = b""

    def next_turn(self, unused: bytes = b"") -> Channel:
        """Every earlier channel now reads as ended. This one begins with `unused`."""
        self._turn += 1
        self._put_back = unused
        return Channel(partial(self._read, self._turn), self._channel.write)

    def _read(self, turn: int, most: int) -> bytes:
        if turn == self._turn and self._put_back:
            data, self._put_back = self._put_back[:most], self._put_back[most:]
            return data
        with self._lock:
            if turn == self._turn and not self._unread:
                self._unread = self._channel.read(most)
            if turn != self._turn:
                return b""
            data, self._unread = self._unread[:most], self._unread[most:]
            return data
