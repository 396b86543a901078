"""Lines whose bytes travel in WebSocket messages."""

import struct

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import SEND_EOF, Protocol, Side, State

from door.ways.stream import StreamLine
from door.ways.telnet import TelnetLine
from engine.limits import Limits

LONGEST_MESSAGE = 16_384
_WHOLE_BINARY = 0x80 | Opcode.BINARY


def _binary_header(length: int) -> bytes:
    """Of a whole message (RFC 6455, section 5.2). This runs at every key, and the library's way is slower."""
    if length < 126:
        return bytes((_WHOLE_BINARY, length))
    if length < 65_536:
        return struct.pack("!BBH", _WHOLE_BINARY, 126, length)
    return struct.pack("!BBQ", _WHOLE_BINARY, 127, length)


class FramedLine(StreamLine):
    """Binary messages carry the caller's bytes. The frames' own bytes count as input too."""

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self.socket = Protocol(Side.SERVER, max_size=LONGEST_MESSAGE)
        self._text: bytes | None = None  # of a text message whose last frame is still to come

    def text_received(self, text: bytes) -> bytes:
        """Returns what of it the caller has typed."""
        return text

    def socket_closed(self) -> None:
        """The caller has closed the socket, or has broken the rules of its frames."""
        self.hang_up()

    def unwrap(self, data: bytes) -> bytes:
        self.socket.receive_data(data)
        typed = b""
        for frame in self.socket.events_received():
            assert isinstance(frame, Frame)
            typed += self._take_frame(frame)
        if self.socket.writes:  # a pong, or our half of closing
            self._flush()
        return typed

    def send(self, data: bytes) -> None:
        if data and self.socket.state is State.OPEN:
            super().send(_binary_header(len(data)) + data)

    def send_text(self, text: bytes) -> None:
        if self.socket.state is State.OPEN:
            self.socket.send_text(text)
            self._flush()

    def send_close(self) -> None:
        if self.socket.state is State.OPEN:
            self.socket.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()

    async def close(self, seconds: float) -> None:
        self.send_close()
        try:
            await super().close(seconds)
        finally:
            self.dismantle_socket()

    def dismantle_socket(self) -> None:
        """These point back at it, in cycles that would wait for the collector."""
        self.socket.parser.close()
        self.socket.parser_exc = None

    def _take_frame(self, frame: Frame) -> bytes:
        if frame.opcode is Opcode.TEXT:
            self._text = b""
        elif frame.opcode not in (Opcode.BINARY, Opcode.CONT):
            return b""
        if self._text is None:
            return bytes(frame.data)
        self._text += frame.data
        if not frame.fin:
            return b""
        text, self._text = self._text, None
        return self.text_received(text)

    def _flush(self) -> None:
        for data in self.socket.data_to_send():
            if data == SEND_EOF:
                self.socket_closed()
                self.transport.close()
            else:
                super().send(data)


class FramedTelnetLine(TelnetLine, FramedLine):
    """For fTelnet and VTX. What telnet sends goes on into frames, by the order of the two bases."""

    def unwrap(self, data: bytes) -> bytes:
        return TelnetLine.unwrap(self, FramedLine.unwrap(self, data))
