"""Plain files in the data folder, named from its top. New ones get the folder's own access rights."""

import os
from contextlib import suppress
from pathlib import Path

from engine.store import system
from engine.store.errors import Busy, Damaged, store_error

_PATIENCE_SECONDS = 1.0
# Short, or a bulletin that a BBS is showing would hold up the writer again and again.
_PATIENCE_WHEN_KEPT_OPEN = 0.05


class Disk:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = os.path.join(root, "")  # joining strings is several times quicker than joining paths
        self._kept_open: set[str] = set()  # when we last looked

    def path(self, name: str) -> str:
        return self._prefix + name

    def read(self, name: str, max_bytes: int) -> bytes | None:
        """None if there is no such file."""
        path = self.path(name)
        try:
            return system.read_bounded(path, max_bytes)
        except FileNotFoundError:
            return None
        except system.UnfitFile as error:
            raise Damaged(path, str(error.strerror)) from None
        except OSError as error:
            raise store_error(error, path) from None

    def names_in(self, subfolder: str) -> list[str]:
        """Raises for a folder that cannot be listed, or a backup would lack its files without a word."""
        try:
            files = os.listdir(self.path(subfolder))
        except FileNotFoundError:
            return []
        except OSError as error:
            raise store_error(error, self.path(subfolder)) from None
        prefix = f"{subfolder}/" if subfolder else ""
        return [prefix + file for file in files if not file.startswith(".")]

    def open_shared(self, name: str, flags: int, private: bool = False) -> int:
        """Open a file, creating it and its folders if need be. A private one gets no rights for the group."""
        path = self.path(name)
        if not flags & os.O_EXCL:
            with suppress(FileNotFoundError):
                return system.open_file(path, flags)
        try:
            descriptor = system.open_file(path, flags | os.O_CREAT)
        except FileNotFoundError:
            self._make_folder(Path(path).parent)
            descriptor = system.open_file(path, flags | os.O_CREAT)
        with suppress(PermissionError):  # another account made it just now, or the disk has no modes
            system.inherit_access(descriptor, self.root.stat(), is_folder=False, private=private)
        return descriptor

    def write_synced(self, name: str, data: bytes, private: bool = False) -> None:
        flags = os.O_WRONLY | os.O_EXCL
        try:
            descriptor = self.open_shared(name, flags, private)
        except FileExistsError:  # left by a killed process
            self.remove(name)
            descriptor = self.open_shared(name, flags, private)
        try:
            while data:
                written = os.write(descriptor, data)
                data = data[written:]
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            system.unlink(self.path(name))

    def wait_until_free(self, name: str) -> None:
        """Raises if another program keeps the file open, so that Windows would not let us replace it."""
        patience = _PATIENCE_WHEN_KEPT_OPEN if name in self._kept_open else _PATIENCE_SECONDS
        if system.is_kept_open(self.path(name), patience):
            self._kept_open.add(name)
            raise Busy(self.path(name), "another program keeps it open, so nothing was changed")
        self._kept_open.discard(name)

    def _make_folder(self, folder: Path) -> None:
        if folder == self.root:
            folder.mkdir(0o700, parents=True, exist_ok=True)
        elif not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir(0o700, exist_ok=True)
            with suppress(PermissionError):
                system.inherit_access(folder, self.root.stat(), is_folder=True, private=False)
            system.sync_folder(folder.parent)
