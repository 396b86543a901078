"""The scripts that a BBS runs, for `sh` and for Windows' `cmd`, and how to put new paths into old ones."""

import re
import shlex
from collections.abc import Sequence
from pathlib import PurePath, PureWindowsPath

INSTALLER = "install-xtrn.ini"  # Synchronet's


class UnixShell:
    launcher = "flutdoor.sh"
    logon = "logon.sh"

    _WORD = r"""(?:'[^'\n]*'|"[^"\n]*"|[^\s'"()])+"""
    _PATH = rf"""(?<![^\s(])(?=['"]?/){_WORD}"""
    _NAMES_FLUTDOOR = r"""(?<=/flutdoor)|(?<=/flutdoor['"])| -P -m door"""  # as `init` may have written it
    _COMMAND = re.compile(rf"""{_PATH}(?:{_NAMES_FLUTDOOR})(?= (?:status |door |"\$@"))""")
    _CONFIG = re.compile(rf"(?<=--config ){_PATH}")

    def __init__(self, command: list[str], folder: PurePath) -> None:
        self._command = self.join(command)
        self._config = self.join([str(folder / "config.toml")])

    @staticmethod
    def join(words: Sequence[str]) -> str:
        return shlex.join(words)

    def launcher_script(self) -> str:
        return f"""\
#!/bin/sh
# Holds the paths that do not fit the BBS's command line. With exec, a hang-up reaches flutdoor itself.
exec {self._command} "$@" --config {self._config}
"""

    def logon_script(self) -> str:
        return f"""\
#!/bin/sh
# Tells a caller who logs on what waits for them. The pause keeps the next menu from wiping it.
line=$({self._command} status "$@" --config {self._config})
if [ -n "$line" ]; then
    printf '%s\\n' "$line"
    sleep 2
fi
"""

    def mended(self, line: str) -> str:
        """A script's line with our paths. The rest stays, and so does any line that does not run flutdoor."""
        if not self._COMMAND.search(line):
            return line
        line = self._COMMAND.sub(lambda _: self._command, line, count=1)
        return self._CONFIG.sub(lambda _: self._config, line, count=1)


class WindowsShell:
    launcher = "flutdoor.cmd"
    logon = "logon.cmd"

    _PLAIN = re.compile(r"[\w.:\\/-]+")
    _COMMAND = re.compile(r'"[^"]*\\flutdoor\.exe"|"[^"]*" -P -m door', re.IGNORECASE)
    _CONFIG = '"%~dp0config.toml"'  # beside the script, wherever that is moved

    def __init__(self, command: list[str], folder: PurePath) -> None:
        program, *arguments = command
        self._command = " ".join([f'"{program}"', *arguments]).replace("%", "%%")

    @classmethod
    def join(cls, words: Sequence[str]) -> str:
        return " ".join(word if cls._PLAIN.fullmatch(word) else f'"{word}"' for word in words)

    def launcher_script(self) -> str:
        return self._script("Holds the paths that do not fit the BBS's command line.", "%*")

    def logon_script(self) -> str:
        return self._script("Tells a caller who logs on what waits for them.", "status %* --show")

    def mended(self, line: str) -> str:
        """A script's line with our program's path. The rest stays."""
        return self._COMMAND.sub(lambda _: self._command, line, count=1)

    def _script(self, purpose: str, arguments: str) -> str:
        return f"@echo off\r\nrem {purpose}\r\n{self._command} {arguments} --config {self._CONFIG}\r\n"


def shell_for(command: list[str], folder: PurePath) -> UnixShell | WindowsShell:
    if isinstance(folder, PureWindowsPath):
        return WindowsShell(command, folder)
    return UnixShell(command, folder)


def mended_installer(old: str, fresh: str) -> str:
    """Synchronet's installer file, with the lines that hold paths as they are in a fresh one."""
    startup_dir = _lines_like(r"startup_dir = .*", fresh)[0]
    door = _lines_like(r"cmd = .* door .*", fresh)[0]
    lines = old.splitlines(keepends=True)
    if startup_dir in map(str.rstrip, lines) and door.partition(" door ")[0] in old:
        return old  # nothing has moved, so whatever else differs is the sysop's
    text = re.sub(r"(?m)^startup_dir = [^\r\n]*", lambda _: startup_dir, old)
    return re.sub(r"(?m)^cmd = /[^\r\n]* door [^\r\n]*", lambda _: door, text)


def _lines_like(pattern: str, text: str) -> list[str]:
    return [line for line in text.splitlines() if re.fullmatch(pattern, line)]
