"""What a sysop enters in each BBS. `docs/hosts.md` and `docs/windows.md` name the source for each."""

import json
from collections.abc import Callable

from door.bbs.recipes.install import Install, first_found
from door.bbs.recipes.scripts import INSTALLER
from engine.errors import BadInput

_TITLE = "Flut and Samotnik"

# The longest command line that each host's editor stores.
_SYNCHRONET_LIMIT = 100
_MYSTIC_LIMIT = 160
_WWIV_LIMIT = 79


def _synchronet(install: Install) -> str:
    # The installer knows the Standard I/O flag only by its old name, XTRN_IO_INTS.
    flags = "XTRN_NATIVE | XTRN_IO_INTS | XTRN_MULTIUSER"
    if install.on_windows:
        if install.folder.drive.startswith("\\"):
            raise BadInput(f"{install.folder}: cmd cannot start in a network path; give it a drive letter")
        # Only through the shell is a script found in a start-up directory whose path has a space.
        separator = "\\"
        flags += " | XTRN_NOECHO | XTRN_SH | XTRN_NODISPLAY"
        door = rf".\{install.launcher()} door %f"
        io_settings = """\
Standard, No Echo (Translate Character Set: Yes)
    Use Shell or New Context   Yes
    Disable Local Display      Yes"""
    else:
        # Synchronet splits a command at spaces, so the scripts are named from the start-up directory.
        separator = "/"
        door = install.direct_line("%f", _SYNCHRONET_LIMIT, ("%",)) or f"./{install.launcher()} door %f"
        io_settings = "Standard (Translate Character Set: Yes)"
    logon = f".{separator}{install.logon()} %f"
    startup = f"{install.folder}{separator}"
    install.require_fit(startup, _SYNCHRONET_LIMIT)
    install.files[INSTALLER] = f"""\
Name: {_TITLE}
Desc: Two Amiga games: flood the buckets, or jump the pawns
Cats: Games
Subs: Strategy, Puzzle

[prog:FLUTDOOR]
cmd = {door}
startup_dir = {startup}
type = XTRN_DOOR32
settings = {flags}
required = true

[prog:FLUTWAIT]
note = Optional: tells callers at logon which games wait for them.
name = Flut games waiting
cmd = {logon}
startup_dir = {startup}
type = XTRN_DOOR32
event = EVENT_LOGON
settings = {flags} | XTRN_EVENTONLY
"""
    return f"""\
Door and logon line: in Synchronet's exec folder, run

    .{separator}jsexec install-xtrn {install.shell.join([str(install.folder)])}

Or add the door in SCFG, under External Programs, Online Programs (Doors):

    Name                       {_TITLE}
    Internal Code              FLUTDOOR
    Start-up Directory         {startup}
    Command Line               {door}
    Multiple Concurrent Users  Yes
    Native Executable          Yes
    I/O Method                 {io_settings}
    BBS Drop File Type         Mystic DOOR32.SYS (real names: No)

and for the logon line a second program like it, except for:

    Internal Code              FLUTWAIT
    Command Line               {logon}
    Execute on Event           Logon, Only

Bulletins: as sysop, add these to a text file section:

    {install.bulletins / "scores.ans"}
    {install.bulletins / "news.ans"}
"""


def _mystic(install: Install) -> str:
    mangled = ("%", "/dos")  # Mystic takes /DOS, wherever it stands, for a switch and removes it
    install.require_free_of(mangled)
    dropfile = '"%Pdoor32.sys"' if install.on_windows else "%Pdoor32.sys"
    door = install.door_line(dropfile, _MYSTIC_LIMIT, mangled)
    logon = f"{install.by_full_path(install.logon())} {dropfile}"
    install.require_fit(logon, _MYSTIC_LIMIT)
    return f"""\
Door: in the menu editor of mystic -cfg, add an item to your doors menu with

    Command  D3
    Data     {door}

Logon line: on the first menu after login, add an item with

    Hot key  FIRSTCMD
    Command  D3
    Data     {logon}

Bulletins: add an item for each, with

    Command  GD
    Data     {install.bulletins / "scores"}
    Data     {install.bulletins / "news"}
"""


def _enigma(install: Install) -> str:
    arguments = ["door", "{dropFilePath}", "--size", "{termWidth}x{termHeight}"]
    braces = ("{", "}")  # ENiGMA fills them in, in args but not in cmd
    if install.on_windows:
        # There its stdio is a console, which would redraw our output in its own way.
        install.require_free_of(braces)
        io = "socket"
        flags = ["--connect", "{srvPort}", *install.config_flag]
        door = [*install.command, *arguments, *flags]
        logon = [*install.command, "status", "{dropFilePath}", "--show", *flags]
    else:
        io = "stdio"
        door = [*install.command, *arguments, *install.config_flag]
        if first_found(braces, "".join([*install.command, *install.config_flag])):
            door = [str(install.folder / install.launcher()), *arguments]
        logon = [str(install.folder / install.logon()), "{dropFilePath}"]
    return f"""\
In config/menus/*-doors.hjson, add to "menus":

    flutdoor: {{
        desc: {_TITLE}
        module: abracadabra
        config: {{
            name: flutdoor
            dropFileType: DOOR32
            io: {io}
            cmd: {_hjson(door[0])}
            args: {_hjson(door[1:])}
        }}
    }}
    flutdoorLogon: {{
        module: abracadabra
        next: mainMenu
        config: {{
            name: flutdoorLogon
            dropFileType: DOOR32
            io: {io}
            cmd: {_hjson(logon[0])}
            args: {_hjson(logon[1:])}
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


def _wwiv(install: Install) -> str:
    install.require_free_of(("%", ";"))  # a semicolon starts a comment in wwiv.ini
    if install.on_windows:
        # With STDIO, WWIV would not tell us of a hang-up there, and would wait for us all the same.
        dropfile, mode, logon_mode = "%E", "DOOR32 (Socket)", ""
    else:
        # CHAIN.TXT (%C), because it alone has the caller's width, and WWIV's pty is always 80x25.
        dropfile, mode, logon_mode = "%C", "STDIO", " STDIO"
    door = install.door_line(dropfile, _WWIV_LIMIT, ("%",))
    note = ""
    if " " in str(install.folder):
        note = "\nPrintFile ends a path at a space: link these files into gfiles and name the links.\n"
    return f"""\
Door: in the sysop's chain editor (ChainEdit), insert a chain with

    Description  {_TITLE}
    Filename     {door}
    ANSI         Optional
    Exec Mode    {mode}
    Multi user   Yes

Logon line: in wwiv.ini, set

    LOGON_CMD = {install.by_full_path(install.logon())} {dropfile}
    SPAWNOPT[LOGON] ={logon_mode}

Bulletins: add a menu item for each, with

    Command  PrintFile
    Data     {install.bulletins / "scores.ans"}
    Data     {install.bulletins / "news.ans"}
{note}"""


WRITERS: dict[str, Callable[[Install], str]] = {
    "synchronet": _synchronet,
    "mystic": _mystic,
    "enigma": _enigma,
    "wwiv": _wwiv,
}
