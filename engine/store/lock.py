"""The one lock that every change takes, and who holds it when it does not come free."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from engine.store import system
from engine.store.disk import Disk
from engine.store.errors import Busy

LOCK = "lock"
PATIENCE_SECONDS = 5.0
_PATIENCE_WHEN_STUCK = 0.1  # or each write in a queue would wait its own five seconds
_FIRST_NAP, _LONGEST_NAP = 0.0002, 0.004


class StoreLock:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._stuck = False

    @contextmanager
    def held(self) -> Iterator[None]:
        descriptor = self._disk.open_shared(LOCK, os.O_RDWR)
        try:
            self._acquire(descriptor)
            system.note_lock_holder(descriptor)
            yield
        finally:
            os.close(descriptor)

    @contextmanager
    def held_for_reading(self) -> Iterator[None]:
        """Works on a read-only store too."""
        with ExitStack() as stack:
            try:
                stack.enter_context(self.held())
            except OSError:
                if os.path.exists(self._disk.path(LOCK)):
                    descriptor = system.open_file(self._disk.path(LOCK), os.O_RDONLY)
                    stack.callback(os.close, descriptor)
                    self._acquire(descriptor)
            yield

    def _acquire(self, descriptor: int) -> None:
        patience = _PATIENCE_WHEN_STUCK if self._stuck else PATIENCE_SECONDS
        acquired = wait_for_lock(descriptor, patience)
        self._stuck = not acquired
        if not acquired:
            holder = system.lock_holder(descriptor)
            raise Busy(self._disk.path(LOCK), f"held by {holder}; let that process go on, or end it")


def wait_for_lock(descriptor: int, seconds: float) -> bool:
    """Tries again and again, since the system's own wait has no time limit."""
    give_up_at = time.monotonic() + seconds
    nap = _FIRST_NAP
    while not system.try_lock(descriptor):
        if time.monotonic() >= give_up_at:
            return False
        time.sleep(nap)
        nap = min(2 * nap, _LONGEST_NAP)
    return True
