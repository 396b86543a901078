"""The descriptors that a BBS or a shell hands us, and all that differs by operating system.

The Windows branch is untested.
"""

import os
import signal
import socket
import stat
import sys
from asyncio import AbstractEventLoop
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from select import select
from typing import NamedTuple

from screens.terminal.kinds import Size

STDIN, STDOUT, STDERR = 0, 1, 2


class Channel(NamedTuple):
    """Blocking calls, which leave the descriptor's own mode alone: the host shares it with us."""

    read: Callable[[int], bytes]
    write: Callable[[bytes], int]


def window_size() -> Size | None:
    try:
        columns, rows = os.get_terminal_size(STDOUT)
    except OSError:
        return None
    return (columns, rows) if columns else None


def stderr_is_stdout() -> bool:
    """Then what is meant for the sysop would land on the caller's screen."""
    try:
        return os.path.samestat(os.fstat(STDOUT), os.fstat(STDERR))
    except OSError:
        return True


def socket_channel(connection: socket.socket) -> Channel:
    return _patient(connection, connection.recv, connection, connection.send)


def _patient(
    source: int | socket.socket,
    read: Callable[[int], bytes],
    sink: int | socket.socket,
    write: Callable[[bytes], int],
) -> Channel:
    """Waits even where the host has made the descriptor non-blocking."""

    def patient_read(most: int) -> bytes:
        while True:
            with suppress(BlockingIOError):
                return read(most)
            select([source], [], [])

    def patient_write(data: bytes) -> int:
        while True:
            with suppress(BlockingIOError):
                return write(data)
            select([], [sink], [])

    return Channel(patient_read, patient_write)


def _descriptors(source: int, sink: int) -> Channel:
    return _patient(source, lambda most: os.read(source, most), sink, lambda data: os.write(sink, data))


if sys.platform == "win32":
    import ctypes
    import msvcrt

    _ESCAPES_IN, _ESCAPES_OUT = 0x0200, 0x0007  # console modes: raw keys as sequences, and sequences obeyed

    def inherited_socket(handle: int) -> Channel | None:
        """Here the handle is Winsock's, not a file descriptor."""
        try:
            return socket_channel(socket.socket(fileno=handle))
        except (OSError, ValueError, OverflowError):
            return None

    @contextmanager
    def standard_streams() -> Iterator[Channel]:
        kernel, restore = ctypes.windll.kernel32, []
        for descriptor, wanted in ((STDIN, _ESCAPES_IN), (STDOUT, _ESCAPES_OUT)):
            msvcrt.setmode(descriptor, os.O_BINARY)
            handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_ulong()
            if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                kernel.SetConsoleMode(handle, wanted)
                restore.append((handle, mode))
        try:
            yield _descriptors(STDIN, STDOUT)
        finally:
            for handle, mode in restore:
                kernel.SetConsoleMode(handle, mode)

    def on_stop(loop: AbstractEventLoop, handler: Callable[[], object]) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(handler))

    def on_resize(loop: AbstractEventLoop, handler: Callable[[], object]) -> None:
        """Windows has no signal for it."""

    def allow_open_files(wanted: int) -> int:
        return wanted

else:
    import termios

    def inherited_socket(handle: int) -> Channel | None:
        """Hosts name a handle even when the door is really on stdio, so look at what it is."""
        try:
            return _descriptors(handle, handle) if stat.S_ISSOCK(os.fstat(handle).st_mode) else None
        except (OSError, OverflowError):
            return None

    @contextmanager
    def standard_streams() -> Iterator[Channel]:
        """A terminal is made raw, and restored. Keys typed ahead stay in it."""
        import tty

        before = termios.tcgetattr(STDIN) if os.isatty(STDIN) else None
        if before:
            tty.setraw(STDIN, termios.TCSANOW)
        try:
            yield _descriptors(STDIN, STDOUT)
        finally:
            if before:
                with suppress(termios.error):  # after a hang-up there is no terminal
                    termios.tcsetattr(STDIN, termios.TCSANOW, before)

    def on_stop(loop: AbstractEventLoop, handler: Callable[[], object]) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                loop.add_signal_handler(number, handler)

    def on_resize(loop: AbstractEventLoop, handler: Callable[[], object]) -> None:
        loop.add_signal_handler(signal.SIGWINCH, handler)

    def allow_open_files(wanted: int) -> int:
        """Returns how many the system allows."""
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        return wanted if soft < 0 else soft
