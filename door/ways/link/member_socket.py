"""The hub's end of one connection from a member. It decrypts frames, and hands them to whoever listens."""

import ssl
import time
from typing import Protocol

from msgspec.structs import replace

from door.ways.link import protocol
from door.ways.link.protocol import Garbled, Message
from door.ways.link.tls_layer import TlsLayer
from door.ways.stream import StreamLine
from engine.limits import Limits

_SPARE_KB = 16  # for the handshake and the hello


class Listener(Protocol):
    def take(self, content: bytes | Message) -> None: ...

    def set_writable(self, may_write: bool) -> None: ...

    def socket_lost(self) -> None: ...


class MemberSocket(StreamLine):
    """A line only in that it has a line's bounds. The caller's own line lies behind it."""

    def __init__(self, limits: Limits, context: ssl.SSLContext) -> None:
        # More than the caller's share, so that their own line is the first to notice a flood, and says so.
        super().__init__(replace(limits, input_kb_per_minute=2 * limits.input_kb_per_minute + _SPARE_KB))
        self.heard_at = time.monotonic()
        self.listener: Listener | None = None
        self.early: list[bytes | Message] = []  # what came while nobody listened
        self._tls = TlsLayer(context, server_side=True)
        self._frames = protocol.FrameReader(protocol.FROM_MEMBER, protocol.LONGEST_FROM_MEMBER)

    def tell(self, *contents: bytes | Message) -> None:
        self.send(self._tls.encrypt(b"".join(map(protocol.frame, contents))))

    def receive(self, data: bytes) -> None:
        super().receive(data)
        if self.flooded:
            self.transport.abort()

    def unwrap(self, data: bytes) -> bytes:
        self.heard_at = time.monotonic()
        try:
            contents = self._frames.feed(self._tls.decrypt(data))
        except (ssl.SSLError, Garbled):
            self.transport.abort()
            return b""
        if not self._tls.is_ready:
            self.send(self._tls.encrypt())
        for content in contents:
            if self.listener:
                self.listener.take(content)
            else:
                self.early.append(content)
        return b""

    def eof_received(self) -> bool:
        """False closes our half too, and `connection_lost` follows."""
        return False

    def pause_writing(self) -> None:
        if self.listener:
            self.listener.set_writable(False)

    def resume_writing(self) -> None:
        if self.listener:
            self.listener.set_writable(True)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self.listener:
            self.listener.socket_lost()
