"""Work on the data folder as a whole: finding damage, backing up and restoring."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from engine.club.standings import Ledger, Standings
from engine.document import Document
from engine.errors import BadInput, Refused
from engine.flut.game import Game
from engine.store.folder import Folder, StoreError, TooNew, parse
from engine.store.indexes import GameIndex, Seasons
from engine.store.solitaire import DailyTable, Records
from engine.store.store import Store
from engine.store.system import read_bounded
from engine.store.users import Claim, Renamed, User, user_file
from engine.store.walls import Wall

# Every file that is worth keeping, and what it holds.
_LAYOUT: dict[str, type[Document] | None] = {
    r"users/[\w-]+\.json": User,
    r"names/[\w-]+\.json": Claim,
    r"games/\d+\.json": Game,
    r"walls/\w+\.json": Wall,
    r"samotnik/records\.json": Records,
    r"samotnik/[\d-]+\.json": DailyTable,
    r"renamed\.json": Renamed,
    r"seasons\.json": Seasons,
    r"published/[\w-]+\.sam": None,
    r"index/games\.json": GameIndex,
    r"index/ratings\.json": Ledger,
    r"index/standings\.json": Standings,
}
_FOLDERS = sorted({pattern.rpartition("/")[0] for pattern in _LAYOUT})
_MARKER = "flutdoor-backup"
_LARGEST_BACKUP = 2**31


def stored_files(folder: Folder) -> list[str]:
    """Raises for a folder that cannot be listed, or a backup would lack its files without a word."""
    names = (f"{part}/{file}".lstrip("/") for part in _FOLDERS for file in folder.stems(part, suffix=""))
    return sorted(filter(_pattern, names))


def faults(store: Store) -> Iterator[tuple[str, StoreError]]:
    """Each file that cannot be used, by its name within the folder."""
    for name in stored_files(store.folder):
        kind, stem = _LAYOUT[_pattern(name)], Path(name).stem
        try:
            if kind is Game:
                store.games.get(int(stem))
            elif kind is User:
                store.users.get(stem)
            elif kind is Claim:
                claim = store.folder.read(name, Claim)
                if claim and not (store.folder.root / user_file(claim.user)).exists():
                    raise StoreError(
                        store.folder.root / user_file(claim.user), f"missing, though {name} leads to it"
                    )
            elif kind:
                store.folder.read(name, kind)
        except StoreError as error:
            yield name, error
        except Refused:  # removed since it was listed
            continue


def back_up(folder: Folder, target: BinaryIO) -> int:
    """Reads under the lock, so the copy is of one moment. Damaged files are copied as they are."""
    with folder.change():
        files = {name: read_bounded(folder.root / name, _LARGEST_BACKUP) for name in stored_files(folder)}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MARKER, "")
        for name, data in files.items():
            archive.writestr(name, data)
    return len(files)


def read_backup(path: Path) -> dict[str, bytes]:
    """The whole backup, checked before anything is changed."""
    try:
        with zipfile.ZipFile(path) as archive:
            if _MARKER not in archive.namelist():
                raise BadInput(f"{path}: not a flutdoor backup")
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_BACKUP:
                raise BadInput(f"{path}: unpacks to more than {_LARGEST_BACKUP:,} bytes")
            files = {name: archive.read(name) for name in archive.namelist() if name != _MARKER}
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise BadInput(f"{path}: cannot be read as a backup: {error}") from None
    for name, data in files.items():
        if not _pattern(name):
            raise BadInput(f"{path}: holds {name!a}, which is no part of a data folder")
        try:
            parse(data, Document, Path(name))
        except TooNew as error:
            raise BadInput(f"{path}: {error}") from None
        except StoreError:  # not JSON: a board, or a file that was already damaged
            continue
    return files


def restore(folder: Folder, files: dict[str, bytes]) -> None:
    with folder.change() as change:
        present = set(stored_files(folder))
        for name, data in files.items():
            if name not in present or read_bounded(folder.root / name, _LARGEST_BACKUP) != data:
                change.write(name, data)
        for name in present - files.keys():
            change.remove(name)


def _pattern(name: str) -> str:
    return next((pattern for pattern in _LAYOUT if re.fullmatch(pattern, name, re.ASCII)), "")
