"""Edits one value in one stored file, and calls the board. No edit may crash a call or the referee.

    python -m tests.edited_stores      # every edit; the test suite tries a sample

An edit that `check` passes must not even be refused as damage.
"""

import asyncio
import json
import logging
import shutil
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from engine import passwords
from engine.club.notices import Notice
from engine.flut.game import Seat
from engine.store import health
from tests.support.caller import PASSWORD
from tests.support.world import START, World, account, finish, new_game, pour, problems, resigned, solve

_NUMBERS = (-1, 0, 3, 10**7, 10**30)
_TEXTS = ("", "zz9", "\x1b[2J\n", "x" * 300)
_TIMES = ("0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "2999-12-31T23:59:59Z", "9999-12-31T23:59:59Z")
_LEGS = ("n", "rm", "a", "w", "o", "c", "sn", "ds", *(f"fvg{id}\rs" for id in range(1, 6)))  # from the menu


class Edit(NamedTuple):
    file: str
    place: tuple  # keys and indexes, from the top of the file
    value: object


def furnish(folder):
    """Something in every kind of file. Drip, who calls, has a part in all of it."""
    world = World(folder)
    store, drip = world.store, account(world.store, "Drip")
    finish(store, new_game(store, "Drip", "Drop"))
    store.indexes.start_season(START + timedelta(seconds=1))
    world.now += timedelta(minutes=1)
    finish(store, new_game(store, "Drip", "Drop", "easy"), now=world.now)
    pour(store, new_game(store, "Drip", "Drop", pace="daily"), "a1")
    new_game(store, "Drop", Seat(drip.person, invited=True), None)
    store.games.void(resigned(store, new_game(store, "Drip", "Drop"), "Drop").id)
    store.walls.post("main", account(store, "Drop").id, "Hello", START)
    store.users.rename(account(store, "Drop").id, "Trickle")
    for board in (store.boards.get("standard"), store.boards.daily(START.date())):
        solve(store, drip, board)
    store.inboxes.send(drip.id, Notice("game_reopened", 3))
    return world.data


def edits_of(root):
    for path in sorted(root.rglob("*.json")):
        file = str(path.relative_to(root))
        for place, old in _values(json.loads(path.read_bytes())):
            for value in _replacements(old):
                yield Edit(file, place, value)


async def try_edit(original, edit, folder):
    shutil.rmtree(folder, ignore_errors=True)
    _apply(edit, shutil.copytree(original, folder / "data"))
    world, log = World(folder), _Log()
    passes_check = not problems(world.store) and not list(health.unclaimed(world.store))
    logging.getLogger().addHandler(log)
    try:
        await world.start()
        world.service.referee.start_rounds()
        await _walk(world, await world.connect())
    finally:
        await world.close()
        logging.getLogger().removeHandler(log)
    assert not log.crashes, (edit, log.crashes[0])
    assert not (passes_check and log.errors), (edit, log.errors[0])
    return passes_check


class _Log(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors, self.crashes = [], []

    def emit(self, record):
        (self.crashes if record.exc_info else self.errors).append(self.format(record))


async def _walk(world, caller):
    await caller.see("Name:")
    caller.type(f"Drip\r{PASSWORD}\r")
    await caller.see_one_of("Main menu", "damaged", "is new", "closed this account", "no password", "Wrong")
    for keys in _LEGS if caller.shows("Main menu") else ():
        caller.type(keys)
        await caller.quiet(0.03)
        for send_to_menu in world.service.on_restore:  # an edit may have led the keys astray
            send_to_menu()
        await caller.see("Main menu", "restored")


def _values(value, place=()):
    """Of a long list, only the first and the last."""
    if place:
        yield place, value
    if isinstance(value, dict):
        keys = list(value)
    elif isinstance(value, list):
        keys = range(len(value)) if len(value) <= 4 else (0, len(value) - 1)
    else:
        keys = ()
    for key in keys:
        yield from _values(value[key], (*place, key))


def _replacements(old):
    if isinstance(old, bool):
        return [not old]
    if isinstance(old, int | float):
        return [number for number in _NUMBERS if number != old]
    if isinstance(old, list):
        return [[], old[1:], old * 2, None]
    if isinstance(old, dict):
        return [{}, None]
    if old is None:
        return [3, "zz9", _TIMES[2]]
    if old.startswith("scrypt$"):
        return [old.replace("$16$", cost) for cost in ("$0$", "$17$", "$536870912$")]
    if old.startswith("2026-"):
        return [None, *(time[: len(old)] for time in _TIMES)]
    return _TEXTS


def _apply(edit, root):
    document = container = json.loads((root / edit.file).read_bytes())
    *path, key = edit.place
    for step in path:
        container = container[step]
    container[key] = edit.value
    (root / edit.file).write_text(json.dumps(document))


async def _try_all(scratch):
    original, failures, passing = furnish(scratch / "original"), 0, 0
    edits = list(edits_of(original))
    for edit in edits:
        try:
            passing += await try_edit(original, edit, scratch / "edited")
        except AssertionError as failure:
            failures += 1
            print(failure, flush=True)
    print(f"{len(edits)} edits, of which check passed {passing}; {failures} failed.")
    return failures


if __name__ == "__main__":
    passwords._COST = (16, 1, 1)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(1 if asyncio.run(_try_all(Path(scratch))) else 0)
