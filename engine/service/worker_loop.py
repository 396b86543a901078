"""What a worker process does: it reads one job a line from stdin, and searches for its answer.

Each line that it writes begins with the processor seconds that the job has used. The job's last line goes on
with a space and the answer, as JSON. The lines before it show the parent that a job is a long one. They also
end a worker whose parent has been killed, on any system, since they can then no longer be written.
"""

import os
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

import msgspec

_REPORT_SECONDS = 0.05


def serve(job_type: Any) -> None:
    """Runs until stdin is closed. A job that raises ends the process, with a traceback on stderr."""
    if sys.platform != "win32":  # there the parent sets the priority
        os.nice(10)
    searcher = ThreadPoolExecutor(1)
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=job_type)
        started = time.process_time()
        _report_on(searcher.submit(job.answer), started)


def _report_on(search: Future[object], started: float) -> None:
    while wait([search], _REPORT_SECONDS).not_done:
        _report(started, b"")
    _report(started, msgspec.json.encode(search.result()))


def _report(started: float, answer: bytes) -> None:
    try:
        sys.stdout.buffer.write(b"%.3f %b\n" % (time.process_time() - started, answer))
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)  # an ordinary exit would wait for the search
