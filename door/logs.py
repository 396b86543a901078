"""The log in the data folder, shared by every process. It is written off the event loop."""

import logging
import os
import queue
import threading
from contextlib import suppress

from door.ways.host_io import STDERR, stderr_is_stdout
from engine.store.folder import Folder
from engine.text import one_line

LOG = "flutdoor.log"
_ROTATE_AT = 5_000_000
_QUEUED = 1000


class LogWriter(logging.Handler):
    """Drops lines rather than hold up a caller. A door must not `echo`: its stderr may be the caller."""

    def __init__(self, folder: Folder, echo: bool) -> None:
        super().__init__(logging.INFO)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._folder = folder
        self._echo = echo
        self._lines: queue.Queue[str | None] = queue.Queue(_QUEUED)
        self._thread = threading.Thread(target=self._write, daemon=True)

    def __enter__(self) -> None:
        logging.getLogger("flutdoor").setLevel(logging.INFO)
        logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)  # junk from scanners is no news
        logging.getLogger().addHandler(self)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        logging.getLogger().removeHandler(self)
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(0.1)

    def emit(self, record: logging.LogRecord) -> None:
        # Only a traceback may span lines, and those are indented, so no caller can forge an entry.
        lines = self.format(record).split("\n") if record.exc_info else [self.format(record)]
        with suppress(queue.Full):
            self._lines.put_nowait("\n  ".join(map(one_line, lines)) + "\n")

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            data = line.encode(errors="backslashreplace")
            echo = self._echo
            try:
                with open(self._folder.open_shared(LOG, os.O_WRONLY | os.O_APPEND), "ab", 0) as file:
                    file.write(data)
                    full = file.tell() > _ROTATE_AT
                if full:
                    os.replace(self._folder.root / LOG, self._folder.root / f"{LOG}.1")
            except OSError:
                echo = echo or not stderr_is_stdout()  # a door with no log must still reach the sysop
            if echo:
                with suppress(OSError):
                    os.write(STDERR, data)
