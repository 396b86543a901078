"""The recipes for Windows. There, each is also run as its host runs it, with spaces in every path."""

import configparser
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath

import pytest

from door.arguments import BBS_HOSTS
from door.bbs.recipes import recipe
from engine.club.identity import HostIdentity
from engine.errors import BadInput
from engine.flut.game import Seat
from tests.support.caller import PATIENCE
from tests.support.processes import FLUTDOOR, door32
from tests.support.systems import only_on_windows
from tests.support.world import START, new_game, open_store

PROGRAM = [r"C:\flutdoor\Scripts\flutdoor.exe"]


def made_for(host, folder, command=PROGRAM):
    return recipe(host, command, PureWindowsPath(folder))


def settings(text, label):
    return re.findall(rf"^ +{label} +(\S.*)$", text, re.MULTILINE)


@pytest.mark.parametrize("host", BBS_HOSTS)
def test_nothing_of_unix_is_in_them(host):
    made = made_for(host, r"C:\My Doors\flut")
    assert not re.search(r"\.sh\b|\./|'C:|flut/", made.text + "".join(made.files.values()))
    for name, text in made.files.items():
        assert name == "install-xtrn.ini" or (
            name.endswith(".cmd") and text.count("\r\n") == text.count("\n")
        )


def test_synchronet_echoes_no_keys_and_finds_the_script_through_the_shell():
    ini = configparser.RawConfigParser()
    ini.read_string("[root]\n" + made_for("synchronet", r"C:\My Doors\flut").files["install-xtrn.ini"])
    for program in (ini["prog:FLUTDOOR"], ini["prog:FLUTWAIT"]):
        assert {"XTRN_NOECHO", "XTRN_SH", "XTRN_IO_INTS"} <= set(program["settings"].split(" | "))
        assert program["startup_dir"] == "C:\\My Doors\\flut\\" and program["cmd"].startswith(".\\")


def test_wwiv_and_enigma_talk_over_a_socket():
    wwiv = made_for("wwiv", r"C:\flut").text
    assert settings(wwiv, "Exec Mode") == ["DOOR32 (Socket)"] and "STDIO" not in wwiv
    assert settings(wwiv, "Filename") == [rf"{PROGRAM[0]} door %E --config C:\flut\config.toml"]
    assert settings(made_for("enigma", r"C:\flut").text, "io:") == ["socket", "socket"]


def test_a_percent_sign_in_the_programs_path_is_no_variable():
    assert (
        r'"C:\100%%\flutdoor.exe"'
        in made_for("mystic", r"C:\f", [r"C:\100%\flutdoor.exe"]).files["logon.cmd"]
    )


@pytest.mark.parametrize(
    ("host", "folder", "cause"),
    [
        ("synchronet", r"C:\Kübel", "plain ASCII"),
        ("synchronet", r"\\server\share\flut", "drive letter"),
        ("mystic", r"C:\R&D", "with & in it"),
        ("enigma", r"C:\{x}", "with { in it"),
        ("wwiv", r"C:\Program Files\WWIV\doors\flut", "shorter by"),
    ],
)
def test_what_cannot_work_is_refused_with_the_cause(host, folder, cause):
    with pytest.raises(BadInput, match=cause):
        made_for(host, folder)


# Each host's door line and logon line, as it passes them to CreateProcess.


def synchronet(text, drop, port):
    return [f"cmd /C {line}".replace("%f", f'"{drop}"') for line in settings(text, "Command Line")]


def mystic(text, drop, port):
    return [line.replace("%P", f"{drop.parent}\\") for line in settings(text, "Data")[:2]]


def enigma(text, drop, port):
    values = {"dropFilePath": drop, "termWidth": 80, "termHeight": 24, "srvPort": port}
    return [
        [json.loads(cmd), *(word.format(**values) for word in json.loads(args))]
        for cmd, args in zip(settings(text, "cmd:"), settings(text, "args:"), strict=True)
    ]


def wwiv(text, drop, port):
    lines = settings(text, "Filename") + settings(text, "LOGON_CMD =")
    return [line.replace("%E", f'"{drop}"') for line in lines]


@pytest.fixture
def root():
    # pytest's own folders are too long for WWIV.
    with tempfile.TemporaryDirectory(prefix="a (", dir=Path.home().anchor) as name:
        yield Path(name)


def shown_by(command, folder, listener, keys):
    """What reaches the caller: by the socket, if the command names its port, and otherwise by stdout."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe) as process:
        if "--connect" not in command:
            line = None
            shown = process.stdout
            process.stdin.write(keys)
            process.stdin.flush()
        else:
            line, _ = listener.accept()
            shown = line.makefile("rb")
            line.sendall(keys)
            line.close()  # which lasts until `shown` is closed too
        with shown:
            data = shown.read()
        assert process.wait(PATIENCE) == 0
    return data


@only_on_windows
@pytest.mark.parametrize("host", [synchronet, mystic, enigma, wwiv])
def test_the_door_and_the_logon_line_run_after_the_folder_and_the_program_have_moved(root, host):
    def init(program, folder):
        program.parent.mkdir()
        shutil.copy(FLUTDOOR[0], program)
        words = [program, "init", folder, "--bbs", host.__name__]
        return subprocess.check_output(words, encoding="utf-8")

    init(root / "old bin" / "flutdoor.exe", root / "old")
    shutil.rmtree(root / "old bin")
    folder = (root / "old").rename(root / "n w")
    text = init(root / "new bin" / "flutdoor.exe", folder)

    store = open_store(folder / "data")
    caller = store.users.admit(HostIdentity("bbs", "Drip", "Test Caller", 7), START)
    new_game(store, Seat(caller.person), "Drop", now=datetime.now(UTC))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        door, logon = host(text, door32(root, "Drip"), listener.getsockname()[1])
        start_in = folder if host is synchronet else os.environ["SYSTEMROOT"]
        assert shown_by(logon, start_in, listener, b"") == b"Flut: Your turn in 1 game (#1)\r\n"
        assert b"Goodbye" in shown_by(door, start_in, listener, b"q")
