"""Changes to the store as a whole: upgrading it and restoring it. Each is one transaction."""

import os
from contextlib import suppress
from datetime import datetime
from typing import Any

from engine.club.events import StandingsChanged, StoreTakenOver
from engine.store import backup, kept_days
from engine.store.bookkeeping import Marker
from engine.store.errors import StoreError
from engine.store.events import Events
from engine.store.folder import Folder, Transaction
from engine.store.indexes import Indexes
from engine.store.registry import (
    BACKED_UP,
    CLOCK,
    DOCUMENT_KINDS,
    GAME,
    HOST_KEY,
    MARKER,
    SAFETY_COPY,
    USER,
    DocumentKind,
)
from engine.store.users import Users


def upgrade(folder: Folder, users: Users, indexes: Indexes, events: Events) -> None:
    """Any file can be read in its old format. All are rewritten so that an older program lets them be."""
    with folder.transaction() as transaction:
        if _rewrite_outdated(folder, transaction):
            as_it_was = backup.stored_files(folder, skip_unreadable=True)  # those are left as they are
            _keep_safety_copy(folder, transaction, f"format-{MARKER.version}", as_it_was)
        _complete(users, indexes, events)


def restore(
    folder: Folder, users: Users, indexes: Indexes, events: Events, files: backup.Files, now: datetime
) -> str | None:
    """Returns the path of a copy of what was replaced, if there was anything."""
    with folder.transaction() as transaction:
        present = backup.stored_files(folder)
        copy_key = f"restore-{now:%Y%m%d-%H%M%S-%f}"
        has_callers = bool(folder.keys(USER) or folder.keys(GAME))
        if has_callers:
            _keep_safety_copy(folder, transaction, copy_key, present)
        # First in place, so that calls are sent to the menu before they see much of the rest.
        transaction.write(MARKER, Marker(era=os.urandom(8).hex()))
        for name, data in files.items():
            if present.get(name) != data:
                transaction.changes[name] = data
        for name in present.keys() - files.keys():
            if HOST_KEY.key_in(name) is None:  # new host keys would alarm every SSH client
                transaction.changes[name] = None
        transaction.remove(CLOCK)  # nobody could play since the backup, so time limits start afresh
        _rewrite_outdated(folder, transaction)
        _complete(users, indexes, events)
    folder.accept_restore()
    return folder.path(SAFETY_COPY, copy_key) if has_callers else None


def _rewrite_outdated(folder: Folder, transaction: Transaction) -> bool:
    """True if any file was. One that cannot be read is left as it is, for `check` to name."""
    kept_days.note_before_upgrade(folder, transaction)
    kinds: list[DocumentKind[Any]] = [kind for kind in DOCUMENT_KINDS if kind in BACKED_UP]
    any_rewritten = False
    for kind in kinds:
        for key in folder.keys(kind):
            with suppress(StoreError):
                if folder.is_outdated(kind, key):
                    transaction.write(kind, folder.read(kind, key), key)
                    any_rewritten = True
    return any_rewritten


def _complete(users: Users, indexes: Indexes, events: Events) -> None:
    """Makes the files that follow from others, where an older format or a new store lacks them."""
    users.rebuild_claims()
    with suppress(StoreError):  # as with a damaged list of seasons, which must not stop all writing
        indexes.list_solo_games()
        indexes.ledger()
        indexes.add_what_format_1_lacked()
    events.emit(StandingsChanged())  # for the bulletins, in which format 1 let hosts' codes through
    if users.ids():
        events.emit(StoreTakenOver())


def _keep_safety_copy(folder: Folder, transaction: Transaction, key: str, files: backup.Files) -> None:
    if not folder.exists(SAFETY_COPY, key):
        transaction.changes[SAFETY_COPY.file(key)] = backup.zipped(files)  # it may pass the limit on a file
