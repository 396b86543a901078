"""`init`, run again after something has moved."""

import os
import sys
from argparse import Namespace
from contextlib import chdir
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from door.bbs.recipes.scripts import shell_for
from door.commands import init
from tests.support.systems import WINDOWS

SCRIPT = "logon.cmd" if WINDOWS else "logon.sh"


@pytest.fixture
def run_init(short_path, monkeypatch, capsys):

    def run_init(folder, program="bin", host=None):
        monkeypatch.setattr(sys, "argv", [f"{program}/flutdoor"])
        assert init.run(Namespace(folder=Path(folder), bbs=host)) == 0
        return capsys.readouterr().out

    with chdir(short_path):
        yield run_init


def scripts_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.*") if ".old" not in path.suffix}


@pytest.mark.parametrize("host", ["synchronet", None])
def test_after_a_move_the_scripts_are_as_in_a_new_folder(run_init, host):
    run_init("new place", "new bin", "synchronet")
    fresh = scripts_in("new place")
    os.rename("new place", "unused")
    run_init("old", "bin", "synchronet")
    os.rename("old", "new place")
    printed = run_init("new place", "new bin", host)
    assert scripts_in("new place") == fresh
    assert f"Mended {Path('new place', SCRIPT).absolute()}" in printed
    assert os.access(Path("new place", SCRIPT), os.X_OK)
    assert "Mended" not in run_init("new place", "new bin", host)


def test_a_sysops_edits_stay_and_each_earlier_script_is_kept(run_init):
    run_init("flut", host="mystic")
    script = Path("flut", SCRIPT)
    edited = script.read_bytes().replace(b" status ", b" status --data elsewhere ") + b"echo K\xfcbel\n"
    script.write_bytes(edited)
    assert "Mended" not in run_init("flut", host="mystic") and script.read_bytes() == edited

    printed = run_init("flut", "second", "mystic")
    assert script.read_bytes() == edited.replace(
        *(os.fsencode(Path(name).absolute()) for name in ("bin", "second"))
    )
    assert f"kept the old one as {SCRIPT}.old\n  was  " in printed
    run_init("flut", "third", "mystic")
    assert Path("flut", f"{SCRIPT}.old").read_bytes() == edited
    assert b"second" in Path("flut", f"{SCRIPT}.old1").read_bytes()


def test_an_installer_that_was_only_edited_is_left_alone(run_init):
    run_init("flut", host="synchronet")
    installer = Path("flut/install-xtrn.ini")
    edited = installer.read_bytes().replace(b"door %f", b"door %f --terminal utf8")
    installer.write_bytes(edited)
    assert "Mended" not in run_init("flut", host="synchronet") and installer.read_bytes() == edited


def test_the_folders_that_it_names_are_those_of_a_config_that_it_has_kept(run_init):
    Path("flut").mkdir()
    Path("flut/config.toml").write_text('data = "store"')
    printed = run_init("flut", host="mystic")
    for place in ("flut/store/boards", "flut/store/bulletins/scores"):
        assert str(Path(place).absolute()) in printed


UNIX = [
    (["/opt/bin/flutdoor"], PurePosixPath("/bbs/flutdoor")),
    (["/it's (my) /bin/flutdoor"], PurePosixPath('/"my" $doors')),
    (["/a b/python3", "-P", "-m", "door"], PurePosixPath("/kübel\\1")),
]
CMD = [
    ([r"C:\100%\flutdoor.exe"], PureWindowsPath(r"C:\flut")),
    ([r"C:\a b\python.exe", "-P", "-m", "door"], PureWindowsPath(r"D:\my doors")),
]


@pytest.mark.parametrize("installs", [UNIX, CMD])
def test_any_script_of_ours_is_mended_to_any_other(installs):
    shells = [shell_for(*install) for install in installs]
    for old in shells:
        for new in shells:
            lines = (old.launcher_script() + old.logon_script()).splitlines(keepends=True)
            assert "".join(map(new.mended, lines)) == new.launcher_script() + new.logon_script()


def test_paths_that_the_sysop_added_to_a_script_are_not_taken_for_ours():
    shell = shell_for(["/new/flutdoor"], PurePosixPath("/here"))
    line = 'cd /bbs/flutdoor && exec /bin/nice /old/flutdoor "$@" --config /there/config.toml 2>/flutdoor'
    assert shell.mended(line) == line.replace("/old/", "/new/").replace("/there/", "/here/")
    assert shell.mended("/bin/other --config /there/config.toml") == "/bin/other --config /there/config.toml"
