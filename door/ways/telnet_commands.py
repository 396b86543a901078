"""Takes telnet's commands (RFC 854) out of a caller's bytes. However those are split, the result is the same.

The server and a door share this. It answers nothing: that is for `telnet_options.py`.
"""

from collections.abc import Callable
from typing import NamedTuple

from screens.terminal.kinds import Size

IAC, DONT, DO, WONT, WILL, SB = 255, 254, 253, 252, 251, 250
ERASE_LINE, ERASE_CHARACTER, ARE_YOU_THERE, INTERRUPT_PROCESS, SE = 248, 247, 246, 244, 240
BINARY, ECHO, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE = 0, 1, 3, 24, 31

_LOWEST_COMMAND = 236
_LONGEST_SUBNEGOTIATION = 256
# These commands stand for keys, which every terminal's table has under these bytes.
_AS_KEYS = {ERASE_CHARACTER: b"\x08", ERASE_LINE: b"\x15", INTERRUPT_PROCESS: b"\x03"}


class Command(NamedTuple):
    verb: int
    option: int | None = None
    details: bytes = b""  # of a subnegotiation

    @property
    def window_size(self) -> Size | None:
        """If it reports one. A width of 0 means that the caller does not know."""
        if (self.verb, self.option) != (SB, WINDOW_SIZE) or len(self.details) != 4:
            return None
        return int.from_bytes(self.details[:2]), int.from_bytes(self.details[2:])


class CommandFilter:
    def __init__(self) -> None:
        self._after_iac = False
        self._verb: int | None = None  # whose option comes next
        self._subnegotiation: bytearray | None = None

    def typed(self, data: bytes, obey: Callable[[Command], None]) -> bytes:
        """What is left of `data` when its commands have gone to `obey`."""
        is_within_command = self._after_iac or self._verb is not None or self._subnegotiation is not None
        if IAC not in data and not is_within_command:
            return data
        typed = bytearray()
        for byte in data:
            found = self._take(byte)
            if isinstance(found, Command):
                obey(found)
            else:
                typed += found
        return bytes(typed)

    def _take(self, byte: int) -> Command | bytes:
        if self._verb is not None:
            verb, self._verb = self._verb, None
            return Command(verb, byte)
        if self._after_iac:
            self._after_iac = False
            return self._take_after_iac(byte)
        if byte == IAC:
            self._after_iac = True
            return b""
        return self._take_data(byte)

    def _take_data(self, byte: int) -> bytes:
        if self._subnegotiation is None:
            return bytes((byte,))
        if len(self._subnegotiation) <= _LONGEST_SUBNEGOTIATION:  # one too many marks it as overlong
            self._subnegotiation.append(byte)
        return b""

    def _take_after_iac(self, byte: int) -> Command | bytes:
        if byte == IAC:
            return self._take_data(byte)
        ended, self._subnegotiation = self._subnegotiation, None
        if byte < _LOWEST_COMMAND:  # so the 0xFF was noise, or a character from a line that is not telnet
            return bytes((byte,))
        if byte in _AS_KEYS:
            return _AS_KEYS[byte]
        if byte in (WILL, WONT, DO, DONT):
            self._verb = byte
        elif byte == SB:
            self._subnegotiation = bytearray()
        elif byte != SE:
            return Command(byte)
        elif ended and len(ended) <= _LONGEST_SUBNEGOTIATION:
            return Command(SB, ended[0], bytes(ended[1:]))
        return b""
