"""Files that an account may not use, and a store that two accounts share."""

import os
import shutil
import subprocess
import tempfile
from argparse import Namespace
from contextlib import contextmanager
from pathlib import Path

import pytest

from door.commands import check
from engine.store import backup, lock
from engine.store.errors import StoreError
from tests.support.disks import room_for_only
from tests.support.processes import FLUTDOOR, door32, flutdoor
from tests.support.systems import WINDOWS, not_on_windows, skip_on_windows
from tests.support.world import finish, new_game, open_store, pour, problems

IS_ROOT = not WINDOWS and os.geteuid() == 0
SERVER, BBS, STRANGER, SHARED = 61001, 61002, 61003, 61000
as_root = pytest.mark.skipif(not IS_ROOT, reason="only root can act as other accounts")


def unprivileged(folder, closed, *arguments, mode="0", keys=""):
    """Runs a command in `folder` while `closed` may not be used. Root first gives up its right to all."""
    skip_on_windows("Windows has no Unix owners and modes")
    if IS_ROOT and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be bound by file modes")
    humble = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] * IS_ROOT
    close_then_run = ["sh", "-c", f'chmod {mode} "$0" && exec "$@"', closed]
    try:
        command = [*close_then_run, *humble, *FLUTDOOR, *arguments]
        return subprocess.run(
            command, cwd=folder, capture_output=True, input=keys, encoding="cp437", timeout=60
        )
    finally:
        closed.chmod(0o700)


@contextmanager
def acting_as(account, *groups):
    before = os.getgroups(), os.getegid()
    os.setgroups(groups), os.setegid(account), os.seteuid(account)
    try:
        yield
    finally:
        os.seteuid(0), os.setgroups(before[0]), os.setegid(before[1])


@pytest.mark.parametrize("command", ["serve --port 0", "admin users", "admin rebuild", "export 1", "status"])
def test_a_data_folder_of_another_account_is_refused_in_one_line(tmp_path, store, command):
    new_game(store, "Drip", "Drop")
    words = [*command.split(), *[door32(tmp_path, "Drop")] * (command == "status")]
    result = unprivileged(tmp_path, store.folder.root, *words, "--data", store.folder.root)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2 and "Permission denied" in line


def test_a_working_folder_of_another_account_does_no_harm(tmp_path, store):
    new_game(store, "Drip", "Drop")
    (home := tmp_path / "someone else").mkdir()
    assert "Drip@net" in unprivileged(home, home, "admin", "users", "--data", store.folder.root).stdout


@pytest.mark.parametrize("closed", ["", "names", "games", "games/1.json"])
def test_check_names_what_is_closed_and_a_backup_leaves_nothing_out(tmp_path, store, closed):
    new_game(store, "Drip", "Drop")
    path, data = store.folder.root / closed, ("--data", store.folder.root)
    checked = unprivileged(tmp_path, path, "check", *data)
    assert (checked.returncode, checked.stderr) == (1, "")
    assert f"{path}: this account cannot" in checked.stdout
    refused = unprivileged(tmp_path, path, "admin", "backup", "backup.zip", *data)
    assert refused.returncode == 2 and str(path) in refused.stderr and not (tmp_path / "backup.zip").exists()


def test_a_read_only_store_can_be_backed_up(tmp_path, store):
    new_game(store, "Drip", "Drop")
    root = store.folder.root
    result = unprivileged(tmp_path, root, "admin", "backup", "backup.zip", "--data", root, mode="-R a-w")
    assert result.returncode == 0, result.stderr
    assert backup.read_backup(tmp_path / "backup.zip").store == backup.snapshot(store.folder)


@pytest.mark.parametrize("mode", ["0", "-R a-w"])
def test_a_door_without_permission_says_so_and_does_not_blame_the_disk(tmp_path, store, mode):
    new_game(store, "Drip", "Drop")
    root = store.folder.root
    result = unprivileged(
        tmp_path, root, "door", door32(tmp_path, "Spill", ansi=0), "--data", root, mode=mode
    )
    assert "may not use its files" in result.stdout
    assert "give this account access" in result.stderr


@not_on_windows("Windows cannot limit the size of another process's files")
def test_check_notices_a_full_disk(store):
    new_game(store, "Drip", "Drop")
    with room_for_only(1000):
        result = flutdoor("check", "--data", store.folder.root)
    assert (result.returncode, "until there is room" in result.stdout) == (1, True)


async def test_a_stuck_lock_is_told_to_the_caller_and_its_holder_named(world, monkeypatch, caplog, capsys):
    new_game(world.store, "Drip", "Drop")
    caller = await world.call("Drip")
    await caller.press("f1\r", "Your turn")
    with world.store.folder.lock.held(), monkeypatch.context() as patch:
        patch.setattr(lock, "PATIENCE_SECONDS", 0.05)  # only now: a write that is under way may take longer
        await caller.press("a1\r", "another program holds the data")
        assert check.run(Namespace(config=None, data=world.data)) == 1
    holder = f"held by process {os.getpid()}"
    assert holder in caplog.text
    assert holder in capsys.readouterr().out
    await caller.press("a1\r", "Waiting for Drop")


@as_root
def test_root_is_told_to_hand_a_new_folder_over(tmp_path):
    assert f"chown -R ACCOUNT: {tmp_path}" in flutdoor("init", tmp_path).stdout
    assert "only root can use" in flutdoor("check", cwd=tmp_path).stdout
    os.chown(tmp_path / "data", BBS, BBS)
    assert "root can use" not in flutdoor("init", tmp_path).stdout + flutdoor("check", cwd=tmp_path).stdout


@as_root
def test_two_accounts_share_a_store_by_group_and_roots_upkeep_locks_neither_out(tmp_path):
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other accounts
        root, store = Path(name), open_store(name)
        os.chown(root, SERVER, SHARED)
        root.chmod(0o770)
        with acting_as(SERVER, SHARED):
            game = pour(store, new_game(store, "Drip", "Drop"), "a1")
        for task in (["backup", tmp_path / "b.zip"], ["season"], ["restore", tmp_path / "b.zip"]):
            assert flutdoor("admin", *task, "--yes", "--data", root).returncode == 0
        with acting_as(BBS, SHARED):
            store = open_store(name)
            finish(store, game)
            game = new_game(store, "Spill", "Drop")
        with acting_as(SERVER, SHARED):
            finish(store, game)
            assert len(store.indexes.standings().news) == 2 and not problems(store)
        with acting_as(STRANGER), pytest.raises(StoreError, match="Permission denied"):
            store.games.get(1)
        shared = [path for path in root.rglob("*") if not path.match("before-*.zip")]
        assert {(path.stat().st_gid, path.stat().st_mode & 0o067) for path in shared} == {(SHARED, 0o060)}
