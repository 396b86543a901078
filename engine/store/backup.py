"""Backups: a zip of every file that the registry says is worth keeping, as of one moment."""

import io
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.errors import BadInput
from engine.store import commit, encoding
from engine.store.errors import Damaged, StoreError, TooNew, store_error
from engine.store.folder import Folder
from engine.store.registry import BACKED_UP, DocumentKind, FileKind

Files = dict[str, bytes]  # by their names within the data folder

_LABEL = "flutdoor-backup"
_SET_UP = "setup/"  # the folder for what is no part of the store
_LARGEST_BACKUP = 2**31
_UNZIP_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Backup(NamedTuple):
    store: Files
    set_up: Files  # the config, art and boards, if they were taken along


def snapshot(folder: Folder) -> Files:
    """Writes nothing, so it works on a read-only store, and leaves an older format as it is."""
    try:
        with folder.lock.held_for_reading():
            return stored_files(folder)
    except OSError as error:
        raise store_error(error, folder.root) from None


def stored_files(folder: Folder, skip_unreadable: bool = False) -> Files:
    """What is on disk; call it under the lock. Damaged files are copied as they are."""
    contents: dict[str, bytes | None] = {}
    for kind in BACKED_UP:
        for name in map(kind.file, folder.keys(kind)):
            try:
                contents[name] = folder.disk.read(name, _LARGEST_BACKUP)
            except StoreError:
                if not skip_unreadable:
                    raise
    contents.update(commit.interrupted_changes(folder.disk))
    return {name: data for name, data in contents.items() if data is not None and _kind_of(name)}


def zipped(files: Files, set_up: Files | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_LABEL, "")
        for name, data in files.items():
            archive.writestr(name, data)
        for name, data in (set_up or {}).items():
            archive.writestr(_SET_UP + name, data)
    return buffer.getvalue()


def read_backup(path: Path) -> Backup:
    """Its whole store is checked, before anything is changed."""
    backup = Backup({}, {})
    for name, data in _unzipped(path).items():
        if name.startswith(_SET_UP):
            backup.set_up[name.removeprefix(_SET_UP)] = data
        else:
            _check_restorable(path, name, data)
            backup.store[name] = data
    return backup


def _check_restorable(path: Path, name: str, data: bytes) -> None:
    kind = _kind_of(name)
    if not kind:
        raise BadInput(f"{path}: holds {name!a}, which is no part of this version's data folder")
    if isinstance(kind, DocumentKind):
        try:
            with suppress(Damaged):  # it was so when it was copied
                encoding.decode(kind, data, name)
        except TooNew as error:
            raise BadInput(f"{path}: {error}") from None


def _unzipped(path: Path) -> Files:
    try:
        with zipfile.ZipFile(path) as archive:
            if _LABEL not in archive.namelist():
                raise BadInput(f"{path}: not a flutdoor backup")
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_BACKUP:
                raise BadInput(f"{path}: unpacks to more than {_LARGEST_BACKUP:,} bytes")
            return {name: archive.read(name) for name in archive.namelist() if name != _LABEL}
    except _UNZIP_ERRORS as error:
        raise BadInput(f"{path}: cannot be read as a backup: {error}") from None


def _kind_of(name: str) -> FileKind | None:
    for kind in BACKED_UP:
        if kind.key_in(name) is not None:
            return kind
    return None
