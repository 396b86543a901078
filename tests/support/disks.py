"""Full disks and sudden deaths, for the store's tests."""

import os
import resource
import shutil
from contextlib import contextmanager
from itertools import count

_KILLED = 9


def contents(root):
    return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}


@contextmanager
def room_for_only(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def killed_at_each_step(original, work):
    """Yields copies of a folder as `work(copy)` leaves them, killed before each change to the disk."""
    copy = original.with_name("killed")
    for step in count():
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(original, copy)
        child = os.fork()
        if child == 0:
            _work_until(step, work, copy)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, _KILLED), "the work itself failed"
        yield copy
        if status == 0:
            return


def _work_until(last_step, work, folder):
    steps = count()

    def mortal(call):
        def die_or_call(*args, **kwargs):
            if next(steps) == last_step:
                os._exit(_KILLED)
            return call(*args, **kwargs)

        return die_or_call

    for name in ("write", "replace", "unlink", "mkdir"):
        setattr(os, name, mortal(getattr(os, name)))
    try:
        work(folder)
    except BaseException:
        os._exit(1)
    os._exit(0)
