"""One installation's paths, the command lines that a host will take, and the files that those need."""

import os
from pathlib import PurePath, PureWindowsPath

from door.bbs.recipes.scripts import shell_for
from engine.errors import BadInput

_MANGLED_BY_CMD = ("%", "^", "&")


class Install:
    def __init__(self, command: list[str], folder: PurePath, data: PurePath) -> None:
        self.command = command
        self.folder = folder
        self.on_windows = isinstance(folder, PureWindowsPath)
        self.shell = shell_for(command, folder)
        self.config_flag = ["--config", str(folder / "config.toml")]
        self.bulletins = data / "bulletins"
        self.files: dict[str, str] = {}  # that the recipe has asked for so far

    def launcher(self) -> str:
        """Asks for the script, and gives its name."""
        return self._add_script(self.shell.launcher, self.shell.launcher_script())

    def logon(self) -> str:
        return self._add_script(self.shell.logon, self.shell.logon_script())

    def by_full_path(self, script: str) -> str:
        """How a host starts a script from any folder."""
        path = self.shell.join([str(self.folder / script)])
        if self.on_windows and path.startswith('"'):
            # WWIV needs a full path first, without quotes. The @ keeps cmd from dropping the quotes after it.
            cmd = os.environ.get("COMSPEC", r"C:\Windows\System32\cmd.exe")
            return f"{cmd} /c @{path}"
        return path

    def direct_line(self, arguments: str, limit: int, mangled: tuple[str, ...]) -> str | None:
        """The door's command line without a script, if the host will take it as it stands."""
        words = [*self.command, *self.config_flag]
        needs_quotes = self.shell.join(words) != " ".join(words)
        would_be_mangled = any(first_found(mangled, word) for word in words)
        line = " ".join([*self.command, "door", arguments, *self.config_flag])
        if len(line) > limit or needs_quotes or would_be_mangled:
            return None
        return line

    def door_line(self, arguments: str, limit: int, mangled: tuple[str, ...]) -> str:
        line = self.direct_line(arguments, limit, mangled)
        if not line:
            line = f"{self.by_full_path(self.launcher())} door {arguments}"
            self.require_fit(line, limit)
        return line

    def require_fit(self, setting: str, limit: int) -> None:
        excess = len(setting.encode()) - limit
        if excess > 0:
            raise BadInput(f"{self.folder}: too long for this BBS; choose a path shorter by {excess}")

    def require_free_of(self, mangled: tuple[str, ...]) -> None:
        part = first_found(mangled, str(self.folder))
        if part:
            raise BadInput(f"{self.folder}: this BBS mangles a path with {part} in it; choose another folder")

    def _add_script(self, name: str, text: str) -> str:
        if self.on_windows:
            self.require_free_of(_MANGLED_BY_CMD)
            for path in (str(self.folder), self.command[0]):
                if not path.isascii():  # the BBS, its console and the script may each have another code page
                    raise BadInput(f"{path}: on Windows this BBS needs a path in plain ASCII; choose another")
        self.files[name] = text
        return name


def first_found(parts: tuple[str, ...], text: str) -> str | None:
    return next((part for part in parts if part in text.lower()), None)
