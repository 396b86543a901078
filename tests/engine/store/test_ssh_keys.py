import shutil
import stat

import pytest

from engine.club.accounts import SshKey
from engine.errors import Refused
from engine.store import backup, health
from engine.store.errors import store_error
from engine.store.host_keys import host_key
from engine.store.ssh_keys import MOST_KEYS
from tests.support.systems import needs_modes
from tests.support.world import START, account, open_store, problems


def key(number):
    return SshKey("ED25519", f"SHA256:{number:043}")


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_key_stands_for_one_account_and_an_account_has_only_so_many(store):
    drip, drop = account(store, "Drip"), account(store, "Drop")
    for number in [0, *range(MOST_KEYS)]:
        store.ssh_keys.remember(drip.id, key(number), START)
    with pytest.raises(Refused, match="too_many_keys"):
        store.ssh_keys.remember(drip.id, key(99), START)
    with pytest.raises(Refused, match="key_taken"):
        store.ssh_keys.remember(drop.id, key(0), START)
    store.ssh_keys.forget(drop.id, key(0))
    assert store.ssh_keys.owner(key(0)).id == drip.id
    store.ssh_keys.forget(drip.id, key(0))
    assert store.ssh_keys.owner(key(0)) is None
    store.ssh_keys.remember(drop.id, key(0), START)
    assert store.ssh_keys.owner(key(0)).id == drop.id


def test_keys_survive_a_rebuild_and_go_with_their_account(store):
    drip = account(store, "Drip")
    store.ssh_keys.remember(drip.id, key(1), START)
    shutil.rmtree(store.folder.root / "names")
    store.rebuild()
    assert store.ssh_keys.owner(key(1)).id == drip.id and not list(health.unclaimed(store))
    store.delete_account(drip.id, START)
    assert not list((store.folder.root / "names").iterdir()) and not problems(store)


def test_of_two_that_make_a_host_key_at_once_both_get_the_first(store):
    def slower():
        assert host_key(open_store(store.folder.root).folder, "rsa", lambda: b"first") == b"first"
        return b"second"

    assert host_key(store.folder, "rsa", slower) == b"first"


@needs_modes
def test_host_keys_and_copies_of_them_stay_private_in_a_shared_folder(tmp_path):
    root = tmp_path / "shared"
    root.mkdir()
    root.chmod(0o770)
    store = open_store(root)
    account(store, "Drip")
    file = root / "ssh/rsa.key"
    host_key(store.folder, "rsa", lambda: b"ours")
    assert mode_of(file) == 0o600

    file.chmod(0o660)
    assert host_key(store.folder, "rsa", lambda: b"new") == b"ours" and mode_of(file) == 0o600

    saved = backup.snapshot(store.folder)
    file.write_bytes(b"other")
    store.restore(saved)
    [safety_copy] = root.glob("before-*.zip")
    assert file.read_bytes() == b"ours" and mode_of(file) == mode_of(safety_copy) == 0o600


@pytest.mark.parametrize("name", ["ssh/rsa.key", "link/hub.pem"])
def test_a_key_that_cannot_be_read_is_not_blamed_on_the_folder(name):
    error = store_error(PermissionError(13, "Permission denied"), name)
    assert str(error).endswith("is private; run this as its owner, or as root")


def test_a_backup_from_before_ssh_leaves_the_host_keys_in_place(store):
    account(store, "Drip")
    saved = backup.snapshot(store.folder)
    host_key(store.folder, "rsa", lambda: b"ours")
    store.restore(saved)
    assert host_key(store.folder, "rsa", lambda: b"new") == b"ours"
