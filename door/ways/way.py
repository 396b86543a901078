"""All that the server knows about a way in, and all that a way in knows about the server."""

import asyncio
import socket
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AsyncExitStack
from ssl import SSLContext
from typing import NamedTuple

from door.ways.stream import StreamLine
from screens.visit import Arrival

_LAST_WORDS_SECONDS = 5.0


class NoRoom(Exception):
    """The limits keep a caller out. Its words are in capitals, which every terminal can show."""


class Connection:
    """A TCP connection that the limits have let in. Nothing has been read from it or sent to it."""

    def __init__(self, accepted: socket.socket, address: str) -> None:
        self.socket = accepted
        self.address = address
        self.closing = AsyncExitStack()  # the server unwinds it however the call ends
        self.closing.callback(accepted.close)
        self.recount: Callable[[Connection], None] | None = None  # supplied by the server
        self._line: StreamLine | None = None

    def forwarded_from(self, address: str) -> None:
        """A proxy has said who is really calling. Raises NoRoom."""
        if address != self.address:
            self.address = address
            if self.recount:
                self.recount(self)

    def adopt(self, line: StreamLine) -> None:
        """For a line whose protocol a library speaks: it gets our address, and is closed with us."""
        line.address = self.address
        self._line = line
        self.closing.push_async_callback(line.close, _LAST_WORDS_SECONDS)

    async def feed(self, protocol: asyncio.BaseProtocol, tls: SSLContext | None = None) -> asyncio.Transport:
        """Gives it this connection's bytes from now on."""
        loop = asyncio.get_running_loop()
        transport, _ = await loop.connect_accepted_socket(lambda: protocol, self.socket, ssl=tls)
        if sys.platform == "win32" and not tls:
            # There a closed transport keeps its protocol, and only a full collection would free the two.
            self.closing.callback(lambda: loop.call_soon(transport.set_protocol, asyncio.Protocol()))
        return transport

    async def carry(self, line: StreamLine, tls: SSLContext | None = None) -> None:
        """Adopts the line and feeds it this connection's bytes. Raises OSError if the handshake fails."""
        await self.feed(line, tls)
        self.adopt(line)

    def pass_to(self, line: StreamLine) -> None:
        """From one protocol to the next: `line` is adopted in place of the one that carried us so far."""
        earlier = self._line
        assert earlier
        self.let_go()
        self.adopt(line)
        earlier.hand_over_to(line)
        if earlier.inbox:
            line.receive(bytes(earlier.inbox))

    def let_go(self) -> None:
        """Whichever line has our transport now will close it."""
        self.closing.pop_all()
        self._line = None


class Accepted(NamedTuple):
    line: StreamLine
    arrival: Arrival


class Way(ABC):
    """One port and its protocol."""

    how_to_choose_port = "in the config"
    takes_requests = False  # True where most connections fetch a file, and never become a call

    def __init__(self, name: str, port: int) -> None:
        self.name = name
        self.port = port

    @abstractmethod
    async def accept(self, connection: Connection) -> Accepted | None:
        """Does the protocol's handshake. None, or an OSError, if no call comes of it.

        The server bounds the time that this takes, and closes the connection afterwards.
        """

    def refusal(self, words: str) -> bytes:
        """What to send, in place of any handshake, to a caller whom the limits keep out."""
        return f"\r\n{words}\r\n".encode()
