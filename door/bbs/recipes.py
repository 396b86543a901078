"""The settings that plug flutdoor into each BBS on Linux or macOS. Nothing here touches the disk."""

import json
import shlex
from collections.abc import Callable
from pathlib import Path

import msgspec

from engine.errors import BadInput
from engine.text import printable

_TITLE = "Flut and Samotnik"
_LAUNCHER = "flutdoor.sh"
_LOGON = "logon.sh"

# The longest command line that each host's editor stores.
_SYNCHRONET_LIMIT = 100
_MYSTIC_LIMIT = 160
_WWIV_LIMIT = 79


class Recipe(msgspec.Struct, frozen=True):
    text: str
    files: dict[str, str]  # to create in the folder; those named *.sh must be executable


class _Install:
    """One installation's paths, and the files that its recipe has asked for so far."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.command = command
        self.folder = folder
        self.config_flag = ["--config", str(folder / "config.toml")]
        self.bulletins = folder / "data" / "bulletins"
        self.files = {
            _LOGON: f"""\
#!/bin/sh
# Tells a caller who logs on what waits for them. The pause keeps the next menu from wiping it.
line=$({shlex.join([*command, "status"])} "$@" {shlex.join(self.config_flag)})
if [ -n "$line" ]; then
    printf '%s\\n' "$line"
    sleep 2
fi
"""
        }

    def add_launcher(self) -> None:
        self.files[_LAUNCHER] = f"""\
#!/bin/sh
# Holds the paths that do not fit the BBS's command line. With exec, a hang-up reaches flutdoor itself.
exec {shlex.join(self.command)} "$@" {shlex.join(self.config_flag)}
"""

    def script(self, name: str) -> str:
        return shlex.quote(str(self.folder / name))

    def door_line(self, arguments: str, limit: int, launcher: str, mangled: tuple[str, ...]) -> str:
        """The door's command line: in full if the host will take it as it stands, else by the launcher."""
        words = [*self.command, *self.config_flag]
        needs_quotes = any(shlex.quote(word) != word for word in words)
        would_be_mangled = any(_first_found(mangled, word) for word in words)
        line = " ".join([*self.command, "door", arguments, *self.config_flag])
        if len(line) <= limit and not needs_quotes and not would_be_mangled:
            return line
        self.add_launcher()
        line = f"{launcher} door {arguments}"
        self.require_fit(line, limit)
        return line

    def require_fit(self, setting: str, limit: int) -> None:
        excess = len(setting.encode()) - limit
        if excess > 0:
            raise BadInput(f"{self.folder}: too long for this BBS; choose a path shorter by {excess}")

    def require_free_of(self, mangled: tuple[str, ...]) -> None:
        part = _first_found(mangled, str(self.folder))
        if part:
            raise BadInput(f"{self.folder}: this BBS mangles a path with {part} in it; choose another folder")


def _first_found(parts: tuple[str, ...], text: str) -> str | None:
    return next((part for part in parts if part in text.lower()), None)


def _synchronet(install: _Install) -> str:
    install.require_fit(f"{install.folder}/", _SYNCHRONET_LIMIT)
    # Synchronet splits a command at spaces, so the scripts are named from the start-up directory.
    door = install.door_line("%f", _SYNCHRONET_LIMIT, f"./{_LAUNCHER}", ("%",))
    logon = f"./{_LOGON} %f"
    # The installer knows the Standard I/O flag only by its old name, XTRN_IO_INTS.
    install.files["install-xtrn.ini"] = f"""\
Name: {_TITLE}
Desc: Two Amiga games: flood the buckets, or jump the pawns
Cats: Games
Subs: Strategy, Puzzle

[prog:FLUTDOOR]
cmd = {door}
startup_dir = {install.folder}/
type = XTRN_DOOR32
settings = XTRN_NATIVE | XTRN_IO_INTS | XTRN_MULTIUSER
required = true

[prog:FLUTWAIT]
note = Optional: tells callers at logon which games wait for them.
name = Flut games waiting
cmd = {logon}
startup_dir = {install.folder}/
type = XTRN_DOOR32
event = EVENT_LOGON
settings = XTRN_NATIVE | XTRN_IO_INTS | XTRN_MULTIUSER | XTRN_EVENTONLY
"""
    return f"""\
Door and logon line: in Synchronet's exec folder, run

    ./jsexec install-xtrn {shlex.quote(str(install.folder))}

Or add the door in SCFG, under External Programs, Online Programs (Doors):

    Name                       {_TITLE}
    Internal Code              FLUTDOOR
    Start-up Directory         {install.folder}/
    Command Line               {door}
    Multiple Concurrent Users  Yes
    Native Executable          Yes
    I/O Method                 Standard (Translate Character Set: Yes)
    BBS Drop File Type         Mystic DOOR32.SYS (real names: No)

and for the logon line a second program like it, except for:

    Internal Code              FLUTWAIT
    Command Line               {logon}
    Execute on Event           Logon, Only

Bulletins: as sysop, add these to a text file section:

    {install.bulletins}/scores.ans
    {install.bulletins}/news.ans
"""


def _mystic(install: _Install) -> str:
    mangled = ("%", "/dos")  # Mystic takes /DOS, wherever it stands, for a switch and removes it
    install.require_free_of(mangled)
    door = install.door_line("%Pdoor32.sys", _MYSTIC_LIMIT, install.script(_LAUNCHER), mangled)
    return f"""\
Door: in the menu editor of mystic -cfg, add an item to your doors menu with

    Command  D3
    Data     {door}

Logon line: on the first menu after login, add an item with

    Hot key  FIRSTCMD
    Command  D3
    Data     {install.script(_LOGON)} %Pdoor32.sys

Bulletins: add an item for each, with

    Command  GD
    Data     {install.bulletins}/scores
    Data     {install.bulletins}/news
"""


def _enigma(install: _Install) -> str:
    words = [*install.command, *install.config_flag]
    arguments = ["door", "{dropFilePath}", "--size", "{termWidth}x{termHeight}"]
    if _first_found(("{", "}"), "".join(words)):  # ENiGMA fills in braces in args, but not in cmd
        install.add_launcher()
        program = str(install.folder / _LAUNCHER)
    else:
        program = install.command[0]
        arguments = [*install.command[1:], *arguments, *install.config_flag]
    return f"""\
In config/menus/*-doors.hjson, add to "menus":

    flutdoor: {{
        desc: {_TITLE}
        module: abracadabra
        config: {{
            name: flutdoor
            dropFileType: DOOR32
            io: stdio
            cmd: {_hjson(program)}
            args: {_hjson(arguments)}
        }}
    }}
    flutdoorLogon: {{
        module: abracadabra
        next: mainMenu
        config: {{
            name: flutdoorLogon
            dropFileType: DOOR32
            io: stdio
            cmd: {_hjson(str(install.folder / _LOGON))}
            args: ["{{dropFilePath}}"]
        }}
    }}
    flutdoorScores: {{
        art: {_hjson(str(install.bulletins / "scores.ans"))}
        config: {{ pause: true }}
    }}
    flutdoorNews: {{
        art: {_hjson(str(install.bulletins / "news.ans"))}
        config: {{ pause: true }}
    }}

and to the "submit" list of doorsMainMenu:

    {{ value: {{ command: "FLUT" }}, action: "@menu:flutdoor" }}
    {{ value: {{ command: "SCORES" }}, action: "@menu:flutdoorScores" }}
    {{ value: {{ command: "NEWS" }}, action: "@menu:flutdoorNews" }}

Logon line: in config/menus/*-login.hjson, give fullLoginSequenceUserStats

    next: flutdoorLogon
"""


def _hjson(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)


def _wwiv(install: _Install) -> str:
    install.require_free_of(("%", ";"))  # a semicolon starts a comment in wwiv.ini
    # CHAIN.TXT (%C), because it alone has the caller's width, and WWIV's pty is always 80x25.
    door = install.door_line("%C", _WWIV_LIMIT, install.script(_LAUNCHER), ("%",))
    note = ""
    if " " in str(install.folder):
        note = "\nPrintFile ends a path at a space: link these files into gfiles and name the links.\n"
    return f"""\
Door: in the sysop's chain editor (ChainEdit), insert a chain with

    Description  {_TITLE}
    Filename     {door}
    ANSI         Optional
    Exec Mode    STDIO
    Multi user   Yes

Logon line: in wwiv.ini, set

    LOGON_CMD = {install.script(_LOGON)} %C
    SPAWNOPT[LOGON] = STDIO

Bulletins: add a menu item for each, with

    Command  PrintFile
    Data     {install.bulletins}/scores.ans
    Data     {install.bulletins}/news.ans
{note}"""


_WRITERS: dict[str, Callable[[_Install], str]] = {
    "synchronet": _synchronet,
    "mystic": _mystic,
    "enigma": _enigma,
    "wwiv": _wwiv,
}


def recipe(host: str, command: list[str], folder: Path) -> Recipe:
    """What to enter in `host` so that it runs `command` with the config in `folder`."""
    folder = folder.absolute()
    if not str(folder).isprintable():
        raise BadInput(f"{printable(str(folder))}: a BBS cannot store a path with a control character in it")
    install = _Install(command, folder)
    return Recipe(_WRITERS[host](install), install.files)
