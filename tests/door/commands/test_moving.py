"""One file moves a board to a new machine."""

import os
import zipfile
from pathlib import Path

import pytest

from door.arguments import parse_arguments
from door.commands.admin import run
from door.config import load_config
from engine.errors import BadInput
from tests.support.world import account, open_store

BOARD = b"##.\n" + b"\n" * 6 + b"..#\n"


@pytest.fixture
def admin(capsys):
    def admin(config, *words):
        """The exit code, and what it says."""
        try:
            status = run(parse_arguments(["admin", *map(str, words), "--yes", "--config", str(config)]))
        except BadInput as fault:
            return 2, str(fault)
        return status, capsys.readouterr().out

    return admin


@pytest.fixture
def old(tmp_path):
    """The config of a board whose parts lie all over its machine."""
    folder = tmp_path / "old"
    (folder / "pegs").mkdir(parents=True)
    (folder / "pegs/Żółw.SAM").write_bytes(BOARD)
    (folder / "ours.ans").write_bytes(b"\x1b[1mOUR BOARD\r\n")
    account(open_store(folder / "var"), "Drip")
    (folder / "var/link").mkdir()
    (folder / "var/link/member.json").write_text("{}")
    place = folder.as_posix()
    lines = ["# A note of mine", 'name = "Puddle BBS"', f'data = "{place}/var"', f'boards = "{place}/pegs"']
    lines += ["[art]", f'title = "{place}/ours.ans"', "[telnet]", "port = 2424"]
    (folder / "config.toml").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    return folder / "config.toml"


@pytest.fixture
def new(tmp_path):
    config = tmp_path / "new" / "config.toml"
    config.parent.mkdir()
    config.write_text('data = "data"\nboards = "boards"\n')
    return config


def test_config_art_boards_and_link_arrive_with_the_store(admin, tmp_path, old, new):
    backup = tmp_path / "board.zip"
    assert admin(old, "backup", backup, "--all")[0] == 0
    old.parent.rename(tmp_path / "gone")
    status, printed = admin(new, "restore", backup, "--all")
    assert status == 0 and "config.toml.before-restore" in printed

    config = load_config(new)
    assert (config.name, config.telnet.port, config.data) == ("Puddle BBS", 2424, str(new.parent / "data"))
    assert "# A note of mine" in new.read_text()
    assert Path(config.art.title).read_bytes() == b"\x1b[1mOUR BOARD\r\n"
    assert Path(config.boards, "Żółw.SAM").read_bytes() == BOARD
    assert open_store(new.parent / "data").users.find("Drip")
    for secret in (backup, new.parent / "data/link/member.json"):
        assert secret.stat().st_mode & 0o077 == 0 or os.name == "nt"


def test_without_all_only_the_store_is_saved_or_restored(admin, tmp_path, old, new):
    admin(old, "backup", tmp_path / "store.zip")
    status, printed = admin(new, "restore", tmp_path / "store.zip", "--all")
    assert status == 2 and "holds only a store" in printed
    admin(old, "backup", tmp_path / "board.zip", "--all")
    status, printed = admin(new, "restore", tmp_path / "board.zip")
    assert status == 0 and "--all would restore" in printed
    assert load_config(new).name == ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("boards/../../escaped.sam", "", "no part of a board's set-up"),
        ("art/title.ans", "x", "sets title in a way that cannot be rewritten"),
    ],
)
def test_a_backup_that_cannot_be_placed_changes_nothing(admin, tmp_path, new, name, content, cause):
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as archive:
        archive.writestr("flutdoor-backup", "")
        archive.writestr("setup/config.toml", 'art = { title = "/old/title.ans" }')
        archive.writestr(f"setup/{name}", content)
    status, printed = admin(new, "restore", tmp_path / "odd.zip", "--all")
    assert status == 2 and cause in printed
    assert [path.name for path in new.parent.iterdir()] == ["config.toml"]
