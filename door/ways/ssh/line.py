"""An SSH session as a call's line."""

import asyncio
from collections.abc import Callable, Mapping

import asyncssh

from door.ways.line_mode import LineModeLine
from door.ways.stream import clean_terminal_name
from engine.limits import Limits

_WITHOUT_PTY = "dumb"  # such a client echoes for itself and sends whole lines
_ONLY_A_TERMINAL = b"This server runs no commands and moves no files. Call it with plain ssh.\r\n"


class SshLine(LineModeLine):
    """It has a transport once the client has asked for a shell."""

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self.terminal_name = _WITHOUT_PTY
        self.has_started = False
        self.is_over = False  # on our side

    def unwrap(self, data: bytes) -> bytes:
        return self.watch_for_lines(data)

    async def close(self, seconds: float) -> None:
        self.is_over = True
        await super().close(seconds)


class Session(asyncssh.SSHServerSession[bytes]):
    """Passes on to the line what the library tells of the session."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, line: SshLine, socket: asyncio.Transport, held_back: Callable[[], int]) -> None:
        """`held_back` gives the bytes that the library holds until a key exchange is over."""
        self._line = line
        self._socket = socket
        self._held_back = held_back

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._line.terminal_name = clean_terminal_name(term_type) or "unknown"
        self._line.seems_to_send_lines = False
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.size = (width, height) if width else None
        self._line.wake()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._channel.write_stderr(_ONLY_A_TERMINAL)
        return False

    def subsystem_requested(self, subsystem: str) -> bool:
        self._channel.write_stderr(_ONLY_A_TERMINAL)
        return False

    def session_started(self) -> None:
        self._line.connection_made(_ChannelTransport(self._channel, self._socket, self._held_back))
        self._line.has_started = True
        self._line.wake()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._line.receive(data)

    def eof_received(self) -> bool:
        return self._line.eof_received()

    def pause_writing(self) -> None:
        self._line.pause_writing()

    def resume_writing(self) -> None:
        self._line.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        """After our goodbye we let the client hang up first, or it would report a broken connection."""
        if not self._line.is_over:
            self._line.hang_up()


class _ChannelTransport(asyncio.Transport):
    """What a `StreamLine` needs of a transport."""

    def __init__(
        self,
        channel: asyncssh.SSHServerChannel[bytes],
        socket: asyncio.Transport,
        held_back: Callable[[], int],
    ) -> None:
        super().__init__()
        self._channel = channel
        self._socket = socket
        self._held_back = held_back

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._channel.write(bytes(data))

    def get_write_buffer_size(self) -> int:
        """A client can stop the flow in three ways: by its window, by a key exchange, and by not reading."""
        return (
            self._channel.get_write_buffer_size() + self._held_back() + self._socket.get_write_buffer_size()
        )

    def pause_reading(self) -> None:
        """The wire paces the reading, since it sees the protocol's own bytes too."""

    def resume_reading(self) -> None:
        """See `pause_reading`."""

    def is_closing(self) -> bool:
        return self._channel.is_closing() or self._socket.is_closing()

    def close(self) -> None:
        self._channel.exit(0)

    def abort(self) -> None:
        self._socket.abort()
