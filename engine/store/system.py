"""What the store needs from the operating system. The Windows branch is untested."""

import os
import stat
import sys
from pathlib import Path

from engine.errors import BadInput

if sys.platform == "win32":
    import errno
    import msvcrt

    _ALWAYS, _WRITING = os.O_BINARY, 0

    def lock(descriptor: int, wait: bool = True) -> bool:
        while True:
            try:
                msvcrt.locking(descriptor, msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)
                return True
            except OSError as error:
                if error.errno not in (errno.EDEADLOCK, errno.EACCES):
                    raise
                if not wait:
                    return False

    def sync_folder(folder: Path | str) -> None:
        """Windows cannot open a folder to sync it."""

    def inherit_access(target: int | Path, root: os.stat_result, is_folder: bool) -> None:
        """New files inherit the folder's access list by themselves."""

    def is_for_root_only(folder: Path) -> bool:
        return False

else:
    import fcntl

    _WRITING = os.O_NOFOLLOW
    _ALWAYS = os.O_NONBLOCK  # so that opening a FIFO does not wait

    def lock(descriptor: int, wait: bool = True) -> bool:
        """Exclusive until the descriptor is closed, which a killed process does too."""
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            return False
        return True

    def sync_folder(folder: Path | str) -> None:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def inherit_access(target: int | Path, root: os.stat_result, is_folder: bool) -> None:
        """Give a new file the data folder's owner and group rights, whatever the umask or account."""
        made = os.stat(target)
        owner = root.st_uid if os.geteuid() == 0 else made.st_uid
        mode = root.st_mode & (0o2770 if is_folder else 0o660) | (0o700 if is_folder else 0o600)
        if (made.st_uid, made.st_gid) != (owner, root.st_gid):
            try:
                os.chown(target, owner, root.st_gid)
            except PermissionError:
                mode &= 0o700  # it keeps our own group, which the sysop did not choose
        if stat.S_IMODE(made.st_mode) != mode:
            os.chmod(target, mode)

    def is_for_root_only(folder: Path) -> bool:
        info = folder.stat()
        return info.st_uid == 0 and not (info.st_gid and info.st_mode & stat.S_IWGRP)


def open_file(path: Path | str, flags: int) -> int:
    """Never writes through a link, which another account in the folder's group could have planted."""
    return os.open(path, flags | _ALWAYS | (_WRITING if flags else 0), 0o600)


def read_bounded(path: Path | str, limit: int) -> bytes:
    """Raises OSError for what is too large or not an ordinary file, without reading it."""
    descriptor = open_file(path, os.O_RDONLY)
    try:
        info = os.fstat(descriptor)
        if not stat.S_ISREG(info.st_mode):
            raise OSError(0, "not an ordinary file")
        if info.st_size > limit:
            raise OSError(0, f"larger than the limit of {limit:,} bytes")
        return os.read(descriptor, info.st_size)
    finally:
        os.close(descriptor)


def read_input(path: Path, limit: int) -> bytes:
    """A file that the sysop named."""
    try:
        return read_bounded(path, limit)
    except OSError as error:
        fix = "; give this account access to it" if isinstance(error, PermissionError) else ""
        raise BadInput(f"{path}: {error.strerror}{fix}") from None
