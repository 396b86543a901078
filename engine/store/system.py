"""What the store needs from the operating system. The longer part of the Windows side is in `windows.py`."""

import os
import stat
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.board_time import Reading
from engine.errors import BadInput
from engine.time import system_clock

_LOCK_TABLE = "/proc/locks" if sys.platform == "linux" else ""
_NOTE_AT, _NOTE_BYTES = 1, 12  # on Windows the first byte is the locked one, which others cannot read


class UnfitFile(OSError):
    """Too large, or not an ordinary file."""


if sys.platform == "win32":
    from engine.store import windows

    open_file = windows.open_file
    replace = windows.replace
    unlink = windows.unlink
    is_kept_open = windows.is_kept_open
    try_lock = windows.try_lock
    sync_folder = windows.sync_folder

    def inherit_access(target: int | Path, root: os.stat_result, is_folder: bool, private: bool) -> None:
        """New files inherit the folder's access list by themselves."""

    def make_private(path: str) -> None:
        """The folder's access list decides."""

    def is_for_root_only(folder: Path) -> bool:
        return False

else:
    import fcntl

    _READING = os.O_NONBLOCK  # so that opening a FIFO does not wait
    _WRITING = os.O_NONBLOCK | os.O_NOFOLLOW

    def open_file(path: Path | str, flags: int) -> int:
        """Never writes through a link, which another account in the folder's group could have planted."""
        safeguards = _READING if flags == os.O_RDONLY else _WRITING
        return os.open(path, flags | safeguards, 0o600)

    def replace(source: Path | str, target: Path | str, seconds: float = 0.0) -> None:
        """Only Windows has to wait, at most `seconds`, for whoever has the target open."""
        os.replace(source, target)

    def unlink(path: Path | str) -> None:
        os.unlink(path)

    def is_kept_open(path: str, seconds: float) -> bool:
        """Never in a way that matters: here an open file can be replaced."""
        return False

    def try_lock(descriptor: int) -> bool:
        """Exclusive until the descriptor is closed, which a killed process does too."""
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def sync_folder(folder: Path | str) -> None:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def inherit_access(target: int | Path, root: os.stat_result, is_folder: bool, private: bool) -> None:
        """Give a new file the data folder's owner and group rights, whatever the umask or account."""
        made = os.stat(target)
        owner = root.st_uid if os.geteuid() == 0 else made.st_uid
        if is_folder:
            mode = stat.S_IRWXU | (root.st_mode & (stat.S_ISGID | stat.S_IRWXG))
        else:
            mode = stat.S_IRUSR | stat.S_IWUSR | (root.st_mode & (stat.S_IRGRP | stat.S_IWGRP))
        if private:
            mode &= stat.S_IRWXU
        if (made.st_uid, made.st_gid) != (owner, root.st_gid):
            try:
                os.chown(target, owner, root.st_gid)
            except PermissionError:
                mode &= stat.S_IRWXU  # it keeps our own group, which the sysop did not choose
        if stat.S_IMODE(made.st_mode) != mode:
            os.chmod(target, mode)

    def make_private(path: str) -> None:
        """As far as we may: the file can be another account's, or the disk read-only."""
        with suppress(OSError):
            descriptor = open_file(path, os.O_RDWR)  # which follows no link
            try:
                os.chmod(descriptor, stat.S_IRUSR | stat.S_IWUSR)
            finally:
                os.close(descriptor)

    def is_for_root_only(folder: Path) -> bool:
        info = folder.stat()
        shared_by_group = info.st_gid != 0 and info.st_mode & stat.S_IWGRP
        return info.st_uid == 0 and not shared_by_group


# Files


def read_bounded(path: Path | str, limit: int) -> bytes:
    """Raises `UnfitFile` without reading it."""
    try:
        descriptor = open_file(path, os.O_RDONLY)
    except IsADirectoryError:  # on Windows
        raise UnfitFile(0, "not an ordinary file") from None
    try:
        info = os.fstat(descriptor)
        if not stat.S_ISREG(info.st_mode):
            raise UnfitFile(0, "not an ordinary file")
        if info.st_size > limit:
            raise UnfitFile(0, f"larger than the limit of {limit:,} bytes")
        return os.read(descriptor, info.st_size)
    finally:
        os.close(descriptor)


def read_input(path: Path, limit: int) -> bytes:
    """A file that the sysop named."""
    try:
        return read_bounded(path, limit)
    except PermissionError as error:
        raise BadInput(f"{path}: {error.strerror}; give this account access to it") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


# Who holds a lock


def note_lock_holder(descriptor: int) -> None:
    """Leaves our process id in the file, where the system keeps no table to look it up in."""
    if not os.path.exists(_LOCK_TABLE):
        with suppress(OSError):
            os.lseek(descriptor, _NOTE_AT, os.SEEK_SET)
            os.write(descriptor, str(os.getpid()).ljust(_NOTE_BYTES).encode())


def lock_holder(descriptor: int) -> str:
    """In words, for the sysop."""
    process = _holder_in_table(descriptor) or _holder_in_note(descriptor)
    if not process:
        return "a process that cannot be seen from here"
    with suppress(OSError):
        status = Path(f"/proc/{process}/stat").read_text(errors="replace")
        state = status.rpartition(")")[2].split()[0]
        if state in "Tt":
            return f"process {process}, which is stopped"
    return f"process {process}"


def _holder_in_table(descriptor: int) -> int | None:
    inode = os.fstat(descriptor).st_ino
    with suppress(OSError):
        for line in Path(_LOCK_TABLE).read_text().splitlines():
            match line.split():
                case [_, "FLOCK", _, _, process, file, *_] if file.endswith(f":{inode}"):
                    return int(process)
    return None


def _holder_in_note(descriptor: int) -> int | None:
    with suppress(OSError, ValueError):
        os.lseek(descriptor, _NOTE_AT, os.SEEK_SET)
        return int(os.read(descriptor, _NOTE_BYTES))
    return None


# Clocks


def read_clocks() -> Reading:
    if sys.platform == "linux":
        uptime = time.clock_gettime(time.CLOCK_BOOTTIME)  # unlike `monotonic`, it counts a sleep too
    else:
        uptime = time.monotonic()
    return Reading(system_clock(), uptime, _boot_id())


@cache
def _boot_id() -> str:
    if sys.platform != "linux":
        return ""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return ""
