"""RLogin (RFC 1282), by which other boards send us callers for whom they vouch with a secret."""

import hmac
import re
import socket
import struct
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from door.config import RLoginHost
from door.ways.stream import StreamLine
from engine.errors import BadInput
from engine.store.users import HostIdentity
from engine.text import printable
from screens.terminal.kinds import kind_named

GREETING_SECONDS = 10.0
_LONGEST_GREETING = 512
_SIZE_REPORT = re.compile(rb"\xff\xffss(.{4}).{4}", re.DOTALL)  # rows and columns, then pixels
_SIZE_REPORT_BEGUN = re.compile(rb"\xff(\xff(s(s.*)?)?)?\Z", re.DOTALL)
_ASK_SIZE = b"\x80"


class Greeting(NamedTuple):
    first: str
    second: str
    terminal: str


def parse_greeting(data: bytes) -> tuple[Greeting, int] | None:
    """The greeting and its length; None while it is incomplete."""
    fields = data[:_LONGEST_GREETING].split(b"\0", 4)
    if fields[0] or (len(fields) < 5 and len(data) >= _LONGEST_GREETING):
        raise BadInput("not an RLogin greeting")
    if len(fields) < 5:
        return None
    first, second, terminal = map(_text, fields[1:4])
    return Greeting(first, second, printable(terminal.partition("/")[0])[:40]), sum(map(len, fields[:4])) + 4


def vouched_caller(greeting: Greeting, hosts: Sequence[RLoginHost]) -> HostIdentity | None:
    """Boards put the secret in either name field. The `rlogin` command can only send `name:secret`."""
    first, second, _ = greeting
    own_name, _, own_secret = second.partition(":")
    for host in hosts:
        for secret, name in ((first, second), (second, first), (own_secret, own_name)):
            if hmac.compare_digest(secret.encode(), host.secret.encode()):
                # Another board's [TAG] stays in the name: a door network has many boards behind one secret.
                name = printable(re.sub(rf"^\[{host.tag}\]", "", name, flags=re.IGNORECASE))
                return HostIdentity(host.tag.lower(), name) if name and host.secret not in name else None
    return None


class RLoginLine(StreamLine):
    _accepted = False
    _held = b""  # what may be the start of a window size report

    async def greeting(self) -> Greeting:
        give_up = time.monotonic() + GREETING_SECONDS
        while not (parsed := parse_greeting(bytes(self.inbox))):
            if self.closed or time.monotonic() >= give_up:
                raise BadInput("no RLogin greeting")
            await self.wait(give_up - time.monotonic())
        self.take(parsed[1])
        self.terminal_name = parsed[0].terminal
        return parsed[0]

    def accept(self) -> None:
        self._accepted = True
        self.inbox[:] = self.unwrap(bytes(self.inbox))
        self.send(b"\0")
        kind = kind_named(self.terminal_name)
        if kind and kind.name == "utf8":  # a Unix client; boards do not expect urgent data
            with suppress(OSError), self.transport.get_extra_info("socket").dup() as twin:
                twin.send(_ASK_SIZE, socket.MSG_OOB)

    def unwrap(self, data: bytes) -> bytes:
        if not self._accepted:
            return data
        *whole, rest = _SIZE_REPORT.split(self._held + data)
        if whole:
            rows, columns = struct.unpack("!HH", whole[-1])
            self.size = (columns, rows) if columns else None
        cut = begun.start() if (begun := _SIZE_REPORT_BEGUN.search(rest)) else len(rest)
        self._held = rest[cut:]
        return b"".join([*whole[::2], rest[:cut]]).replace(b"\xff", b"")


def _text(field: bytes) -> str:
    try:
        return field.decode()
    except UnicodeDecodeError:
        return field.decode("cp437")
