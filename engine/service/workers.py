"""Runs searches in worker processes, since a thread would hold up every other caller.

Nobody knows beforehand how long a search will take. So there are three lanes, for quick, middling and long
jobs, each with its own places and its own queue. A job that outlasts its lane moves on to the next. If a
place is free there, it simply goes on. Otherwise it is stopped, and starts again when its turn comes.
A short job therefore never waits for more than the first moments of a long one.

A worker is started when a job finds none idle, and is kept for a while for the next job.
"""

import asyncio
import math
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

import msgspec

import engine
from engine.errors import Refused
from engine.service.lanes import Lane, Place
from engine.service.log import log

if TYPE_CHECKING:
    from engine.service.jobs import Job
    from engine.service.worker_process import WorkerProcess

T = TypeVar("T")

# Processor time. Most hints and `normal`'s pours fit the first lane, and `hard`'s the second.
_LANE_SECONDS = (0.1, 0.5, math.inf)
_RETIRE_AFTER_SECONDS = 3.0  # such a search leaves much memory behind
_IDLE_SECONDS = 300.0

# -P keeps the folder that a BBS started us in off the import path.
_WORKER = (
    sys.executable,
    "-P",
    "-c",
    "import sys; sys.path.append(sys.argv[1]); from engine.service.jobs import main; main()",
)


class Workers:
    def __init__(self, places_in_a_lane: int) -> None:
        self._lanes = [Lane(seconds, places_in_a_lane) for seconds in _LANE_SECONDS]
        self._owners: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._pool = _Pool()

    async def run(self, job: "Job", answer: type[T], owner: str) -> T:
        """An owner's jobs run one at a time, so nobody can take every place. Cancelling ends the search."""
        place = Place(lane for lane in self._lanes if lane.seconds > job.expected_seconds())
        async with self._owners.setdefault(owner, asyncio.Lock()):
            try:
                reply = await self._search(msgspec.json.encode(job), place)
            except OSError as error:
                if not self._pool.is_closed:
                    log.error("a search failed: %s", error)
                raise Refused("search_failed") from None
            finally:
                place.leave()
        return msgspec.json.decode(reply, type=answer)

    async def close(self) -> None:
        """Ends every worker. A job that is running or waiting gets `search_failed`."""
        await self._pool.close()

    async def _search(self, job: bytes, place: Place) -> msgspec.Raw:
        while True:
            await place.enter_next_lane()
            async with self._pool.borrow() as worker:
                await worker.begin(job)
                while worker.is_busy:
                    if worker.seconds_used < place.seconds_allowed:
                        await worker.go_on()
                    elif place.next_lane_is_full:
                        await worker.stop_search()
                    else:
                        await place.enter_next_lane()
                if worker.answer is not None:
                    return worker.answer


class _Pool:
    """The processes, busy and idle. The lanes bound how many there are."""

    def __init__(self) -> None:
        self.is_closed = False
        self._workers: set[WorkerProcess] = set()
        self._idle: dict[WorkerProcess, asyncio.TimerHandle] = {}  # each with the timer that will end it

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator["WorkerProcess"]:
        """A worker that comes back in the middle of a job is killed."""
        worker = self._take_idle() or await self._start_worker()
        try:
            yield worker
        finally:
            if worker.is_busy or worker.seconds_used > _RETIRE_AFTER_SECONDS or self.is_closed:
                await worker.end()
            else:
                loop = asyncio.get_running_loop()
                self._idle[worker] = loop.call_later(_IDLE_SECONDS, self._end_idle, worker)

    async def close(self) -> None:
        self.is_closed = True
        for worker in list(self._idle):
            self._end_idle(worker)
        await asyncio.gather(*(worker.end() for worker in self._workers))

    def _take_idle(self) -> "WorkerProcess | None":
        """The one that worked last, so that those which are not needed run out of time."""
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.is_alive:
                return worker
        return None

    def _end_idle(self, worker: "WorkerProcess") -> None:
        self._idle.pop(worker).cancel()
        worker.kill()

    async def _start_worker(self) -> "WorkerProcess":
        from engine.service.worker_process import WorkerProcess  # a door must start quickly

        if self.is_closed:
            raise ChildProcessError("the workers are closed")
        worker = await WorkerProcess.start((*_WORKER, str(Path(engine.__file__).parents[1])))
        if self.is_closed:
            await worker.end()
            raise ChildProcessError("the workers were closed while this one started")
        self._workers = {other for other in self._workers if other.is_alive}
        self._workers.add(worker)
        return worker
