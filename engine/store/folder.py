"""Reading and changing JSON files safely from many processes. Knows nothing of what they mean."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.document import FORMAT, Document
from engine.errors import Fault
from engine.store import system

D = TypeVar("D", bound=Document)
JOURNAL = "changes"
_JOURNAL_BYTES = 65_536
_CACHED_FILES = 512


class StoreError(Fault):
    """The data folder cannot do what was asked, and nothing was changed."""

    reason = "store_failed"

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")


class Damaged(StoreError):
    reason = "store_damaged"


class TooNew(StoreError):
    reason = "store_newer"


class _Header(msgspec.Struct):
    format: int


class Change:
    """Files to replace, in the order given, and files to remove afterwards."""

    def __init__(self) -> None:
        self.writes: dict[str, Document | bytes] = {}
        self.removals: list[str] = []

    def write(self, name: str, content: Document | bytes) -> None:
        self.writes[name] = content

    def remove(self, name: str) -> None:
        self.removals.append(name)


class Folder:
    def __init__(self, root: Path, max_bytes: int) -> None:
        self.root = root
        self._prefix = os.path.join(root, "")  # joining strings is several times quicker than joining paths
        self._max_bytes = max_bytes
        self._decoded: dict[str, tuple[bytes, Document]] = {}
        self._cache_lock = threading.Lock()

    def read(self, name: str, kind: type[D]) -> D | None:
        """None if there is no such file."""
        path = self._prefix + name
        try:
            data = system.read_bounded(path, self._max_bytes)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise (StoreError if error.errno else Damaged)(path, str(error.strerror)) from None
        known_data, known = self._decoded.get(name, (None, None))
        if data == known_data and isinstance(known, kind):
            return known
        document = parse(data, kind, path)
        self._remember(name, data, document)
        return document

    def stems(self, subfolder: str, suffix: str = ".json") -> list[str]:
        try:
            names = os.listdir(self.root / subfolder)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise StoreError(self.root / subfolder, str(error.strerror)) from None
        return [name.removesuffix(suffix) for name in names if name.endswith(suffix) and name[0] != "."]

    @contextmanager
    def change(self) -> Iterator[Change]:
        """Hold the lock while the caller reads and decides, then commit what it asked for."""
        try:
            descriptor = self.open_shared("lock", os.O_RDWR)
            try:
                system.lock(descriptor)
                change = Change()
                yield change
                if change.writes or change.removals:
                    self._commit(change)
            finally:
                os.close(descriptor)
        except OSError as error:
            raise StoreError(error.filename or self.root, str(error.strerror)) from None

    def open_shared(self, name: str, flags: int) -> int:
        """Open a file, creating it and its folders with the data folder's access rights."""
        path = self._prefix + name
        if not flags & os.O_EXCL:
            with suppress(FileNotFoundError):
                return system.open_file(path, flags)
        try:
            descriptor = system.open_file(path, flags | os.O_CREAT)
        except FileNotFoundError:
            self._make_folder(Path(path).parent)
            descriptor = system.open_file(path, flags | os.O_CREAT)
        with suppress(PermissionError):  # another account made it just now, or the disk has no modes
            system.inherit_access(descriptor, self.root.stat(), is_folder=False)
        return descriptor

    def _make_folder(self, folder: Path) -> None:
        if folder == self.root:
            folder.mkdir(0o700, parents=True, exist_ok=True)
        elif not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir(0o700, exist_ok=True)
            with suppress(PermissionError):
                system.inherit_access(folder, self.root.stat(), is_folder=True)
            system.sync_folder(folder.parent)

    def _commit(self, change: Change) -> None:
        # Every file is on disk before the first is renamed, so a full disk changes nothing.
        data = {
            name: serialise(new) if isinstance(new, Document) else new for name, new in change.writes.items()
        }
        try:
            for name, content in data.items():
                self._stage(name, content)
        except OSError:
            for name in data:
                with suppress(OSError):
                    (self.root / _staged(name)).unlink()
            raise
        for name, new in change.writes.items():
            os.replace(self._prefix + _staged(name), self._prefix + name)
            system.sync_folder(self._prefix + name.rpartition("/")[0])
            if isinstance(new, Document):
                self._remember(name, data[name], new)
        for name in change.removals:
            (self.root / name).unlink(missing_ok=True)
        self._announce([*change.writes, *change.removals])

    def _stage(self, name: str, data: bytes) -> None:
        if len(data) > self._max_bytes:
            raise OSError(0, "would pass limits.store_file_mb", str(self.root / name))
        flags = os.O_WRONLY | os.O_EXCL
        try:
            descriptor = self.open_shared(_staged(name), flags)
        except FileExistsError:  # left by a killed process
            (self.root / _staged(name)).unlink()
            descriptor = self.open_shared(_staged(name), flags)
        try:
            while data:
                data = data[os.write(descriptor, data) :]
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def _announce(self, names: list[str]) -> None:
        """Tell other processes what to read again. The change stands even if this fails."""
        with (
            suppress(OSError),
            open(self.open_shared(JOURNAL, os.O_WRONLY | os.O_APPEND), "ab", 0) as journal,
        ):
            if journal.tell() > _JOURNAL_BYTES:
                journal.truncate(0)
            journal.write("".join(f"{name}\n" for name in names).encode())

    def _remember(self, name: str, data: bytes, document: Document) -> None:
        with self._cache_lock:
            self._decoded.pop(name, None)
            self._decoded[name] = (data, document)
            if len(self._decoded) > _CACHED_FILES:
                del self._decoded[next(iter(self._decoded))]


class JournalReader:
    """Follows the names that any process has changed."""

    def __init__(self, root: Path) -> None:
        self._path = root / JOURNAL
        self._read_to = self._size()

    def changed(self) -> set[str] | None:
        """None when the journal has started over, so that anything may have changed."""
        start, size = self._read_to, self._size()
        if size == start:
            return set()
        self._read_to = size
        try:
            with self._path.open("rb") as journal:
                journal.seek(start)
                return (
                    set(journal.read(size - start).decode(errors="replace").split()) if size > start else None
                )
        except OSError:
            return None

    def _size(self) -> int:
        try:
            return os.stat(self._path).st_size
        except OSError:
            return 0


def parse(data: bytes, kind: type[D], path: Path | str) -> D:
    data = data.removeprefix(b"\xef\xbb\xbf")  # a sysop's editor may have added one
    try:
        version = msgspec.json.decode(data, type=_Header).format
        if version > FORMAT:
            raise TooNew(path, f"written by a newer flutdoor (format {version}); upgrade this one")
        return msgspec.json.decode(data, type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Damaged(path, f"damaged ({error})") from None


def serialise(document: Document) -> bytes:
    """One top-level key a line."""
    lines = (
        b' "%b": %b' % (key.encode(), msgspec.json.encode(getattr(document, key)))
        for key in document.__struct_fields__
    )
    return b"{\n%b\n}\n" % b",\n".join(lines)


def _staged(name: str) -> str:
    folder, slash, file = name.rpartition("/")
    return f"{folder}{slash}.{file}.new"
