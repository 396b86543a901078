"""Runs searches in worker processes, since a thread would hold up every other caller."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

import msgspec

import engine
from engine.errors import Refused
from engine.service.log import log

if TYPE_CHECKING:
    from engine.service.jobs import Job

T = TypeVar("T")
# -P keeps the folder that a BBS started us in off the import path.
_WORKER = (
    sys.executable,
    "-P",
    "-c",
    "import sys; sys.path.append(sys.argv[1]); from engine.service.jobs import main; main()",
)


class Workers:
    def __init__(self, at_once: int) -> None:
        self._slots = asyncio.Semaphore(at_once)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, job: "Job", answer: type[T], owner: str) -> T:
        """An owner's jobs run one at a time, so nobody can take every slot. Cancelling ends the process."""
        async with self._queues.setdefault(owner, asyncio.Lock()), self._slots:
            pipe = asyncio.subprocess.PIPE
            try:
                worker = await asyncio.create_subprocess_exec(
                    *_WORKER,
                    str(Path(engine.__file__).parents[1]),
                    stdin=pipe,
                    stdout=pipe,
                    stderr=pipe,
                    start_new_session=True,  # Ctrl-C is for the server, which then ends its workers
                )
            except OSError as error:
                raise _failure(str(error)) from None
            try:
                output, complaint = await worker.communicate(msgspec.json.encode(job))
            finally:
                if worker.returncode is None:
                    with suppress(ProcessLookupError):
                        worker.kill()
                    await worker.wait()
        if worker.returncode:
            raise _failure(complaint.decode(errors="replace")[-500:])
        return msgspec.json.decode(output, type=answer)


def _failure(cause: str) -> Refused:
    log.error("a search failed: %s", cause)
    return Refused("search_failed")
