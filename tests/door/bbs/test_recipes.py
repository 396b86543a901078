"""Each recipe's command lines are run the way its host runs them, against a door that lists its arguments."""

import configparser
import json
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from door.arguments import BBS_HOSTS
from door.bbs.recipes import recipe
from engine.errors import BadInput
from tests.support.systems import not_on_windows

pytestmark = not_on_windows("these need sh; test_windows_recipes.py has those for cmd")

DROP = "/node/door32.sys"
FLUTDOOR = ["/opt/bin/flutdoor"]


def settings(text, label):
    return re.findall(rf"^ +{label} +(\S.*)$", text, re.MULTILINE)


def synchronet(made):
    ini = configparser.RawConfigParser()
    ini.read_string("[root]\n" + made.files["install-xtrn.ini"])
    programs = [ini["prog:FLUTDOOR"], ini["prog:FLUTWAIT"]]
    assert [program["cmd"] for program in programs] == settings(made.text, "Command Line")
    assert all(len(program["cmd"]) <= 100 for program in programs)
    return [(program["cmd"].replace("%f", DROP).split(" "), program["startup_dir"]) for program in programs]


def mystic(made):
    lines = settings(made.text, "Data")[:2]
    assert all(len(line) <= 160 and "/dos" not in line.lower() for line in lines)
    return [(["sh", "-c", line.replace("%P", "/node/")], "/") for line in lines]


def enigma(made):
    values = {"dropFilePath": DROP, "termWidth": 90, "termHeight": 30}
    return [
        ([json.loads(cmd), *(word.format(**values) for word in json.loads(args))], "/")
        for cmd, args in zip(settings(made.text, "cmd:"), settings(made.text, "args:"), strict=True)
    ]


def wwiv(made):
    lines = settings(made.text, "Filename") + settings(made.text, "LOGON_CMD =")
    assert len(lines[0]) <= 79
    return [(["sh", "-c", line.replace("%C", DROP)], "/") for line in lines]


CALLS = {"synchronet": synchronet, "mystic": mystic, "enigma": enigma, "wwiv": wwiv}


@pytest.fixture
def root():
    # pytest's own folders are too long for these command lines.
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        yield Path(name)


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def calls(root, monkeypatch):
    """Installs a recipe, and gives what its door line and its logon line print."""
    script(root / "tools" / "sleep", "#!/bin/sh\necho pause\n")
    monkeypatch.setenv("PATH", f"{root}/tools:/usr/bin:/bin")

    def calls(host, program, folder, body="printf '%s\\n' \"$@\""):
        script(program, f"#!/bin/sh\n{body}\n")
        made = recipe(host, [str(program), "-m"], folder)
        for name, text in made.files.items():
            script(folder / name, text)
        return [subprocess.check_output(argv, cwd=cwd, text=True) for argv, cwd in CALLS[host](made)]

    return calls


@pytest.mark.parametrize("host", BBS_HOSTS)
@pytest.mark.parametrize(
    ("bin_name", "folder_name"),
    [("b", "f"), ("b" * 150, "f"), ("my bin", "my doors"), ("%f{x}", "it's $HOME {y}"), ("DOSbin", "kübel")],
)
def test_the_door_and_the_logon_line_get_their_arguments(calls, root, host, bin_name, folder_name):
    folder = root / folder_name
    door, logon = calls(host, root / bin_name / "x", folder)
    size = ["--size", "90x30"] if host == "enigma" else []
    assert door.splitlines() == ["-m", "door", DROP, *size, "--config", f"{folder}/config.toml"]
    assert logon.splitlines() == ["-m", "status", DROP, "--config", f"{folder}/config.toml", "pause"]


def test_the_logon_line_costs_no_pause_when_nothing_waits(calls, root):
    assert calls("mystic", root / "b" / "x", root / "f", body="true")[1] == ""


@pytest.mark.parametrize("host", BBS_HOSTS)
def test_short_paths_need_no_launcher_and_the_bulletins_are_named(host):
    made = recipe(host, FLUTDOOR, Path("/bbs/flut"))
    assert "flutdoor.sh" not in made.files
    assert "/bbs/flut/data/bulletins/scores" in made.text
    assert "/bbs/flut/data/bulletins/news" in made.text


def test_wwiv_is_warned_of_a_space_in_a_bulletins_path():
    assert "link these files" in recipe("wwiv", FLUTDOOR, Path("/my doors")).text
    assert "link these files" not in recipe("wwiv", FLUTDOOR, Path("/doors")).text


@pytest.mark.parametrize(
    ("host", "folder", "cause"),
    [
        ("synchronet", "/" + "f" * 101, "shorter by 3"),
        ("wwiv", "/" + "f" * 60, "shorter by 2"),
        ("wwiv", "/a;b", "with ; in it"),
        ("mystic", "/bbs/DosDoors/flut", "with /dos in it"),
        ("mystic", "/100%", "with % in it"),
        ("enigma", "/a\nb", "control character"),
    ],
)
def test_what_cannot_work_is_refused_with_the_cause(host, folder, cause):
    with pytest.raises(BadInput, match=cause):
        recipe(host, FLUTDOOR, Path(folder))
