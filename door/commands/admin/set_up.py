"""What a board has besides its store: config, art, own boards and link. `backup --all` takes these along.

They go back beside the config of the new place, and its paths are set to match.
"""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from door.assembly import boards_folder
from door.config import FILE_NAME, Config
from door.config_editing import Key, with_paths
from engine.errors import BadInput
from engine.samotnik.samfile import MAX_BYTES
from engine.store.backup import Files
from engine.store.disk import Disk
from engine.store.registry import MEMBERSHIP
from engine.store.system import read_input
from engine.text import decode

_ART_FILES = {"title": "art/title.ans", "goodbye": "art/goodbye.ans", "flut_help": "art/flut.help"}
_BOARD = re.compile(r"boards/[^./\\:\0][^/\\:\0]*\.sam", re.IGNORECASE)
_LARGEST_SETTINGS = 262_144
_SET_ASIDE = ".before-restore"


def gather(config: Config, config_file: Path | None) -> Files:
    if not config_file:
        raise BadInput("--all needs the board's config; name it with --config")
    files = {FILE_NAME: read_input(config_file, _LARGEST_SETTINGS)}
    for key, name in _ART_FILES.items():
        if path := getattr(config.art, key):
            files[name] = read_input(Path(path), config.limits.art_file_kb * 1024)
    folder = boards_folder(config)
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if _BOARD.fullmatch(f"boards/{path.name}"):
            files[f"boards/{path.name}"] = read_input(path, MAX_BYTES)
    membership = Path(config.data, MEMBERSHIP.file())
    if membership.exists():
        files[MEMBERSHIP.file()] = read_input(membership, _LARGEST_SETTINGS)
    return files


def placed(files: Files, config: Config, config_file: Path | None) -> dict[Path, bytes]:
    """Where each file goes here, with what content. Raises before anything is changed."""
    if not files:
        raise BadInput("that backup holds only a store; leave out --all")
    if not config_file:
        raise BadInput("--all needs a config to replace; run flutdoor init FOLDER, and name its --config")
    home = config_file.parent
    paths = {("", "data"): _seen_from(home, config.data), ("", "boards"): _seen_from(home, config.boards)}
    for key, name in _ART_FILES.items():
        if name in files:
            paths["art", key] = name
    targets = {config_file: _config_with(paths, files.get(FILE_NAME, b""))}
    for name, content in files.items():
        if name in _ART_FILES.values():
            targets[home / name] = content
        elif _BOARD.fullmatch(name):
            targets[boards_folder(config) / name.removeprefix("boards/")] = content
        elif name not in (FILE_NAME, MEMBERSHIP.file()):
            raise BadInput(f"the backup holds {name!a}, which is no part of a board's set-up")
    return targets


def put_back(targets: dict[Path, bytes], files: Files, config: Config, config_file: Path) -> list[Path]:
    """Returns the files that were in the way, under their new names."""
    owner = config_file.stat()
    set_aside = []
    for path, content in targets.items():
        if path.exists():
            if path.read_bytes() == content:
                continue
            set_aside.append(path.rename(_free_name(path)))
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = 0o660 if path.suffix == ".toml" else 0o666  # a config may hold secrets
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as target:
            target.write(content)
            _hand_over(target.fileno(), owner)
    if MEMBERSHIP.file() in files:
        Disk(Path(config.data)).write_synced(MEMBERSHIP.file(), files[MEMBERSHIP.file()], private=True)
    return set_aside


def _config_with(paths: dict[Key, str], content: bytes) -> bytes:
    try:
        return with_paths(decode(content), paths).encode()
    except BadInput as fault:
        fix = "restore without --all, and take the files in its setup folder out by hand"
        raise BadInput(f"the backup's config: {fault}; {fix}") from None


def _hand_over(descriptor: int, owner: os.stat_result) -> None:
    """Or after root's restore, the account that runs the board could not read its config."""
    if sys.platform != "win32":
        with suppress(PermissionError):  # only root may give a file away
            os.fchown(descriptor, owner.st_uid, owner.st_gid)


def _seen_from(home: Path, path: str) -> str:
    """Relative if it lies within, so that the folder can move again."""
    if path and Path(path).is_relative_to(home):
        return Path(path).relative_to(home).as_posix()
    return path


def _free_name(path: Path) -> Path:
    name = path.with_name(path.name + _SET_ASIDE)
    number = 1
    while name.exists():
        number += 1
        name = path.with_name(f"{path.name}{_SET_ASIDE}-{number}")
    return name
