"""A door's line, which is safe whether or not its BBS passes on the caller's telnet commands.

Telnet's IAC is the byte 0xFF, which is no key on any of our terminals. So commands can always be filtered
out. None is answered: the BBS has done the negotiating, and might show our answer to the caller.
"""

from typing import TYPE_CHECKING

from door.ways.stream import StreamLine
from engine.limits import Limits

if TYPE_CHECKING:
    from door.ways.telnet_commands import Command, CommandFilter


class HostLine(StreamLine):
    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self.may_type_utf8 = True  # a host may convert what we send, but never what its caller types
        self._commands: CommandFilter | None = None

    def unwrap(self, data: bytes) -> bytes:
        if not self._commands:
            if b"\xff" not in data:
                return data
            from door.ways import telnet_commands  # most doors never need it

            self._commands = telnet_commands.CommandFilter()
        return self._commands.typed(data, self._follow_size)

    def _follow_size(self, command: "Command") -> None:
        size = command.window_size
        if size and all(size):
            self.size = size
