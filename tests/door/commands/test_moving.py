"""One file moves a board to a new machine."""

import os
import zipfile
from pathlib import Path

import pytest

from door.config import load_config
from tests.door.commands.in_process import complaint_of, output_of
from tests.door.commands.test_access import BBS, SHARED, as_root
from tests.support.world import account, open_store

BOARD = b"##.\n" + b"\n" * 6 + b"..#\n"


def admin(config, *words, run=output_of):
    return run("admin", *words, "--yes", "--config", config)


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


def test_config_art_boards_and_link_arrive_with_the_store(tmp_path, old, new):
    backup = tmp_path / "board.zip"
    admin(old, "backup", backup, "--all")
    old.parent.rename(tmp_path / "gone")
    assert "config.toml.before-restore" in admin(new, "restore", backup, "--all")

    config = load_config(new)
    assert (config.name, config.telnet.port, config.data) == ("Puddle BBS", 2424, str(new.parent / "data"))
    assert "# A note of mine" in new.read_text()
    assert Path(config.art.title).read_bytes() == b"\x1b[1mOUR BOARD\r\n"
    assert Path(config.boards, "Żółw.SAM").read_bytes() == BOARD
    assert open_store(new.parent / "data").users.find("Drip")
    for secret in (backup, new.parent / "data/link/member.json"):
        assert secret.stat().st_mode & 0o077 == 0 or os.name == "nt"


@as_root
def test_what_root_restores_belongs_to_the_boards_account(tmp_path, old, new):
    os.chown(new, BBS, SHARED)
    admin(old, "backup", tmp_path / "board.zip", "--all")
    admin(new, "restore", tmp_path / "board.zip", "--all")
    for path in (new, new.parent / "art/title.ans", new.parent / "boards/Żółw.SAM"):
        assert (path.stat().st_uid, path.stat().st_gid) == (BBS, SHARED)


def test_without_all_only_the_store_is_saved_or_restored(tmp_path, old, new):
    admin(old, "backup", tmp_path / "store.zip")
    assert "holds only a store" in admin(new, "restore", tmp_path / "store.zip", "--all", run=complaint_of)
    admin(old, "backup", tmp_path / "board.zip", "--all")
    assert "--all would restore" in admin(new, "restore", tmp_path / "board.zip")
    assert load_config(new).name == ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("boards/../../escaped.sam", "", "no part of a board's set-up"),
        ("art/title.ans", "x", "sets title in a way that cannot be rewritten"),
    ],
)
def test_a_backup_that_cannot_be_placed_changes_nothing(tmp_path, new, name, content, cause):
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as archive:
        archive.writestr("flutdoor-backup", "")
        archive.writestr("setup/config.toml", 'art = { title = "/old/title.ans" }')
        archive.writestr(f"setup/{name}", content)
    assert cause in admin(new, "restore", tmp_path / "odd.zip", "--all", run=complaint_of)
    assert [path.name for path in new.parent.iterdir()] == ["config.toml"]
