"""What a member and its hub say to each other within TLS. No input or output happens here.

A frame is one byte for its kind, three for its length, and then either the caller's own bytes or one message
in JSON. A message or field that an end does not know is passed over, so adding one needs no new version.
"""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from door.ways.host_call import HostCall
from engine.club.identity import HostIdentity

PROTOCOL = 1
OLDEST_PROTOCOL = 1  # that a hub still serves
LONGEST_FROM_MEMBER = 8192
LONGEST_FROM_HUB = 2**20
PING_SECONDS = 20.0  # a member is never silent for much longer
_BYTES, _MESSAGE = 0, 1
_HEADER = 4


class Garbled(Exception):
    """The other end does not speak this protocol."""


class Message(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


# What a member can want. A connection serves one of these.


class Join(Message, frozen=True):
    token: str  # from the invitation


class Leave(Message, frozen=True):
    pass


class Ask(Message, frozen=True):
    """For a report, which says what waits for this caller if one is named."""

    identity: HostIdentity | None = None
    language: str = "en"  # unless that caller has chosen one


class Play(Message, frozen=True):
    id: str  # random, and the same when the member calls again after a break
    call: HostCall
    place: str = ""  # where to start, if the hub no longer has this call


# From the member.


class Hello(Message, frozen=True):
    protocol: int
    version: str
    board: str
    secret: str
    wish: Join | Leave | Ask | Play
    language: str = "en"  # of its bulletins
    stamp: str = ""  # of the bulletins that it has

    def __repr__(self) -> str:
        return f"Hello(board={self.board!r})"  # never the secret


class Resize(Message, frozen=True):
    size: tuple[int, int] | None


class HangUp(Message, frozen=True):
    pass


class Ping(Message, frozen=True):
    pass


# From the hub.


class Welcome(Message, frozen=True):
    version: str
    boards: int = 0  # that are linked
    callers: int = 0  # who are on through them


class Refusal(Message, frozen=True):
    reason: str


class Whereabouts(Message, frozen=True):
    """What a member must know to speak to its caller while the hub cannot, and to bring them back."""

    place: str
    terminal: str
    language: str
    undoing: bytes = b""  # turns off the modes and the font that the hub has set


class Report(Message, frozen=True):
    status: str = ""
    stamp: str = ""
    bulletins: dict[str, bytes] = {}  # by file name; none if the member has those of this stamp


class End(Message, frozen=True):
    then: Literal["exit", "home", "retry"]  # back to the BBS, to the board's own game, or call again
    reason: str = ""


class Pong(Message, frozen=True):
    pass


class _Head(Struct):
    type: str
    protocol: int | None = None


class OtherProtocol(Message, frozen=True):
    """Stands in for a hello of a version that we do not speak."""

    protocol: int


FROM_MEMBER = (Hello, Resize, HangUp, Ping)
FROM_HUB = (Welcome, Refusal, Whereabouts, Report, End, Pong)


def frame(content: bytes | Message) -> bytes:
    kind = _BYTES
    if isinstance(content, Message):
        kind, content = _MESSAGE, msgspec.json.encode(content)
    return (kind << 24 | len(content)).to_bytes(_HEADER) + content


class FrameReader:
    def __init__(self, expected: tuple[type[Message], ...], longest: int) -> None:
        self._types = {kind.__name__.lower(): kind for kind in expected}
        self._longest = longest
        self._unread = bytearray()

    def feed(self, data: bytes) -> list[bytes | Message]:
        """The frames that are now complete. Raises `Garbled`."""
        unread = self._unread
        unread += data
        contents: list[bytes | Message] = []
        while len(unread) >= _HEADER:
            kind, length = unread[0], int.from_bytes(unread[1:_HEADER])
            if kind not in (_BYTES, _MESSAGE) or length > self._longest:
                raise Garbled("not a frame")
            end = _HEADER + length
            if len(unread) < end:
                break
            body = bytes(unread[_HEADER:end])
            del unread[:end]
            content = body if kind == _BYTES else self._decode(body)
            if content:
                contents.append(content)
        return contents

    def _decode(self, body: bytes) -> Any:
        try:
            head = msgspec.json.decode(body, type=_Head)
            kind = self._types.get(head.type)
            if kind is Hello and head.protocol not in range(OLDEST_PROTOCOL, PROTOCOL + 1):
                return OtherProtocol(head.protocol or 0)
            return msgspec.json.decode(body, type=kind) if kind else None
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise Garbled("not a message") from None
