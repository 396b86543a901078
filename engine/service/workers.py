"""Runs searches in worker processes, since a thread would hold up every other caller.

Nobody knows beforehand how long a search will take, so each begins with a short trial. Most end within it.
One that does not needs a place among the long searches. If a place is free, the search simply goes on.
Otherwise it is stopped, and starts again when its turn comes. So a short job waits only for trials, and
there are never more than `at_once` long searches, beside at most as many trials.

A worker is started when a job finds none idle, and is kept for a while for the next job.
`worker_loop.py` is the other end of the pipes.
"""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

import msgspec

import engine
from engine.errors import Refused
from engine.service.log import log

if TYPE_CHECKING:
    from engine.service.jobs import Job

T = TypeVar("T")

# These two are processor time, so that a busy machine does not make a short job look long.
_TRIAL_SECONDS = 0.3
_RETIRE_AFTER_SECONDS = 3.0  # such a search leaves much memory behind

_IDLE_SECONDS = 120.0
_SILENT_SECONDS = 60.0  # a busy worker reports many times a second
_LONGEST_ANSWER = 2**24

# -P keeps the folder that a BBS started us in off the import path.
_WORKER = (
    sys.executable,
    "-P",
    "-c",
    "import sys; sys.path.append(sys.argv[1]); "
    "from engine.service.jobs import Job; from engine.service.worker_loop import serve; serve(Job)",
)


class Workers:
    def __init__(self, at_once: int) -> None:
        self._trials = asyncio.Semaphore(at_once)
        self._long_searches = asyncio.Semaphore(at_once)
        self._owners: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._workers: set[_Worker] = set()
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}  # each with the timer that will end it
        self._closed = False

    async def run(self, job: "Job", answer: type[T], owner: str) -> T:
        """An owner's jobs run one at a time, so nobody can take every place. Cancelling ends the search."""
        request = msgspec.json.encode(job)
        async with self._owners.setdefault(owner, asyncio.Lock()):
            try:
                reply = await self._run_with_trial(request)
                if reply is None:
                    reply = await self._run_as_long_search(request)
            except OSError as error:
                if not self._closed:
                    log.error("a search failed: %s", error)
                raise Refused("search_failed") from None
        return msgspec.json.decode(reply, type=answer)

    async def close(self) -> None:
        """Ends every worker. A job that is running or waiting gets `search_failed`."""
        self._closed = True
        for worker in list(self._idle):
            self._end_idle(worker)
        await asyncio.gather(*(worker.end() for worker in self._workers))

    async def _run_with_trial(self, request: bytes) -> bytes | None:
        """None if the job is a long one and there is no place for it."""
        async with AsyncExitStack() as trial:
            await trial.enter_async_context(self._trials)
            async with self._worker_on(request) as worker:
                while worker.is_busy and worker.seconds_used < _TRIAL_SECONDS:
                    await worker.read_report()
                if not worker.is_busy:
                    return worker.reply
                if self._long_searches.locked():
                    return None
                async with self._long_searches:
                    await trial.aclose()
                    return await worker.finish()

    async def _run_as_long_search(self, request: bytes) -> bytes:
        async with self._long_searches, self._worker_on(request) as worker:
            return await worker.finish()

    @asynccontextmanager
    async def _worker_on(self, request: bytes) -> AsyncIterator["_Worker"]:
        """A worker that has begun the job. It is kept afterwards only if it has answered."""
        worker = self._take_idle() or await self._start_worker()
        try:
            worker.begin(request)
            yield worker
        finally:
            if worker.is_busy or worker.seconds_used > _RETIRE_AFTER_SECONDS or self._closed:
                await worker.end()
            else:
                loop = asyncio.get_running_loop()
                self._idle[worker] = loop.call_later(_IDLE_SECONDS, self._end_idle, worker)

    def _take_idle(self) -> "_Worker | None":
        """The one that worked last, so that those which are not needed run out of time."""
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.is_alive:
                return worker
        return None

    def _end_idle(self, worker: "_Worker") -> None:
        self._idle.pop(worker).cancel()
        worker.kill()

    async def _start_worker(self) -> "_Worker":
        if not self._closed:
            worker = _Worker(await _start_process())
            self._workers = {other for other in self._workers if other.is_alive} | {worker}
            if not self._closed:  # which it may have become while the process started
                return worker
            await worker.end()
        raise ChildProcessError("the workers are closed")


class _Worker:
    """One process, and how far it is with its latest job."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._requests = process.stdin
        self._reports = process.stdout
        self._complaints = process.stderr
        self.seconds_used = 0.0
        self.reply = b""

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    @property
    def is_busy(self) -> bool:
        return not self.reply

    def begin(self, request: bytes) -> None:
        self.seconds_used = 0.0
        self.reply = b""
        self._requests.write(request + b"\n")

    async def read_report(self) -> None:
        try:
            async with asyncio.timeout(_SILENT_SECONDS):
                report = await self._reports.readline()
        except TimeoutError:
            raise ChildProcessError("its worker has stopped answering") from None
        if not report.endswith(b"\n"):
            raise ChildProcessError(await self._cause_of_death())
        seconds, _, reply = report.strip().partition(b" ")
        try:
            self.seconds_used = float(seconds)
        except ValueError:
            raise ChildProcessError(f"its worker wrote {report[:100]!r}") from None
        self.reply = reply

    async def finish(self) -> bytes:
        while self.is_busy:
            await self.read_report()
        return self.reply

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def end(self) -> None:
        self.kill()
        await self._process.wait()

    async def _cause_of_death(self) -> str:
        complaint = await self._complaints.read()
        code = await self._process.wait()
        return complaint.decode(errors="replace")[-500:] or f"its worker ended with code {code}"


async def _start_process() -> asyncio.subprocess.Process:
    # Out of the reach of Ctrl-C, which is for the server; that then ends its workers.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
    else:
        apart = {"start_new_session": True}
    return await asyncio.create_subprocess_exec(
        *_WORKER,
        str(Path(engine.__file__).parents[1]),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        limit=_LONGEST_ANSWER,
        **apart,
    )
