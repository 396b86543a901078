"""What `flutdoor check` asks of the store. Whatever passes here, the program can run on."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from engine.club.accounts import User
from engine.errors import Refused
from engine.store import commit
from engine.store.errors import StoreError, store_error
from engine.store.registry import CLAIM, DOCUMENT_KINDS, GAME, USER, VISIT, DocumentKind
from engine.store.store import Store

_PROBE = ".probe"
_PROBE_BYTES = 64 * 1024  # more than the end of a game writes on most boards


class BadFile(NamedTuple):
    name: str  # within the data folder
    kind: DocumentKind[Any]
    error: StoreError


def try_writing(store: Store) -> None:
    """Raises `StoreError` if the lock is stuck or the disk is full. It upgrades nothing."""
    folder = store.folder
    try:
        with folder.lock.held():
            commit.finish_interrupted(folder.disk)
            try:
                folder.disk.write_synced(_PROBE, bytes(_PROBE_BYTES))
            finally:
                folder.disk.remove(_PROBE)
    except OSError as error:
        raise store_error(error, folder.root) from None


def bad_files(store: Store) -> Iterator[BadFile]:
    for kind in DOCUMENT_KINDS:
        if kind is VISIT:  # written without care, and passed over if unreadable
            continue
        for key in store.folder.keys(kind):
            try:
                _read_as_the_program_does(store, kind, key)
            except StoreError as error:
                yield BadFile(kind.file(key), kind, error)
            except Refused:  # removed since it was listed
                continue


def unclaimed(store: Store) -> Iterator[User]:
    """Accounts that cannot be found by all that should lead to them, as after a lost `names` folder."""
    is_upgraded = store.folder.is_current()
    for user in store.users.all():
        with suppress(StoreError):  # `bad_files` names the claim
            if not store.users.claims.lead_to(user, by_every_fact=is_upgraded):
                yield user


def _read_as_the_program_does(store: Store, kind: DocumentKind[Any], key: str) -> None:
    if kind is GAME:
        store.games.get(int(key))
    elif kind is USER:
        store.users.get(key)
    elif kind is CLAIM:
        for id in store.users.claims.holders(key):
            if not store.folder.exists(USER, id):
                raise StoreError(
                    store.folder.path(USER, id), f"missing, though {CLAIM.file(key)} leads to it"
                )
    else:
        store.folder.read(kind, key)
