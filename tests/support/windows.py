"""Stand-ins for what the tests do otherwise on Unix."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

# Wine cannot use an inherited Winsock handle. This door takes its socket by `socket.share`, and then names
# that handle in its drop file, as a host would have.
DOOR_WITH_SHARED_SOCKET = [
    sys._base_executable,
    "-c",
    """
import pathlib, socket, sys
from door.cli import main
connection = socket.fromshare(sys.stdin.buffer.read())
[dropfile] = (pathlib.Path(word) for word in sys.argv if word.lower().endswith(".sys"))
lines = dropfile.read_bytes().splitlines(keepends=True)
lines[1] = b"%d\\r\\n" % connection.detach()
dropfile.write_bytes(b"".join(lines))
sys.exit(main())
""",
]


def in_this_venv():
    """The environment for `sys._base_executable`. A venv's own python.exe would start a second process."""
    return {**os.environ, "__PYVENV_LAUNCHER__": sys.executable}


def share(connection, process):
    """With a door that was started as `DOOR_WITH_SHARED_SOCKET`."""
    process.stdin.write(connection.share(process.pid))
    process.stdin.close()
    process.stdin = None


class PipeReader:
    """asyncio cannot wait for an ordinary pipe here, so a thread does."""

    def __init__(self, descriptor, reader):
        self._loop = asyncio.get_running_loop()
        self._closed = False
        threading.Thread(target=self._read, args=(descriptor, reader), daemon=True).start()

    def close(self):
        self._closed = True

    def _read(self, descriptor, reader):
        with open(descriptor, "rb", 0) as pipe, suppress(RuntimeError):  # the loop has ended
            while not self._closed and (data := pipe.read(65536)):
                self._loop.call_soon_threadsafe(reader.feed_data, data)
            self._loop.call_soon_threadsafe(reader.feed_eof)


def workers_of(pid):
    import psutil

    workers = []
    for child in psutil.Process(pid).children(recursive=True):  # flutdoor.exe only starts the real process
        with suppress(psutil.Error):
            if "engine.service.jobs" in " ".join(child.cmdline()):
                workers.append(child.pid)
    return workers
