"""flutdoor as real processes: commands, a server, and doors over each kind of connection."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support import windows
from tests.support.caller import PATIENCE, Caller
from tests.support.systems import WINDOWS, skip_on_windows

FLUTDOOR = [str(Path(sys.executable).with_name("flutdoor.exe" if WINDOWS else "flutdoor"))]


def flutdoor(*arguments, stdin="", **options):
    command = [*FLUTDOOR, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=60, **options)


def refusal(*arguments, **options):
    """The one line that bad input must give."""
    result = flutdoor(*arguments, **options)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1), result.stderr
    return result.stderr


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(data, *arguments, command=FLUTDOOR, **options):
    """Yields the process, with its `port`."""
    options = {"cwd": Path(data).parent, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, **options}
    if WINDOWS:
        options["creationflags"] = subprocess.CREATE_NO_WINDOW  # a console of its own, for `press_ctrl_c`
    with running([*command, "serve", "--port", 0, "--data", data, *arguments], **options) as process:
        process.port = int(process.stdout.readline().rpartition(b":")[2])
        yield process


def door32(folder, alias, number=7, real_name="Test Caller", minutes=45, handle=-1, ansi=1):
    path = Path(folder) / f"node{number}" / "door32.sys"
    path.parent.mkdir(exist_ok=True)
    lines = [2, handle, 38400, "Test BBS", number, real_name, alias, 50, minutes, ansi, 1]
    path.write_bytes("".join(f"{line}\r\n" for line in lines).encode("cp437"))
    return path


class _DescriptorWriter:
    def __init__(self, descriptor, reading):
        self._descriptor = descriptor
        self._reading = reading

    def write(self, data):
        os.write(self._descriptor, data)

    def close(self):
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._reading.close()
        self._descriptor = None


async def _caller_on(read, write, kind, size=None):
    reader = asyncio.StreamReader()
    if WINDOWS:
        reading = windows.PipeReader(read, reader)
    else:
        reading, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(read, "rb", 0)
        )
    return Caller(reader, _DescriptorWriter(write, reading), kind, size, telnet=False)


class Doors:
    """Starts `flutdoor door` as a BBS would. Each caller has the door's `process`."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.program = FLUTDOOR
        self._callers = []

    async def over_pipes(self, dropfile, *flags, kind="ansi", size=None, command="door", **options):
        if size:
            flags = (*flags, "--size", "{}x{}".format(*size))
        their_in, our_out = os.pipe()
        our_in, their_out = os.pipe()
        process = self._start(command, dropfile, flags, stdin=their_in, stdout=their_out, **options)
        os.close(their_in)
        os.close(their_out)
        return self._keep(await _caller_on(our_in, our_out, kind, size), process)

    async def over_pty(self, dropfile, *flags, kind="ansi", command="door", **options):
        """The caller's `tty` is the door's side, kept open so that a test can look at its modes."""
        skip_on_windows("Windows has no ptys; test_windows_console.py tries its console")
        master, tty = os.openpty()
        process = self._start(command, dropfile, flags, stdin=tty, stdout=tty, stderr=tty, **options)
        caller = self._keep(await _caller_on(master, os.dup(master), kind), process)
        caller.tty = os.fdopen(tty, "rb", 0)
        return caller

    async def over_socket(self, alias, *flags, blocking=True):
        """The caller's `socket` is the host's own copy of the door's end."""
        ours, theirs = socket.socketpair()
        theirs.setblocking(blocking)
        dropfile = door32(self.folder, alias, handle=theirs.fileno())
        if WINDOWS:
            options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": windows.in_this_venv()}
            process = self._start("door", dropfile, flags, windows.DOOR_WITH_SHARED_SOCKET, **options)
            windows.share(theirs, process)
        else:
            options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "pass_fds": [theirs.fileno()]}
            process = self._start("door", dropfile, flags, **options)
        caller = self._keep(Caller(*await asyncio.open_connection(sock=ours), telnet=False), process)
        caller.socket = theirs
        return caller

    async def calling_back(self, dropfile):
        arrived = asyncio.get_running_loop().create_future()
        listener = await asyncio.start_server(lambda *streams: arrived.set_result(streams), "127.0.0.1", 0)
        flags = ["--connect", listener.sockets[0].getsockname()[1]]
        process = self._start("door", dropfile, flags, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        streams = await asyncio.wait_for(arrived, PATIENCE)
        listener.close()
        return self._keep(Caller(*streams, telnet=False), process)

    async def close(self):
        for caller in self._callers:
            caller.process.kill()
            caller.process.communicate()
            for end in ("tty", "socket"):
                if hasattr(caller, end):
                    getattr(caller, end).close()
        while self._callers:
            await self._callers.pop().hang_up()

    def _start(self, command, dropfile, flags, program=None, **options):
        words = [*(program or self.program), command, "--data", self.data, *flags]
        if dropfile:
            words.append(dropfile)
        return subprocess.Popen(list(map(str, words)), cwd=self.folder, start_new_session=True, **options)

    def _keep(self, caller, process):
        caller.process = process
        self._callers.append(caller)
        return caller


async def exit_code(process):
    return await asyncio.to_thread(process.wait, PATIENCE)


def workers_of(pid):
    """The search processes that a process has running."""
    if WINDOWS:
        return windows.workers_of(pid)
    listing = subprocess.run(
        ["ps", "-axww", "-o", "pid=,ppid=,args="], capture_output=True, text=True, check=True
    )
    rows = (line.split(None, 2) for line in listing.stdout.splitlines())
    return [int(row[0]) for row in rows if int(row[1]) == pid and "engine.service.jobs" in row[2]]
