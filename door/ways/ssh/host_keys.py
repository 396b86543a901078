"""The keys by which SSH clients know this board: ed25519, and RSA for clients that lack it."""

from collections.abc import Iterator
from functools import partial

import asyncssh

from engine.store.errors import Damaged
from engine.store.host_keys import host_key
from engine.store.registry import HOST_KEY
from engine.store.store import Store

RSA_BITS = 3072
_NAMES = ("ed25519", "rsa")


def host_keys(store: Store) -> list[asyncssh.SSHKey]:
    """Makes those that are missing."""
    return [_parse(store, name, host_key(store.folder, name, partial(_make, name))) for name in _NAMES]


def stored_host_keys(store: Store) -> Iterator[asyncssh.SSHKey]:
    for name in _NAMES:
        data = store.folder.read_bytes(HOST_KEY, name)
        if data is not None:
            yield _parse(store, name, data)


def _make(name: str) -> bytes:
    if name == "rsa":
        key = asyncssh.generate_private_key("ssh-rsa", key_size=RSA_BITS)
    else:
        key = asyncssh.generate_private_key("ssh-ed25519")
    return key.export_private_key()


def _parse(store: Store, name: str, data: bytes) -> asyncssh.SSHKey:
    fix = "put it back from a backup, or remove it to get a new one, which callers' clients will warn of"
    damaged = Damaged(store.folder.path(HOST_KEY, name), f"not an unencrypted private {name} key; {fix}")
    try:
        key = asyncssh.import_private_key(data)
    except ValueError:
        raise damaged from None
    if key.get_algorithm() != f"ssh-{name}":
        raise damaged
    return key
