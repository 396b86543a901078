"""Telnet. telnetlib3 keeps the negotiation state; the connection itself is ours.

Its own server waits four seconds for a silent caller, leaks on a stalled one and takes 0x16 for TLS,
so only its `TelnetWriter` is used. What touches that class's insides is in `_Negotiator`.
"""

import asyncio
from collections import deque

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, NAWS, SGA, TTYPE, WILL, WONT

from door.config import Config
from door.ways.stream import StreamLine
from door.ways.way import Accepted, Connection, Way
from engine.limits import Limits
from engine.text import printable
from screens.terminal.kinds import Kind
from screens.visit import Arrival

_OUR_OPTIONS = (ECHO, SGA, BINARY)
_THEIR_OPTIONS = (TTYPE, NAWS, BINARY, SGA)
_LONGEST_SUBNEGOTIATION = 256
_LONGEST_TERMINAL_NAME = 40
_MOST_REPLIES = 100

_SECONDS_FOR_FIRST_ANSWER = 0.25  # short, since a caller on a raw line never gives one
_SECONDS_FOR_PROMISED_NAME = 1.25
_SECONDS_FOR_SIZE = 0.15


class TelnetWay(Way):
    how_to_choose_port = "with --port"

    def __init__(self, config: Config) -> None:
        super().__init__("telnet", config.telnet.port)
        self._limits = config.limits

    async def accept(self, connection: Connection) -> Accepted:
        line = TelnetLine(self._limits)
        await connection.carry(line)
        return Accepted(line, Arrival("telnet"))


class TerminalPortWay(Way):
    """Telnet on a port that the sysop keeps for one kind of terminal."""

    def __init__(self, terminal: Kind, port: int, limits: Limits) -> None:
        super().__init__(terminal.name, port)
        self._terminal = terminal
        self._limits = limits

    async def accept(self, connection: Connection) -> Accepted:
        line = TelnetLine(self._limits)
        await connection.carry(line)
        return Accepted(line, Arrival("telnet", self._terminal, terminal_is_fixed=True))


class TelnetLine(StreamLine):
    _negotiator: "_Negotiator"

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._negotiator = _Negotiator(self)
        self._negotiator.set_ext_callback(TTYPE, self._name_reported)
        self._negotiator.set_ext_callback(NAWS, self._size_reported)

    async def close(self, seconds: float) -> None:
        try:
            await super().close(seconds)
        finally:
            self._negotiator.dismantle()

    def unwrap(self, data: bytes) -> bytes:
        negotiator = self._negotiator
        if IAC not in data and not negotiator.is_oob:
            return data
        typed = bytearray()
        for code in data:
            try:
                if negotiator.feed_byte(bytes((code,))):
                    typed.append(code)
            except Exception:  # a malformed command, for which the library has no one exception type
                continue
        negotiator.forget_overlong()
        return bytes(typed)

    def send(self, data: bytes) -> None:
        super().send(data.replace(IAC, IAC + IAC))

    def send_command(self, command: bytes) -> None:
        super().send(command)

    async def negotiate(self) -> None:
        for option in _OUR_OPTIONS:
            self._negotiator.iac(WILL, option)
        for option in (TTYPE, NAWS, BINARY):
            self._negotiator.iac(DO, option)
        await self.wait_until(self._name_is_settled, _SECONDS_FOR_FIRST_ANSWER)
        if self._negotiator.remote_option.enabled(TTYPE):
            await self.wait_until(self._name_is_settled, _SECONDS_FOR_PROMISED_NAME)
        if self._name_is_settled():
            await self.wait_until(self._size_is_settled, _SECONDS_FOR_SIZE)

    def _name_is_settled(self) -> bool:
        return bool(self.terminal_name) or self._will_not_report(TTYPE)

    def _size_is_settled(self) -> bool:
        return self.size is not None or self._will_not_report(NAWS)

    def _will_not_report(self, option: bytes) -> bool:
        return self.closed or self._negotiator.remote_option.get(option) is False

    def _name_reported(self, name: str) -> None:
        if not self.terminal_name:
            self.terminal_name = printable(name)[:_LONGEST_TERMINAL_NAME] or "unknown"

    def _size_reported(self, rows: int, columns: int) -> None:
        self.size = (columns, rows) if columns else None


class RelayedTelnetLine(TelnetLine):
    """For a door whose BBS passes on raw telnet."""

    async def negotiate(self) -> None:
        """The BBS has done that."""


class _Negotiator(TelnetWriter):
    """Agrees to the five options that we use, and refuses the rest, compression among them."""

    def __init__(self, line: TelnetLine) -> None:
        self._line = line
        self._replies = 0
        super().__init__(line.transport, line, server=True)
        self._slc_callback.clear()  # for line mode, which we refuse; they cost memory in every call
        self._ext_send_callback.clear()
        self.slc_simulated = False

    def send_iac(self, buf: bytes) -> None:
        self._replies += 1
        if self._replies <= _MOST_REPLIES:  # or a caller who echoes could keep us answering for ever
            self._line.send_command(buf)

    def handle_do(self, opt: bytes) -> bool:
        if opt in _OUR_OPTIONS:
            return super().handle_do(opt)
        self.iac(WONT, opt)
        return False

    def handle_will(self, opt: bytes) -> None:
        if opt in _THEIR_OPTIONS:
            super().handle_will(opt)
        else:
            self.iac(DONT, opt)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        if buf[0] in (TTYPE, NAWS) and len(buf) <= _LONGEST_SUBNEGOTIATION:
            super().handle_subnegotiation(buf)

    def forget_overlong(self) -> None:
        """Keeps one byte too many, by which `handle_subnegotiation` knows to drop the rest."""
        while len(self._sb_buffer) > _LONGEST_SUBNEGOTIATION + 1:
            self._sb_buffer.pop()

    def dismantle(self) -> None:
        """Its tables point back at it and at the line, in cycles that would wait for the collector."""
        vars(self).clear()
