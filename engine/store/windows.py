"""The Windows side of `system.py`.

Windows lets nobody replace or remove a file that is open, and nobody open one that is just being replaced.
Our own processes and virus scanners keep a file open only for a moment, so each such step is tried again.
"""

import ctypes
import errno
import msvcrt
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID
from pathlib import Path
from typing import TypeVar

assert sys.platform == "win32"  # tells the type checker to skip the rest on other systems

T = TypeVar("T")

_PATIENCE_SECONDS = 2.0
_FIRST_NAP, _LONGEST_NAP = 0.0002, 0.004

# For CreateFileW, as winnt.h and winbase.h name them.
_GENERIC_WRITE = 0x4000_0000
_DELETE = 0x0001_0000
_FILE_APPEND_DATA = 0x0004
_FILE_READ_ATTRIBUTES = 0x0080
_SHARE_NOTHING, _SHARE_EVERYTHING = 0, 7
_OPEN_EXISTING, _OPEN_ALWAYS = 3, 4
_FILE_FLAG_BACKUP_SEMANTICS = 0x0200_0000  # without it, a folder cannot be opened
_INVALID_HANDLE = HANDLE(-1).value
_ERROR_SHARING_VIOLATION = 32

_create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
_create_file.argtypes = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE)
_create_file.restype = HANDLE


def open_file(path: Path | str, flags: int) -> int:
    if flags & os.O_APPEND:
        # With `os.open`, appending is a seek and then a write, so two processes overwrite each other's lines.
        access = _FILE_APPEND_DATA | _FILE_READ_ATTRIBUTES
        creation = _OPEN_ALWAYS if flags & os.O_CREAT else _OPEN_EXISTING
        return _patiently(path, lambda: _open(path, access, _SHARE_EVERYTHING, creation))
    return _patiently(path, lambda: os.open(path, flags | os.O_BINARY))


def replace(source: Path | str, target: Path | str, seconds: float = _PATIENCE_SECONDS) -> None:
    _patiently(target, lambda: os.replace(source, target), seconds)


def unlink(path: Path | str) -> None:
    _patiently(path, lambda: os.unlink(path))


def is_kept_open(path: str, seconds: float) -> bool:
    """True if the file was not free at any time in so many seconds."""

    def open_alone() -> None:
        os.close(_open(path, _GENERIC_WRITE | _DELETE, _SHARE_NOTHING))

    try:
        _patiently(path, open_alone, seconds)
    except FileNotFoundError:
        return False
    except PermissionError as error:
        if error.winerror == _ERROR_SHARING_VIOLATION:
            return True
        raise
    return False


def try_lock(descriptor: int) -> bool:
    """Never waits. The library's own way to wait sleeps a whole second between tries."""
    os.lseek(descriptor, 0, os.SEEK_SET)
    try:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    except OSError as error:
        if error.errno not in (errno.EDEADLOCK, errno.EACCES):
            raise
        return False
    return True


def sync_folder(folder: Path | str) -> None:
    """As far as the disk allows it; a network share may not."""
    with suppress(OSError):
        descriptor = _open(folder, _GENERIC_WRITE, _SHARE_EVERYTHING, flags=_FILE_FLAG_BACKUP_SEMANTICS)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _open(path: Path | str, access: int, sharing: int, creation: int = _OPEN_EXISTING, flags: int = 0) -> int:
    handle = _create_file(os.fspath(path), access, sharing, None, creation, flags, None)
    if handle == _INVALID_HANDLE:
        error = ctypes.WinError(ctypes.get_last_error())
        error.filename = os.fspath(path)
        raise error
    return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)


def _patiently(path: Path | str, step: Callable[[], T], seconds: float = _PATIENCE_SECONDS) -> T:
    """Windows says "access denied" for a file in use too, so only time tells that from a lack of rights."""
    give_up_at = time.monotonic() + seconds
    nap = _FIRST_NAP
    while True:
        try:
            return step()
        except PermissionError:
            if os.path.isdir(path):
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path)) from None
            if time.monotonic() >= give_up_at:
                raise
        time.sleep(nap)
        nap = min(2 * nap, _LONGEST_NAP)
