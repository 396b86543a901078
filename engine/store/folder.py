"""Reading documents, and changing them in transactions, safely from many processes.

Reading takes no lock. A transaction holds the lock, and changes everything or nothing:

    with folder.transaction() as transaction:
        game = folder.read(GAME, 7)
        transaction.write(GAME, game.called_off("cancelled", now), 7)

It belongs to the thread that opened it. That thread's reads see its writes, and a transaction opened within
it becomes a part of it. So any store calls can be made one change by putting a `with` around them.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from engine.document import Document
from engine.store import commit, encoding, system
from engine.store.bookkeeping import Marker
from engine.store.disk import Disk
from engine.store.errors import Damaged, Restored, StoreError, store_error
from engine.store.lock import StoreLock
from engine.store.registry import MARKER, D, DocumentKind, FileKind

_CACHED_FILES = 512


class Transaction:
    def __init__(self, folder: "Folder") -> None:
        self.changes: dict[str, bytes | None] = {}  # put in place in this order; None removes the file
        self._folder = folder

    def write(self, kind: DocumentKind[D], document: D, key: object = "") -> None:
        name = kind.file(key)
        try:
            document.check()
        except ValueError as error:
            raise StoreError(self._folder.disk.path(name), f"could not be read again ({error})") from None
        data = encoding.encode(kind, document)
        self.write_bytes(kind, data, key)
        self._folder.remember(name, data, document)

    def write_over_damage(self, kind: DocumentKind[D], document: D, key: object = "") -> None:
        """For a file that the board can do without. A damaged one is first moved aside."""
        try:
            self._folder.read(kind, key)
        except Damaged:
            path = Path(self._folder.disk.path(kind.file(key)))
            if kind.file(key) not in self.changes:
                system.replace(path, path.with_suffix(f".damaged-{path.lstat().st_mtime_ns}"))
        self.write(kind, document, key)

    def write_bytes(self, kind: FileKind, data: bytes, key: object = "") -> None:
        name = kind.file(key)
        if len(data) > self._folder.max_bytes:
            raise StoreError(self._folder.disk.path(name), "would pass limits.store_file_mb")
        self.changes[name] = data

    def remove(self, kind: FileKind, key: object = "") -> None:
        self.changes[kind.file(key)] = None


class _ThisThread(threading.local):
    transaction: Transaction | None = None


class Folder:
    def __init__(self, root: Path, max_bytes: int, upgrade: Callable[[], None]) -> None:
        """`upgrade` runs as a transaction of its own, before the first change to a new or older store."""
        self.root = root
        self.max_bytes = max_bytes
        self.disk = Disk(root)
        self.lock = StoreLock(self.disk)
        self._upgrade = upgrade
        self._this_thread = _ThisThread()
        self._decoded: dict[str, tuple[bytes, Document]] = {}
        self._cache_lock = threading.Lock()
        self._era = ""
        self.accept_restore()

    # Reading

    def read(self, kind: DocumentKind[D], key: object = "") -> D | None:
        """None if there is no such file."""
        data = self.read_bytes(kind, key)
        if data is None:
            return None
        name = kind.file(key)
        known_data, known = self._decoded.get(name, (None, None))
        if data == known_data and isinstance(known, kind.type):
            return known
        document = encoding.decode(kind, data, self.disk.path(name))
        self.remember(name, data, document)
        return document

    def read_unless_damaged(self, kind: DocumentKind[D], key: object = "") -> D | None:
        try:
            return self.read(kind, key)
        except Damaged:
            return None

    def read_bytes(self, kind: FileKind, key: object = "") -> bytes | None:
        name = kind.file(key)
        changes = self._own_changes()
        if name in changes:
            return changes[name]
        return self.disk.read(name, self.max_bytes)

    def exists(self, kind: FileKind, key: object = "") -> bool:
        name = kind.file(key)
        changes = self._own_changes()
        if name in changes:
            return changes[name] is not None
        return os.path.lexists(self.disk.path(name))

    def keys(self, kind: FileKind) -> list[str]:
        """Of every file of this kind."""
        changes = self._own_changes()
        subfolder = kind.path.rpartition("/")[0]
        on_disk = [name for name in self.disk.names_in(subfolder) if name not in changes]
        written = [name for name, data in changes.items() if data is not None]
        return sorted(key for name in on_disk + written if (key := kind.key_in(name)) is not None)

    def version_of(self, kind: DocumentKind[D], key: object = "") -> int | None:
        """None if there is no such file."""
        data = self.read_bytes(kind, key)
        if data is None:
            return None
        return encoding.version_of(data, self.path(kind, key))

    def is_outdated(self, kind: DocumentKind[D], key: object = "") -> bool:
        version = self.version_of(kind, key)
        return version is not None and version < kind.version

    def path(self, kind: FileKind, key: object = "") -> str:
        return self.disk.path(kind.file(key))

    def remember(self, name: str, data: bytes, document: Document) -> None:
        """Saves decoding the same bytes again, and for a game also replaying it."""
        with self._cache_lock:
            self._decoded.pop(name, None)
            self._decoded[name] = (data, document)
            if len(self._decoded) > _CACHED_FILES:
                del self._decoded[next(iter(self._decoded))]

    # Changing

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        outer = self._this_thread.transaction
        if outer:
            before = dict(outer.changes)
            try:
                yield outer
            except BaseException:
                outer.changes = before  # the outer part may catch the error and go on
                raise
            return
        try:
            with self.lock.held():
                commit.finish_interrupted(self.disk)
                self._make_ready()
                with self._committing() as transaction:
                    yield transaction
        except OSError as error:
            raise store_error(error, self.root) from None

    def was_restored(self) -> bool:
        """If so, every transaction is refused until `accept_restore`."""
        return self._stored_era() != self._era

    def accept_restore(self) -> None:
        with suppress(StoreError):  # the first transaction will meet the same error, and report it
            self._era = self._stored_era()

    def is_current(self) -> bool:
        """False for a store that is new, or of an older format."""
        return self.read_unless_damaged(MARKER) is not None and not self.is_outdated(MARKER)

    def _make_ready(self) -> None:
        if self.disk.read(MARKER.file(), self.max_bytes) == _current_marker(self._era):
            return  # the usual case, settled with one read
        if not self.is_current():
            with self._committing() as transaction:
                self._upgrade()
                transaction.write_over_damage(MARKER, Marker(era=self._stored_era()))
        if self.was_restored():
            raise Restored(self.root, "a backup was restored meanwhile, so nothing was changed")

    @contextmanager
    def _committing(self) -> Iterator[Transaction]:
        transaction = self._this_thread.transaction = Transaction(self)
        try:
            yield transaction
        finally:
            self._this_thread.transaction = None
        if transaction.changes:
            commit.commit(self.disk, transaction.changes)

    def _own_changes(self) -> commit.Changes:
        transaction = self._this_thread.transaction
        return transaction.changes if transaction else {}

    def _stored_era(self) -> str:
        return (self.read_unless_damaged(MARKER) or Marker()).era


@lru_cache(maxsize=4)
def _current_marker(era: str) -> bytes:
    return encoding.encode(MARKER, Marker(era=era))
