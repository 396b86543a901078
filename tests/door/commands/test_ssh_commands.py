"""SSH as the sysop meets it."""

import os
import stat
import subprocess
import sys
import tempfile
import zipfile

import pytest

from door.ways.ssh.host_keys import stored_host_keys
from engine.store import backup
from engine.store.errors import Forbidden
from engine.store.host_keys import host_key
from tests.door.commands.test_access import BBS, SERVER, SHARED, acting_as, as_root
from tests.support.processes import flutdoor, refusal, serving
from tests.support.ssh import OpenSsh, described, new_key
from tests.support.systems import press_ctrl_c
from tests.support.world import START, account, free_port, open_store


async def test_serve_makes_host_keys_that_check_lists_and_a_private_backup_holds(tmp_path, store):
    port, data = free_port(), store.folder.root
    with serving(data, "--ssh-port", port, stderr=subprocess.PIPE) as server:
        assert any(f"ssh -p {port} 127.0.0.1".encode() in line for line in server.stdout)
        _, output, _ = await OpenSsh(tmp_path, store, port).run()
        assert "Name:" in output
        server.terminate()
        assert b"arning" not in server.stderr.read()

    keys = list(stored_host_keys(store))
    assert [key.get_algorithm() for key in keys] == ["ssh-ed25519", "ssh-rsa"]
    (tmp_path / "config.toml").write_text(f"[ssh]\nport = {port}")
    checked = flutdoor("check", "--data", data, cwd=tmp_path)
    assert checked.returncode == 0 and all(key.get_fingerprint() in checked.stdout for key in keys)

    copy = tmp_path / "copy.zip"
    flutdoor("admin", "backup", copy, "--data", data)
    with zipfile.ZipFile(copy) as archive:
        assert {"ssh/ed25519.key", "ssh/rsa.key"} < set(archive.namelist())
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


def test_a_damaged_host_key_is_named_and_never_replaced(tmp_path, store):
    host_key(store.folder, "ed25519", lambda: b"junk")
    said = refusal("serve", "--port", 0, "--ssh-port", free_port(), "--data", store.folder.root, cwd=tmp_path)
    assert "ssh/ed25519.key: not an unencrypted private ed25519 key" in said
    assert (store.folder.root / "ssh/ed25519.key").read_bytes() == b"junk"


def test_with_the_port_off_the_library_is_not_loaded(tmp_path):
    report = "import atexit, sys; atexit.register(lambda: print('asyncssh' in sys.modules))"
    command = [sys.executable, "-c", f"{report}; from door.cli import main; main()"]
    with serving(tmp_path / "data", command=command) as server:
        press_ctrl_c(server)
        assert server.stdout.read().split()[-1] == b"False"


def test_a_password_reset_removes_the_keys(store):
    key = described(new_key())
    store.ssh_keys.remember(account(store, "Drip").id, key, START)
    result = flutdoor("admin", "password", "Drip", "--yes", "--data", store.folder.root, stdin="fresh\n")
    assert "SSH keys of Drip@net are removed" in result.stdout
    assert store.ssh_keys.owner(key) is None and store.users.find("Drip").ssh_keys == ()


@as_root
def test_another_account_of_the_group_cannot_read_the_host_keys_and_is_told_why():
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to others
        os.chown(name, SERVER, SHARED)
        os.chmod(name, 0o770)
        store = open_store(name)
        with acting_as(SERVER, SHARED):
            host_key(store.folder, "rsa", lambda: b"ours")
        with acting_as(BBS, SHARED):
            account(store, "Drip")
            with pytest.raises(Forbidden, match="an SSH host key is private"):
                backup.snapshot(store.folder)
