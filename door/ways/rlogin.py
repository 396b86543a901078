"""RLogin (RFC 1282), by which other boards send us callers for whom they vouch with a secret.

The client opens with a greeting: NUL, two names and `terminal/speed`, each ended by NUL. We answer NUL to let
it in, or 0x01 and a reason. After that the bytes are the caller's own, but for window size reports.
"""

import hmac
import re
import socket
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from door.config import Config, RLoginHost
from door.ways.stream import StreamLine, clean_terminal_name
from door.ways.way import Accepted, Connection, Way
from engine.club.identity import HostIdentity
from engine.errors import BadInput
from engine.limits import Limits
from engine.service.log import log
from engine.service.logins import Logins
from engine.text import printable
from screens.visit import Arrival

_GREETING_SECONDS = 10.0
_LONGEST_GREETING = 512
_LET_IN = b"\0"
_KEPT_OUT = b"\1"
_ASK_SIZE = b"\x80"  # sent as urgent data, which a client that does not look for it never reads
_SIZE_REPORT = re.compile(rb"\xff\xffss(.{4}).{4}", re.DOTALL)  # rows and columns, then pixels
_SIZE_REPORT_BEGUN = re.compile(rb"\xff(\xff(s(s.*)?)?)?\Z", re.DOTALL)


class Greeting(NamedTuple):
    first_name: str
    second_name: str
    terminal: str
    length: int  # in bytes


class RLoginWay(Way):
    def __init__(self, config: Config, logins: Logins) -> None:
        super().__init__("rlogin", config.rlogin.port)
        self._hosts = config.rlogin.hosts
        self._limits = config.limits
        self._logins = logins

    async def accept(self, connection: Connection) -> Accepted | None:
        line = RLoginLine(self._limits)
        await connection.carry(line)
        try:
            greeting = await line.read_greeting()
        except BadInput as fault:
            log.info("%s from %s", fault, line.address)
            return None

        delay = self._logins.delay(line.address, self.name)
        if delay and await line.wait_until(lambda: line.closed, delay):
            return None
        identity = vouched_caller(greeting, self._hosts)
        if not identity:
            self._logins.count_mistake(line.address, self.name)
            log.warning("wrong RLogin secret, or no name, from %s", line.address)
            return None
        line.let_in()
        return Accepted(line, Arrival(self.name, identity=identity))

    def refusal(self, words: str) -> bytes:
        return _KEPT_OUT + super().refusal(words)


class RLoginLine(StreamLine):
    _is_let_in = False
    _held = b""  # what may be the start of a window size report

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self.may_type_utf8 = True  # the other board may convert what we send, as it does for a door

    async def read_greeting(self) -> Greeting:
        await self.wait_until(lambda: self.closed or self._greeting() is not None, _GREETING_SECONDS)
        greeting = self._greeting()
        if not greeting:
            raise BadInput("no RLogin greeting")
        self.take(greeting.length)
        self.terminal_name = greeting.terminal
        return greeting

    def let_in(self) -> None:
        self._is_let_in = True
        self.inbox[:] = self.unwrap(bytes(self.inbox))
        self.send(_LET_IN)
        with suppress(OSError), self.transport.get_extra_info("socket").dup() as twin:
            twin.send(_ASK_SIZE, socket.MSG_OOB)

    def unwrap(self, data: bytes) -> bytes:
        if not self._is_let_in:
            return data
        *pieces, rest = _SIZE_REPORT.split(self._held + data)  # typed, size, typed, size, ..., rest
        typed, sizes = pieces[0::2], pieces[1::2]
        if sizes:
            rows, columns = struct.unpack("!HH", sizes[-1])
            self.size = (columns, rows) if columns else None
        begun = _SIZE_REPORT_BEGUN.search(rest)
        self._held = begun[0] if begun else b""
        typed.append(rest.removesuffix(self._held))
        return b"".join(typed).replace(b"\xff", b"")

    def _greeting(self) -> Greeting | None:
        return parse_greeting(bytes(self.inbox))


def parse_greeting(data: bytes) -> Greeting | None:
    """None while it is incomplete."""
    fields = data[:_LONGEST_GREETING].split(b"\0", 4)
    is_complete = len(fields) == 5
    is_too_long = not is_complete and len(data) >= _LONGEST_GREETING
    if fields[0] or is_too_long:
        raise BadInput("not an RLogin greeting")
    if not is_complete:
        return None
    _, first_name, second_name, terminal_and_speed, _ = fields
    terminal = clean_terminal_name(_decode(terminal_and_speed).partition("/")[0])
    length = sum(len(field) + 1 for field in fields[:4])
    return Greeting(_decode(first_name), _decode(second_name), terminal, length)


def vouched_caller(greeting: Greeting, hosts: Sequence[RLoginHost]) -> HostIdentity | None:
    for host in hosts:
        for secret, name in _secrets_and_names(greeting, colons_in_secret=host.secret.count(":")):
            if hmac.compare_digest(secret.encode(), host.secret.encode()):
                return _caller_of(host, name)
    return None


def _secrets_and_names(greeting: Greeting, colons_in_secret: int) -> Iterator[tuple[str, str]]:
    """Each way in which a board may have written them. Some can only choose the second field."""
    yield greeting.first_name, greeting.second_name
    yield greeting.second_name, greeting.first_name
    parts = greeting.second_name.split(":")
    yield ":".join(parts[1:]), parts[0]  # name:secret, from the `rlogin` command
    name_at = colons_in_secret + 1
    yield ":".join(parts[:name_at]), ":".join(parts[name_at:])  # secret:name, from ENiGMA½


def _caller_of(host: RLoginHost, name: str) -> HostIdentity | None:
    """The alias stays as the host wrote it: to the host, names that differ at all are different people."""
    # Another board's [TAG] stays in the name: a door network has many boards behind one secret.
    alias = re.sub(rf"^\[{host.tag}\]", "", name, flags=re.IGNORECASE | re.ASCII).strip(" \t")
    shown = printable(alias)
    gives_away_secret = host.secret in alias or host.secret in shown
    if not shown or gives_away_secret:
        return None
    return HostIdentity(host.tag.lower(), alias)


def _decode(field: bytes) -> str:
    try:
        return field.decode()
    except UnicodeDecodeError:
        return field.decode("cp437")
