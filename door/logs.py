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
_ROTATE_AT_BYTES = 5_000_000
_MOST_QUEUED = 1000
_SECONDS_FOR_LAST_ENTRIES = 2.0


class LogWriter(logging.Handler):
    """Drops lines rather than hold up a caller. A door must not `echo`: its stderr may be the caller."""

    def __init__(self, folder: Folder, echo: bool) -> None:
        super().__init__(logging.INFO)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self.seconds_for_last_entries = _SECONDS_FOR_LAST_ENTRIES  # at the end of the block
        self._folder = folder
        self._echo = echo
        self._entries: queue.Queue[bytes | None] = queue.Queue(_MOST_QUEUED)  # None ends the thread
        self._thread = threading.Thread(target=self._write_entries, daemon=True)

    def __enter__(self) -> None:
        logging.getLogger("flutdoor").setLevel(logging.INFO)
        logging.getLogger().addHandler(self)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        logging.getLogger().removeHandler(self)
        with suppress(queue.Full):
            self._entries.put_nowait(None)
        self._thread.join(self.seconds_for_last_entries)

    def emit(self, record: logging.LogRecord) -> None:
        # Only a traceback may span lines, and those are indented, so no caller can forge an entry.
        text = self.format(record)
        lines = text.split("\n") if record.exc_info else [text]
        entry = "\n  ".join(one_line(line) for line in lines) + "\n"
        with suppress(queue.Full):
            self._entries.put_nowait(entry.encode())

    def _write_entries(self) -> None:
        for entry in iter(self._entries.get, None):
            echo = self._echo
            try:
                self._append(entry)
            except OSError:
                echo = echo or not stderr_is_stdout()  # a door with no log must still reach the sysop
            if echo:
                with suppress(OSError):
                    os.write(STDERR, entry)

    def _append(self, entry: bytes) -> None:
        """Opens the file each time, since another process may have rotated it."""
        descriptor = self._folder.disk.open_shared(LOG, os.O_WRONLY | os.O_APPEND)
        with open(descriptor, "ab", buffering=0) as file:
            file.write(entry)
            is_full = file.tell() > _ROTATE_AT_BYTES
        if is_full:
            os.replace(self._folder.root / LOG, self._folder.root / f"{LOG}.1")
