"""Makes a Windows console behave as a terminal: raw keys, escape sequences, and the encoding that we send."""

import codecs
import ctypes
import msvcrt
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes.wintypes import DWORD, HANDLE

from engine.errors import BadInput

assert sys.platform == "win32"  # tells the type checker to skip the rest on other systems

# As wincon.h names them. Leaving out the other input modes ends echo, line editing and selecting by mouse.
_ENABLE_EXTENDED_FLAGS = 0x0080
_ENABLE_VIRTUAL_TERMINAL_INPUT = 0x0200
_ENABLE_PROCESSED_OUTPUT = 0x0001
_ENABLE_WRAP_AT_EOL_OUTPUT = 0x0002
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x0004
_INPUT_MODE = _ENABLE_EXTENDED_FLAGS | _ENABLE_VIRTUAL_TERMINAL_INPUT
_OUTPUT_MODE = _ENABLE_PROCESSED_OUTPUT | _ENABLE_WRAP_AT_EOL_OUTPUT | _ENABLE_VIRTUAL_TERMINAL_PROCESSING

_CODE_PAGES = {"utf-8": 65001, "cp437": 437, "latin-1": 28591}
_LONGEST_CHARACTER = 4  # bytes

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)

Read = Callable[[int], bytes]


@contextmanager
def as_terminal(source: int, sink: int, encoding: str) -> Iterator[Read | None]:
    """Leaves alone a descriptor that is no console. If `source` is one, yields the way to read it."""
    with ExitStack() as undo:
        if _set_mode(sink, _OUTPUT_MODE, undo):
            undo.callback(_kernel.SetConsoleOutputCP, _kernel.GetConsoleOutputCP())
            _kernel.SetConsoleOutputCP(_CODE_PAGES[encoding])
        has_keyboard = _set_mode(source, _INPUT_MODE, undo)
        yield _key_reader(source, encoding) if has_keyboard else None


def lead_to_one_place(first: int, second: int) -> bool:
    """Two descriptors, of a console or not."""
    if os.isatty(first) and os.isatty(second):
        return True
    handles = [HANDLE(msvcrt.get_osfhandle(descriptor)) for descriptor in (first, second)]
    return bool(ctypes.WinDLL("kernelbase").CompareObjectHandles(*handles))


def _set_mode(descriptor: int, mode: int, undo: ExitStack) -> bool:
    """False if it is no console."""
    handle = HANDLE(msvcrt.get_osfhandle(descriptor))
    before = DWORD()
    if not _kernel.GetConsoleMode(handle, ctypes.byref(before)):
        return False
    undo.callback(_kernel.SetConsoleMode, handle, before)
    if not _kernel.SetConsoleMode(handle, mode):
        raise BadInput(
            'this console knows no escape sequences; it needs Windows 10, without "legacy console"'
        )
    return True


def _key_reader(descriptor: int, encoding: str) -> Read:
    """Reads UTF-16, because some consoles that are set to UTF-8 turn every letter beyond ASCII into NUL."""
    handle = HANDLE(msvcrt.get_osfhandle(descriptor))
    decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")

    def read(most: int) -> bytes:
        room = most // _LONGEST_CHARACTER
        buffer = ctypes.create_string_buffer(2 * room)
        count = DWORD()
        while _kernel.ReadConsoleW(handle, buffer, room, ctypes.byref(count), None):
            keys = decoder.decode(buffer.raw[: 2 * count.value]).encode(encoding, "ignore")
            if keys:  # no bytes would mean a hang-up
                return keys
        return b""

    return read
