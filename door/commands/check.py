"""`flutdoor check`. Each part yields its problems, with their fixes, and prints what is only worth a note."""

import os
import stat
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from door.assembly import load_options, open_store
from door.config import Config, find_config, load_config
from door.ways.link.membership import is_member, read_membership
from engine.errors import BadInput
from engine.service.jobs import SolveJob
from engine.store import health
from engine.store.boards import USUAL_FOLDER
from engine.store.errors import Busy, Damaged, Forbidden, StoreError, TooNew
from engine.store.registry import CLAIM, HUB_KEY, Worth, is_private
from engine.store.store import Store
from engine.store.system import is_for_root_only
from engine.text import one_line
from screens.terminal.ansifile import TALLEST
from screens.text.words import words_in

_ART_ROWS, _ART_COLUMNS = 21, 80
_REBUILD = "run flutdoor admin rebuild"


def run(arguments: Namespace) -> int:
    path = find_config(arguments.config)
    _say(f"Config: {path or 'none found, so the defaults apply'}")
    try:
        config = load_config(path, arguments.data)
    except BadInput as fault:
        _say(f"Problem: {fault}")
        return 1
    _say(f"Data:   {config.data}")
    store = open_store(config)
    parts = (
        _tls(config),
        _ssh(config, store),
        _as_hub(config, store),
        _as_member(config),
        _art(config),
        _access(store),
        _writing(store),
        _boards(store),
        _files(store),
    )
    count = sum(_report(part) for part in parts)
    if count == 0:
        _say("All is well.")
        return 0
    _say("1 problem to fix." if count == 1 else f"{count} problems to fix.")
    return 1


def _report(problems: Iterator[str]) -> int:
    count = 0
    try:
        for problem in problems:
            _say(f"Problem: {problem}")
            count += 1
    except StoreError as error:
        _say(f"Problem: {error}")
        count += 1
    except OSError as error:
        _say(f"Problem: {error}; give this account access to it")
        count += 1
    return count


def _say(line: str) -> None:
    print(one_line(line), flush=True)


def _tls(config: Config) -> Iterator[str]:
    if config.telnet.tls_port or (config.web.port and config.telnet.has_certificate):
        from door.ways.tls import Certificate

        try:
            Certificate(config.telnet)
        except BadInput as fault:
            yield str(fault)


def _ssh(config: Config, store: Store) -> Iterator[str]:
    if config.ssh.port:
        from door.ways.ssh.host_keys import stored_host_keys

        try:
            for key in stored_host_keys(store):
                _say(f"SSH:    {key.get_algorithm()} {key.get_fingerprint()}")
        except Forbidden:
            _say("Note: the SSH host keys are private to the account that runs the server")
        except Damaged as error:
            yield str(error)


def _as_hub(config: Config, store: Store) -> Iterator[str]:
    links = store.links.all().current
    if not links:
        return
    from door.ways.link.certificate import HubCertificate
    from door.ways.link.ports import read_listening

    linked = sum(link.is_linked for link in links)
    _say(f"Link:   a hub; boards linked: {linked}, invited: {sum(link.is_invited for link in links)}")
    for tag in sorted({link.tag for link in links} & {host.tag.lower() for host in config.rlogin.hosts}):
        yield f"{tag} is both a linked board and in rlogin.hosts, so two speak for its callers; drop one"
    if not store.presence.has_server():
        _say("Note: no server is running, so the linked boards' callers get their own boards' games")
    elif listening := read_listening(store):
        yield from filter(None, listening.faults.values())
    if not store.folder.exists(HUB_KEY):
        yield f"{store.folder.path(HUB_KEY)}: missing; copy it from a backup, or invite every board again"
        return
    try:
        HubCertificate(store)
    except Forbidden:
        _say("Note: the hub's certificate is private to the account that runs the server")
    except BadInput as fault:
        yield str(fault)


def _as_member(config: Config) -> Iterator[str]:
    if not is_member(config.data):
        return
    from door.ways.link.cache import Cache
    from door.ways.link.hub_connection import ask_hub, hello_from
    from door.ways.link.protocol import Ask
    from door.ways.link.relay import ANSWER_SECONDS

    cache = Cache(config.data)
    began_at = time.monotonic()
    try:
        member = read_membership(config.data)
        hello = hello_from(member, Ask(), config.own_language, cache.stamp())
        welcome, report = ask_hub(member, hello, ANSWER_SECONDS)
    except BadInput as fault:
        yield str(fault)
        return
    answer = f"flutdoor {welcome.version[:20]}, answered in {(time.monotonic() - began_at) * 1000:.0f} ms"
    _say(f"Link:   {member.tag} at the hub {member.address} ({answer})")
    cache.keep(report)


def _art(config: Config) -> Iterator[str]:
    faults: list[BadInput] = []
    options = load_options(config, faults.append)
    yield from map(str, faults)
    for name, picture in options.art.items():
        path = getattr(config.art, name)
        columns = picture.width
        if columns > _ART_COLUMNS:
            yield f"{path}: {columns} columns is too wide for most callers; crop it to {_ART_COLUMNS}"
        elif len(picture) >= TALLEST:
            _say(f"Note: only the first {TALLEST} rows of {path} are shown")
        elif len(picture) > _ART_ROWS:
            _say(f"Note: {path} has {len(picture)} rows, so it scrolls; at 80x24 the last {_ART_ROWS} stay")


def _access(store: Store) -> Iterator[str]:
    root = store.folder.root
    nearest = next(path for path in (root, *root.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        yield f"{nearest}: not a folder; choose another data folder"
    elif not _is_writable(nearest):
        yield f"{nearest}: this account cannot write there; chown -R it, or share it by group"
    elif nearest == root:
        yield from _access_within(root)


def _access_within(root: Path) -> Iterator[str]:
    if is_for_root_only(root):
        _say(f"Note: only root can use {root}; chown -R it to the account that runs flutdoor")
    for path in (*root.glob("*"), *root.glob("*/*")):
        is_the_sysops = path.is_relative_to(root / USUAL_FOLDER)  # those are only read
        is_shared = not is_the_sysops and not is_private(path.relative_to(root).as_posix())
        if is_shared and not _is_writable(path):
            yield f"{path}: this account cannot write to it; chown -R {root}, or share it by group"
            break
    if sys.platform != "win32" and _is_open_to_all(root):
        yield f"{root}: open to every account on this machine; chmod -R o-rwx {root}"


def _is_writable(path: Path) -> bool:
    needed = os.R_OK | os.W_OK
    if path.is_dir():
        needed |= os.X_OK
    return os.access(path, needed) or not os.path.exists(path)


def _is_open_to_all(root: Path) -> bool:
    """What we make inside is closed to others, so it does no harm if they can only enter the top folder."""
    mode = root.stat().st_mode
    if mode & stat.S_IWOTH:
        return True
    inner = [folder for folder in (root / "users", root / "games") if folder.exists()]
    return bool(mode & stat.S_IXOTH) and any(folder.stat().st_mode & stat.S_IRWXO for folder in inner)


def _writing(store: Store) -> Iterator[str]:
    if not store.folder.root.is_dir() or not _is_writable(store.folder.root):  # `_access` has said so
        return
    try:
        health.try_writing(store)
    except Forbidden:  # likewise
        return
    except (Busy, Damaged) as error:
        yield str(error)
    except StoreError as error:
        yield f"{error}; nothing can be saved until there is room on that disk"


def _boards(store: Store) -> Iterator[str]:
    boards, faults = store.boards.boards()
    yield from map(str, faults)
    files, _ = store.boards.files()
    paths = {file.key: file.path for file in files}
    _say(f"Boards: {len(boards)}")
    for board in boards:
        if board.source == "ours":
            continue
        verdict = SolveJob(board.puzzle, store.limits.search_seconds).answer()
        if verdict.proof:
            why = words_in("en")(f"proof.{verdict.proof}")
            yield f"{paths[board.key]}: unsolvable. {why} Change or remove it."
        elif not verdict.solvable:
            _say(f"Note: {paths[board.key]}: no solution found in time; try flutdoor solve on it")


def _files(store: Store) -> Iterator[str]:
    for name, kind, error in health.bad_files(store):
        if isinstance(error, TooNew):
            yield str(error)
        elif not _is_writable(store.folder.root / name):
            continue  # `_access` has said so
        elif isinstance(error, Damaged) and (kind.worth is Worth.DERIVED or kind is CLAIM):
            yield f"{error}; {_REBUILD}"
        elif kind.worth is Worth.PASSING:
            yield f"{error}; remove it"
        else:
            yield f"{error}; mend it, or copy it from a backup"
    for user in health.unclaimed(store):
        yield f"no file in names/ leads to {user.person.address}; {_REBUILD}"
