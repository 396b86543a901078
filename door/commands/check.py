"""`flutdoor check`."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from door.assembly import load_options, open_store
from door.config import Config, find_config, load_config
from engine.errors import BadInput
from engine.service.jobs import SolveJob
from engine.store import upkeep
from engine.store.folder import Damaged, StoreError, TooNew
from engine.store.store import Store
from engine.store.system import is_for_root_only
from engine.text import one_line
from screens.text.words import words_in

_ART_ROWS, _ART_COLUMNS = 21, 80


def run(arguments: Namespace) -> int:
    path = find_config(arguments.config)
    print(one_line(f"Config: {path or 'none found, so the defaults apply'}"))
    try:
        config = load_config(path, arguments.data)
    except BadInput as fault:
        print(one_line(f"Problem: {fault}"))
        return 1
    print(one_line(f"Data:   {config.data}"))
    store, count = open_store(config), 0
    for problems in (_tls(config), _art(config), _access(store), _boards(store, config), _files(store)):
        try:
            for problem in problems:
                count += 1
                print(one_line(f"Problem: {problem}"), flush=True)
        except (StoreError, OSError) as error:
            count += 1
            print(one_line(f"Problem: {error}; give this account access to it"))
    print(f"{count} problem{'s' * (count != 1)} to fix." if count else "All is well.")
    return int(count > 0)


def _tls(config: Config) -> Iterator[str]:
    if config.telnet.tls_port:
        from door.ways.tls import Certificate

        try:
            Certificate(config.telnet)
        except BadInput as fault:
            yield str(fault)


def _art(config: Config) -> Iterator[str]:
    faults: list[BadInput] = []
    options = load_options(config, faults.append)
    yield from map(str, faults)
    for name, rows in options.art.items():
        path = getattr(config.art, name)
        if rows and len(rows[0][0]) > _ART_COLUMNS:
            yield f"{path}: {len(rows[0][0])} columns is too wide for most callers; crop it to {_ART_COLUMNS}"
        elif len(rows) > _ART_ROWS:
            print(one_line(f"Note: {path} has {len(rows)} rows; an 80x24 terminal shows the top {_ART_ROWS}"))


def _access(store: Store) -> Iterator[str]:
    root = store.folder.root
    nearest = next(path for path in (root, *root.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        yield f"{nearest}: not a folder; choose another data folder"
    elif not _writable(nearest):
        yield f"{nearest}: this account cannot write there; chown -R it, or share it by group"
    elif nearest == root:
        if is_for_root_only(root):
            print(one_line(f"Note: only root can use {root}; chown -R it to the account that runs flutdoor"))
        paths = [*root.glob("*"), *root.glob("*/*")]
        if closed := [
            path for path in paths if not _writable(path) and path.parts[len(root.parts)] != "boards"
        ]:
            fix = f"chown -R {root}, or share it by group"
            yield f"{closed[0]}: this account cannot write to it; {fix}"
        # What is inside is closed to others anyway, so an open folder matters only if they may write.
        modes = {
            path: path.stat().st_mode for path in (root, root / "users", root / "games") if path.exists()
        }
        exposed = modes[root] & stat.S_IWOTH or (
            modes[root] & stat.S_IXOTH and any(modes[p] & stat.S_IRWXO for p in modes if p != root)
        )
        if exposed and sys.platform != "win32":
            yield f"{root}: open to every account on this machine; chmod -R o-rwx {root}"


def _writable(path: Path) -> bool:
    return os.access(path, os.R_OK | os.W_OK | (os.X_OK if path.is_dir() else 0)) or not os.path.exists(path)


def _boards(store: Store, config: Config) -> Iterator[str]:
    boards, faults = store.boards.boards()
    yield from map(str, faults)
    paths = {key: path for key, path, _ in store.boards.files([])}
    print(f"Boards: {len(boards)}")
    for board in boards:
        if board.source != "ours":
            verdict = SolveJob(board.puzzle, config.limits.search_seconds).answer()
            if verdict.proof:
                why = words_in("en")(f"proof.{verdict.proof}")
                yield f"{paths[board.key]}: unsolvable. {why} Change or remove it."
            elif not verdict.solvable:
                print(
                    one_line(f"Note: {paths[board.key]}: no solution found in time; try flutdoor solve on it")
                )


def _files(store: Store) -> Iterator[str]:
    for name, error in upkeep.faults(store):
        if isinstance(error, TooNew):
            yield str(error)
        elif not _writable(store.folder.root / name):
            continue  # named already
        elif isinstance(error, Damaged) and name.startswith("index/"):
            yield f"{error}; run flutdoor admin rebuild"
        else:
            yield f"{error}; mend it, or copy it from a backup"
    for user in store.users.unclaimed():
        yield f"no file in names/ leads to {user.person.address}; run flutdoor admin rebuild"
