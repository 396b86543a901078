"""Full disks and sudden deaths, for the store's tests."""

import errno
import os
import shutil
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch


def contents(root):
    """Each file by its name. A running server may remove one meanwhile."""
    files = {}
    for path in filter(Path.is_file, root.rglob("*")):
        with suppress(FileNotFoundError):
            files[path.relative_to(root).as_posix()] = path.read_bytes()
    return files


def room_for_only(size):
    """Within the block, no file can grow past that size."""
    return _writes_refused_past(size) if sys.platform == "win32" else _limited_by_the_system(size)


@contextmanager
def _limited_by_the_system(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def _writes_refused_past(size):
    """Windows has no such limit. This stands in for it where the store writes its documents."""
    real_write = os.write

    def write(descriptor, data):
        room = size - os.lseek(descriptor, 0, os.SEEK_CUR)
        if room <= 0:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        return real_write(descriptor, data[:room])

    return patch.object(os, "write", write)


def killed_at_each_step(original, work):
    """Yields copies of a folder as `work(copy)` leaves them, killed before each change to the disk.

    A kill leaves what is on the disk at that moment. So the work runs once, and each moment is copied.
    """
    moments = original.with_name("killed")
    shutil.rmtree(moments, ignore_errors=True)
    folder = shutil.copytree(original, moments / "at-work")
    copies = []
    is_copying = False

    def copying_first(change):
        def copy_and_change(*args, **options):
            nonlocal is_copying
            if not is_copying:  # which makes folders too
                is_copying = True
                locks = shutil.ignore_patterns("lock", "*.lock")  # Windows would not let us read them
                copies.append(shutil.copytree(folder, moments / str(len(copies)), ignore=locks))
                is_copying = False
            return change(*args, **options)

        return copy_and_change

    with ExitStack() as patches:
        for name in ("write", "replace", "unlink", "mkdir"):
            patches.enter_context(patch.object(os, name, copying_first(getattr(os, name))))
        work(folder)
    yield from (*copies, folder)
