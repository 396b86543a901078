"""The private keys by which SSH clients and member boards know this board. Each is only a file of bytes."""

from collections.abc import Callable

from engine.store import system
from engine.store.folder import Folder
from engine.store.registry import HOST_KEY, FileKind


def host_key(folder: Folder, name: str, make: Callable[[], bytes]) -> bytes:
    return private_key(folder, HOST_KEY, make, name)


def private_key(folder: Folder, kind: FileKind, make: Callable[[], bytes], name: str = "") -> bytes:
    """Made on first use. Of two processes that start at once, both get the key of the one that was first."""
    stored = folder.read_bytes(kind, name)
    if stored is not None:
        system.make_private(folder.path(kind, name))  # `chmod -R`, to share the folder, has opened it
        return stored
    made = make()  # slow, so not under the lock
    with folder.transaction() as transaction:
        stored = folder.read_bytes(kind, name)
        if stored is not None:
            return stored
        transaction.write_bytes(kind, made, name)
    return made
