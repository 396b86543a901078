"""Tells callers whom the limits keep out why, at next to no cost."""

import asyncio
import socket
from contextlib import suppress

_LINGER_SECONDS = 2.0
_MOST_LINGERING = 32  # they hold descriptors that no limit counts


class Refusals:
    """A client may write before it reads. Were the socket closed by then, it would never show our words."""

    def __init__(self) -> None:
        self._lingering: dict[socket.socket, asyncio.TimerHandle] = {}  # oldest first

    def refuse(self, refused: socket.socket, words: bytes) -> None:
        with suppress(OSError):
            refused.send(words)
            refused.shutdown(socket.SHUT_WR)
        self._lingering[refused] = asyncio.get_running_loop().call_later(
            _LINGER_SECONDS, self._close, refused
        )
        if len(self._lingering) > _MOST_LINGERING:
            self._close(next(iter(self._lingering)))

    def close_all(self) -> None:
        for refused in list(self._lingering):
            self._close(refused)

    def _close(self, refused: socket.socket) -> None:
        self._lingering.pop(refused).cancel()
        refused.close()
