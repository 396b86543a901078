"""The descriptors that a BBS or a shell hands us, and all that differs by operating system."""

import os
import signal
import socket
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from select import select
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.errors import BadInput

if TYPE_CHECKING:  # a linked door starts without these
    from asyncio import AbstractEventLoop

    from screens.terminal.kinds import Size

STDIN, STDOUT, STDERR = 0, 1, 2
_CONNECT_SECONDS = 5
_Handler = Callable[[], object]


class Channel(Struct, frozen=True):
    """Blocking calls, which leave the descriptor's own mode alone: the host shares it with us."""

    read: Callable[[int], bytes]
    write: Callable[[bytes], int]


def window_size() -> "Size | None":
    try:
        columns, rows = os.get_terminal_size(STDOUT)
    except OSError:
        return None
    return (columns, rows) if columns else None


def stderr_is_stdout() -> bool:
    """Then what is meant for the sysop would land on the caller's screen."""
    try:
        if sys.platform == "win32":  # where all pipes look alike to `fstat`
            return windows_console.lead_to_one_place(STDOUT, STDERR)
        return os.path.samestat(os.fstat(STDOUT), os.fstat(STDERR))
    except OSError:
        return True


def socket_channel(connection: socket.socket) -> Channel:
    return _blocking(Channel(connection.recv, connection.send), connection, connection)


def connect_back(port: int) -> Channel:
    """To a BBS that waits for its door on a local port."""
    try:
        connection = socket.create_connection(("127.0.0.1", port), _CONNECT_SECONDS)
    except OSError as error:
        cause = error.strerror or error
        raise BadInput(f"--connect {port}: the BBS does not answer there: {cause}") from None
    connection.settimeout(None)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return socket_channel(connection)


def _descriptor_channel(source: int, sink: int) -> Channel:
    return _blocking(Channel(partial(os.read, source), partial(os.write, sink)), source, sink)


def _blocking(channel: Channel, source: int | socket.socket, sink: int | socket.socket) -> Channel:
    """Waits even where the host has made the descriptor non-blocking."""

    def read(most: int) -> bytes:
        while True:
            try:
                return channel.read(most)
            except BlockingIOError:
                select([source], [], [])

    def write(data: bytes) -> int:
        while True:
            try:
                return channel.write(data)
            except BlockingIOError:
                select([], [sink], [])

    return Channel(read, write)


if sys.platform == "win32":
    import msvcrt

    from door.ways import windows_console

    _WATCH_WINDOW_SECONDS = 0.25

    def inherited_socket(handle: int) -> Channel | None:
        """Here the handle is Winsock's, not a file descriptor."""
        try:
            return socket_channel(socket.socket(fileno=handle))
        except (OSError, ValueError, OverflowError):
            return None

    @contextmanager
    def standard_streams(encoding: str = "cp437") -> Iterator[Channel]:
        """A console is set to `encoding`; pipes carry the bytes as they are."""
        for descriptor in (STDIN, STDOUT):
            msvcrt.setmode(descriptor, os.O_BINARY)
        channel = _descriptor_channel(STDIN, STDOUT)
        with windows_console.as_terminal(STDIN, STDOUT, encoding) as read_keys:
            yield Channel(read_keys or channel.read, channel.write)

    def on_stop(loop: "AbstractEventLoop", handler: _Handler) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(handler))

    def on_stop_or_resize(loop: "AbstractEventLoop", stop: _Handler, resize: _Handler) -> None:
        on_stop(loop, stop)

        def watch_window(size_before: "Size | None") -> None:  # Windows has no signal for it
            size = window_size()
            if size != size_before:
                resize()
            loop.call_later(_WATCH_WINDOW_SECONDS, watch_window, size)

        if window_size():
            watch_window(window_size())

    def on_signals(stop: _Handler, resize: _Handler) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: stop())

    def allow_open_files(wanted: int) -> int:
        return wanted

else:

    def inherited_socket(handle: int) -> Channel | None:
        """Hosts name a handle even when the door is really on stdio, so look at what it is."""
        try:
            is_socket = stat.S_ISSOCK(os.fstat(handle).st_mode)
        except (OSError, OverflowError):
            return None
        return _descriptor_channel(handle, handle) if is_socket else None

    @contextmanager
    def standard_streams(encoding: str = "cp437") -> Iterator[Channel]:
        """Only a Windows console can be told the encoding."""
        with _raw_terminal() if os.isatty(STDIN) else nullcontext():
            yield _descriptor_channel(STDIN, STDOUT)

    @contextmanager
    def _raw_terminal() -> Iterator[None]:
        """Keys typed ahead stay in it."""
        import termios
        import tty

        before = termios.tcgetattr(STDIN)
        tty.setraw(STDIN, termios.TCSANOW)
        try:
            yield
        finally:
            with suppress(termios.error):  # after a hang-up there is no terminal
                termios.tcsetattr(STDIN, termios.TCSANOW, before)

    def on_stop(loop: "AbstractEventLoop", handler: _Handler) -> None:
        for number in _stop_signals():
            loop.add_signal_handler(number, handler)

    def on_stop_or_resize(loop: "AbstractEventLoop", stop: _Handler, resize: _Handler) -> None:
        """For the rest of the process. `add_signal_handler` would load `inspect`, and slow a door by 6%."""
        handlers = {signal.SIGWINCH: resize} | dict.fromkeys(_stop_signals(), stop)
        reading_end, writing_end = os.pipe()
        os.set_blocking(writing_end, False)
        signal.set_wakeup_fd(writing_end)  # Python writes the number of each signal that it catches there
        for number in handlers:
            signal.signal(number, lambda *_: None)

        def dispatch() -> None:
            (number,) = os.read(reading_end, 1)
            handlers[signal.Signals(number)]()

        loop.add_reader(reading_end, dispatch)

    def on_signals(stop: _Handler, resize: _Handler) -> None:
        """For a process without an event loop. The handlers interrupt its main thread."""
        signal.signal(signal.SIGWINCH, lambda *_: resize())
        for number in _stop_signals():
            signal.signal(number, lambda *_: stop())

    def _stop_signals() -> list[signal.Signals]:
        if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:  # as it is under nohup
            return [signal.SIGINT, signal.SIGTERM]
        return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]

    def allow_open_files(wanted: int) -> int:
        """Returns how many the system allows."""
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        if allowed == resource.RLIM_INFINITY:
            return wanted
        if ceiling != resource.RLIM_INFINITY:
            wanted = min(wanted, ceiling)
        if allowed >= wanted:
            return allowed
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
        except (ValueError, OSError):
            return allowed
        return wanted
