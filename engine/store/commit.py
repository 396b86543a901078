"""Changes several files, all or none, whenever the process is killed or the power fails.

Each new file is first *staged*: written and synced under a hidden name beside its place. So a full disk
changes nothing. One file is then simply renamed. For more, a *plan* that lists them is renamed into place,
and from that moment the change stands: whoever takes the lock next and finds a plan carries it out.
"""

import os
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated

import msgspec

from engine.store import journal, system
from engine.store.disk import Disk
from engine.store.errors import Damaged, StoreError
from engine.store.registry import is_private

PLAN = "commit"
_LARGEST_FILE = 2**31

Changes = Mapping[str, bytes | None]  # each file's new content; None removes it
_NameInFolder = Annotated[str, msgspec.Meta(pattern=r"\A([\w-]+/)?\w[^/\\:]*\Z")]
_Plan = dict[_NameInFolder, int | None]  # each staged file's checksum; None removes the file


def commit(disk: Disk, changes: Changes) -> None:
    plan = {name: _checksum(data) for name, data in changes.items()}
    needs_plan = len(changes) > 1
    try:
        for name, data in changes.items():
            _stage(disk, name, data)
        if needs_plan:
            _check_can_be_carried_out(disk, plan)
            _sync_folders(disk, changes)
            _stage(disk, PLAN, msgspec.json.encode(plan))
        for name in changes:
            disk.wait_until_free(name)
    except (OSError, StoreError):
        for name in (*changes, PLAN):
            with suppress(OSError):
                disk.remove(_staged(name))
        raise
    if needs_plan:
        _put_in_place(disk, {PLAN: 0})
    _put_in_place(disk, plan)
    journal.announce(disk, changes)
    if needs_plan:
        _put_in_place(disk, {PLAN: None})


def finish_interrupted(disk: Disk) -> None:
    if os.path.lexists(disk.path(PLAN)):
        plan = _read_plan(disk)
        still_to_do = {name: plan[name] for name in interrupted_changes(disk)}
        _put_in_place(disk, still_to_do)
        _sync_folders(disk, plan)
        journal.announce(disk, plan)
        _put_in_place(disk, {PLAN: None})


def interrupted_changes(disk: Disk) -> Changes:
    """What a killed process has committed but not yet put in place."""
    changes: dict[str, bytes | None] = {}
    for name, checksum in _read_plan(disk).items():
        staged = None if checksum is None else disk.read(_staged(name), _LARGEST_FILE)
        # A staged file that is gone is in place already. One that differs was left by a format 1 program.
        if _checksum(staged) == checksum:
            changes[name] = staged
    return changes


def _read_plan(disk: Disk) -> _Plan:
    try:
        return msgspec.json.decode(disk.read(PLAN, _LARGEST_FILE) or b"{}", type=_Plan)
    except (ValueError, msgspec.DecodeError) as error:
        cause = f"damaged ({error}); remove it, then run flutdoor admin rebuild"
        raise Damaged(disk.path(PLAN), cause) from None


def _stage(disk: Disk, name: str, data: bytes | None) -> None:
    if data is not None:
        disk.write_synced(_staged(name), data, is_private(name))


def _check_can_be_carried_out(disk: Disk, plan: _Plan) -> None:
    """A plan that cannot be finished would stop every later change."""
    for name, checksum in plan.items():
        if os.path.isdir(disk.path(name)):
            raise Damaged(disk.path(name), "a folder is in the place of this file")
        if checksum is None:  # nothing was staged here, so nothing shows yet that we may write
            disk.write_synced(_staged(name), b"")
            disk.remove(_staged(name))


def _put_in_place(disk: Disk, plan: _Plan) -> None:
    for name, checksum in plan.items():
        if checksum is None:
            disk.remove(name)
        else:
            system.replace(disk.path(_staged(name)), disk.path(name))
    _sync_folders(disk, plan)


def _sync_folders(disk: Disk, names: Iterable[str]) -> None:
    for subfolder in {name.rpartition("/")[0] for name in names}:
        with suppress(FileNotFoundError):  # there was nothing to remove
            system.sync_folder(disk.path(subfolder))


def _checksum(data: bytes | None) -> int | None:
    return None if data is None else zlib.crc32(data)


def _staged(name: str) -> str:
    subfolder, slash, file = name.rpartition("/")
    return f"{subfolder}{slash}.{file}.new"
