"""Telnet. telnetlib3 keeps the negotiation state; the connection itself is ours.

Its own server waits four seconds for a silent caller, leaks on a stalled one and takes 0x16 for TLS,
so only its `TelnetWriter` is used. What touches that class's insides is in `_Negotiator`.
"""

import time
from collections import deque

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, NAWS, SGA, TTYPE, WILL, WONT

from door.ways.stream import StreamLine
from engine.text import printable

_OURS = (ECHO, SGA, BINARY)
_THEIRS = (TTYPE, NAWS, BINARY, SGA)
_FIRST_ANSWER, _LATER_ANSWERS, _SIZE_AFTER_NAME = 0.25, 1.5, 0.15
_LONGEST_SUBNEGOTIATION = 256
_MOST_REPLIES = 100


class _Negotiator(TelnetWriter):
    """Agrees to the five options that we use, and refuses the rest, compression among them."""

    def __init__(self, line: "TelnetLine") -> None:
        self._line = line
        self._replies = 0
        super().__init__(line.transport, line, server=True)
        self._slc_callback.clear()  # for line mode, which we refuse; they cost memory in every call
        self._ext_send_callback.clear()
        self.slc_simulated = False

    def send_iac(self, buf: bytes) -> None:
        self._replies += 1
        if self._replies <= _MOST_REPLIES:  # or a caller who echoes could keep us answering for ever
            self._line.send_raw(buf)

    def handle_do(self, opt: bytes) -> bool:
        if opt not in _OURS:
            self.iac(WONT, opt)
        return opt in _OURS and super().handle_do(opt)

    def handle_will(self, opt: bytes) -> None:
        if opt in _THEIRS:
            super().handle_will(opt)
        else:
            self.iac(DONT, opt)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        if buf[0] in (TTYPE, NAWS) and len(buf) <= _LONGEST_SUBNEGOTIATION:
            super().handle_subnegotiation(buf)

    def forget_overlong(self) -> None:
        while len(self._sb_buffer) > _LONGEST_SUBNEGOTIATION + 1:
            self._sb_buffer.pop()


class TelnetLine(StreamLine):
    opens_negotiation = True
    _negotiator: _Negotiator | None = None

    def unwrap(self, data: bytes) -> bytes:
        telnet = self._telnet()
        if IAC not in data and not telnet.is_oob:
            return data
        typed = bytearray()
        for code in data:
            try:
                if telnet.feed_byte(bytes((code,))):
                    typed.append(code)
            except Exception:  # a malformed command, for which the library has no one exception type
                continue
        telnet.forget_overlong()
        return bytes(typed)

    def send(self, data: bytes) -> None:
        super().send(data.replace(IAC, IAC + IAC))

    def send_raw(self, data: bytes) -> None:
        super().send(data)

    async def negotiate(self) -> None:
        if not self.opens_negotiation:
            return
        telnet, start = self._telnet(), time.monotonic()
        for option in _OURS:
            telnet.iac(WILL, option)
        for option in (TTYPE, NAWS, BINARY):
            telnet.iac(DO, option)
        named_at = None
        while not self.closed:
            if self.terminal_name or telnet.remote_option.get(TTYPE) is False:
                if self.size or telnet.remote_option.get(NAWS) is False:
                    return
                named_at = named_at or time.monotonic()
                until = named_at + _SIZE_AFTER_NAME
            else:
                until = start + (_LATER_ANSWERS if telnet.remote_option.enabled(TTYPE) else _FIRST_ANSWER)
            if time.monotonic() >= until:
                return
            await self.wait(until - time.monotonic())

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._negotiator = None

    def _telnet(self) -> _Negotiator:
        if not self._negotiator:
            self._negotiator = _Negotiator(self)
            self._negotiator.set_ext_callback(TTYPE, self._named)
            self._negotiator.set_ext_callback(NAWS, self._sized)
        return self._negotiator

    def _named(self, name: str) -> None:
        self.terminal_name = self.terminal_name or printable(name)[:40] or "unknown"

    def _sized(self, rows: int, columns: int) -> None:
        self.size = (columns, rows) if columns else None
