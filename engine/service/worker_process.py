"""One worker process, as its parent sees it. `worker_loop.py` is the other end of the pipes.

Whatever goes wrong with the process is raised as an `OSError`.
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from engine.service.worker_loop import GO_ON, STOP, Answered, Progress, Report, Stopped

_SILENT_SECONDS = 60.0  # a busy worker reports many times a second
_LONGEST_REPORT = 2**24


class WorkerProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._orders = process.stdin
        self._reports = process.stdout
        self._complaints = process.stderr
        self._killed = False
        # How far it is with its latest job.
        self.is_busy = False
        self.seconds_used = 0.0
        self.answer: msgspec.Raw | None = None

    @classmethod
    async def start(cls, command: Sequence[str]) -> "WorkerProcess":
        # Out of the reach of Ctrl-C, which is for the server; that then ends its workers.
        options: dict[str, Any] = {}
        if sys.platform == "win32":
            # No console at all: a hidden one's host can outlive a killed worker, and hold its pipes open.
            options["creationflags"] = subprocess.DETACHED_PROCESS | subprocess.BELOW_NORMAL_PRIORITY_CLASS
            if command[0] == sys.executable:
                # A venv's python.exe only starts the real one, and we could not wait for that to end.
                # `multiprocessing` goes round it in the same way.
                command = [getattr(sys, "_base_executable", sys.executable), *command[1:]]
                options["env"] = {**os.environ, "__PYVENV_LAUNCHER__": sys.executable}
        else:
            options["start_new_session"] = True
        pipe = subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, stderr=pipe, limit=_LONGEST_REPORT, **options
        )
        return cls(process)

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    async def begin(self, job: bytes) -> None:
        """Returns at the worker's first report, as `go_on` does at its next."""
        self.is_busy = True
        self.seconds_used = 0.0
        self.answer = None
        await self._tell(job + b"\n")

    async def go_on(self) -> None:
        await self._tell(GO_ON)

    async def stop_search(self) -> None:
        while self.is_busy:  # it may report once more while the search unwinds
            await self._tell(STOP)

    def kill(self) -> None:
        if not self._killed:  # a second kill would reap the process behind asyncio's back
            self._killed = True
            with suppress(ProcessLookupError):
                self._process.kill()

    async def end(self) -> None:
        self.kill()
        await self._process.wait()

    async def _tell(self, line: bytes) -> None:
        self._orders.write(line)
        match await self._read_report():
            case Progress(seconds):
                self.seconds_used = seconds
            case Answered(answer):
                self.answer = answer
                self.is_busy = False
            case Stopped():
                self.is_busy = False

    async def _read_report(self) -> Report:
        try:
            async with asyncio.timeout(_SILENT_SECONDS):
                line = await self._reports.readline()
        except TimeoutError:
            raise ChildProcessError("its worker has stopped answering") from None
        if not line.endswith(b"\n"):
            raise ChildProcessError(await self._cause_of_death())
        try:
            report: Report = msgspec.json.decode(line, type=Report)
        except msgspec.DecodeError:
            raise ChildProcessError(f"its worker wrote {line[:100]!r}") from None
        return report

    async def _cause_of_death(self) -> str:
        complaint = await self._complaints.read()
        code = await self._process.wait()
        if complaint:
            return complaint.decode(errors="replace")[-500:]
        return f"its worker ended with code {code}"
