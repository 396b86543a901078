"""Callers on the web port: our page's side of the socket, and telnet inside frames."""

import asyncio
import json

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from tests.support.caller import PATIENCE, Caller
from tests.support.world import eventually, free_port


class Refusal(Exception):
    """The HTTP answer that came in place of a socket."""


class Socket:
    """Reads and writes as a stream does, so a `Caller` can use it. Text messages are kept in `told`."""

    def __init__(self, reader, writer, protocol):
        self.reader, self.writer, self.protocol = reader, writer, protocol
        self.told = []
        self._events = []

    @classmethod
    async def open(cls, port, subprotocols=("flutdoor",), headers=(), path="/", ssl=None):
        streams = await asyncio.open_connection(
            "127.0.0.1", port, ssl=ssl, server_hostname=ssl and "localhost"
        )
        protocol = ClientProtocol(
            parse_uri(f"ws://127.0.0.1:{port}{path}"), subprotocols=subprotocols or None
        )
        socket = cls(*streams, protocol)
        request = protocol.connect()
        request.headers.update(headers)
        protocol.send_request(request)
        socket.flush()
        answer = await asyncio.wait_for(socket._next_event(), PATIENCE)
        if protocol.handshake_exc:
            socket.writer.close()
            raise Refusal(answer and answer.status_code)
        return socket

    def flush(self):
        for data in self.protocol.data_to_send():
            if not self.writer.is_closing():
                self.writer.write(data)

    def write(self, data):
        if self.protocol.state is State.OPEN:
            self.protocol.send_binary(data)
            self.flush()

    def tell(self, type, **fields):
        self.protocol.send_text(json.dumps({"type": type, **fields}).encode())
        self.flush()

    async def read(self, _):
        while event := await self._next_event():
            assert isinstance(event, Frame)
            if event.opcode is Opcode.BINARY:
                return bytes(event.data)
            if event.opcode is Opcode.TEXT:
                self.told.append(json.loads(event.data))
        return b""

    def close(self, code=1000):
        if self.protocol.state is State.OPEN:
            self.protocol.send_close(code)
            self.flush()
        self.writer.close()

    async def _next_event(self):
        while not self._events:
            data = await self.reader.read(65536)
            if not data:
                self.protocol.receive_eof()
                return next(iter(self.protocol.events_received()), None)
            self.protocol.receive_data(data)
            self._events = self.protocol.events_received()
        return self._events.pop(0)


class PageCaller(Caller):
    """Says hello as our page does, but asks for a terminal that the emulators can read."""

    def __init__(self, socket, kind="utf8", size=None, **hello):
        super().__init__(socket, socket, kind, size, telnet=False)
        self.socket = socket
        columns, rows = size or (80, 24)
        socket.tell("hello", terminal=self.terminal.reports, columns=columns, rows=rows, **hello)

    def latest(self, type):
        return next((message for message in reversed(self.socket.told) if message["type"] == type), None)

    async def told(self, type, **fields):
        """The latest message of that type, once it has those fields."""
        await eventually(lambda: self.latest(type) and fields.items() <= self.latest(type).items())
        return self.latest(type)

    def lose_connection(self):
        self.socket.writer.transport.abort()


async def start_web(world, **settings):
    """Returns the web port."""
    await world.start(**{**settings, "web": {"port": free_port(), **settings.get("web", {})}})
    return world.server.ports["web"]


async def open_page(world, headers=(), ssl=None, **hello):
    if not world.server:
        await start_web(world)
    socket = await Socket.open(world.server.ports["web"], headers=headers, ssl=ssl)
    return world.keep(PageCaller(socket, **hello))


async def open_telnet_socket(world, subprotocols, **options):
    socket = await Socket.open(world.server.ports["web"], subprotocols, **options)
    return world.keep(Caller(socket, socket, reports="ansi-bbs"))


async def fetch(port, request, ssl=None):
    """The status, the headers in lower case, and the content."""
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", port, ssl=ssl, server_hostname=ssl and "localhost"
    )
    writer.write(
        f"{request} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() if isinstance(request, str) else request
    )
    answer = await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()
    head, _, content = answer.partition(b"\r\n\r\n")
    status, *lines = head.decode().split("\r\n")
    return int(status.split()[1]), dict(line.lower().split(": ", 1) for line in lines), content
