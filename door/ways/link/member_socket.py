"""The hub's end of one connection from a member. It unpacks frames, and hands them to whoever listens."""

import time
from typing import Protocol

from msgspec.structs import replace

from door.ways.link import protocol
from door.ways.link.protocol import Garbled, Message
from door.ways.stream import StreamLine
from engine.limits import Limits


class Listener(Protocol):
    def take(self, content: bytes | Message) -> None: ...

    def set_writable(self, may_write: bool) -> None: ...

    def socket_lost(self) -> None: ...


class MemberSocket(StreamLine):
    """A line only in that it has a line's bounds. The caller's own line lies behind it."""

    def __init__(self, limits: Limits) -> None:
        # Twice the caller's share, so that their own line is the first to notice a flood, and says so.
        super().__init__(replace(limits, input_kb_per_minute=2 * limits.input_kb_per_minute))
        self.heard_at = time.monotonic()
        self.listener: Listener | None = None
        self.early: list[bytes | Message] = []  # what came while nobody listened
        self._frames = protocol.FrameReader(protocol.FROM_MEMBER, protocol.LONGEST_FROM_MEMBER)

    def tell(self, *contents: bytes | Message) -> None:
        self.send(b"".join(map(protocol.frame, contents)))

    def receive(self, data: bytes) -> None:
        super().receive(data)
        if self.flooded:
            self.transport.abort()

    def unwrap(self, data: bytes) -> bytes:
        self.heard_at = time.monotonic()
        try:
            contents = self._frames.feed(data)
        except Garbled:
            self.transport.abort()
            return b""
        for content in contents:
            if self.listener:
                self.listener.take(content)
            else:
                self.early.append(content)
        return b""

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
