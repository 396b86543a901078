"""Runs flutdoor, and notes the processor time of each garbage collection in a file."""

import gc
import sys
import time
from pathlib import Path


def command(file):
    """Stands in for `flutdoor`."""
    return [sys.executable, "-P", __file__, file]


def noted_in(file):
    return [float(line) for line in Path(file).read_text().splitlines()]


class _Stopwatch:
    def __init__(self, notes):
        self._notes = notes
        self._started = 0.0

    def __call__(self, phase, _):
        if phase == "start":
            self._started = time.thread_time()
        else:
            print(time.thread_time() - self._started, file=self._notes, flush=True)


if __name__ == "__main__":
    from door.cli import main

    with open(sys.argv.pop(1), "w") as notes:
        gc.callbacks.append(_Stopwatch(notes))
        sys.exit(main())
