"""What a worker process does, and the lines of JSON that it exchanges with its parent.

The parent writes a job. While the worker searches, it reports its progress many times a second, and each
time waits for an order: go on, or stop. A last report holds the answer, or says that the search has stopped.

So the parent can take a job away and keep the worker. And when the parent is killed, its pipes close, and
the worker ends at its next report. Neither needs a signal between processes, which Windows does not have.
"""

import _thread
import os
import signal
import sys
import threading
import time
from typing import Any

import msgspec
from msgspec import Raw, Struct

GO_ON = b"go on\n"
STOP = b"stop\n"
_REPORT_SECONDS = 0.025


class Progress(Struct, tag=True):
    seconds: float  # of processor time, so that a busy machine does not make a short job look long


class Answered(Struct, tag=True):
    answer: Raw


class Stopped(Struct, tag=True):
    pass


Report = Progress | Answered | Stopped


class _StopSearch(BaseException):
    """Unwinds a search from wherever it is, as Ctrl-C would."""


def serve(job_type: Any) -> None:
    """Runs until stdin is closed. A job that raises ends the process, with a traceback on stderr."""
    if sys.platform != "win32":  # there the parent sets the priority
        os.nice(10)
    searcher = _Searcher()
    signal.signal(signal.SIGINT, searcher.report_progress)
    threading.Thread(target=_keep_interrupting, daemon=True).start()
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=job_type)
        _send(searcher.run(job))


class _Searcher:
    def __init__(self) -> None:
        self._searching = False
        self._started = 0.0

    def run(self, job: Any) -> Answered | Stopped:
        self._started = time.process_time()
        try:
            self._searching = True
            answer = job.answer()
            self._searching = False
        except _StopSearch:
            self._searching = False
            return Stopped()
        return Answered(Raw(msgspec.json.encode(answer)))

    def report_progress(self, *_: object) -> None:
        """Python calls this between two steps of the search, which therefore need not know of it."""
        if not self._searching:
            return
        self._searching = False  # or the next interruption would break into this one
        _send(Progress(time.process_time() - self._started))
        order = sys.stdin.buffer.readline()
        self._searching = True
        if order != GO_ON:
            raise _StopSearch


def _keep_interrupting() -> None:
    while True:
        time.sleep(_REPORT_SECONDS)
        _thread.interrupt_main(signal.SIGINT)  # only has the handler called; no real signal is sent


def _send(report: Report) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)  # the parent has gone
