"""What a board has besides its store: config, art, own boards and link. `backup --all` takes these along.

They go back beside the config of the new place, and its paths are set to match.
"""

import json
import os
import re
import tomllib
from pathlib import Path

from door.config import FILE_NAME, Config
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

_Key = tuple[str, str]  # a section, which is "" at the top, and a key in it


def gather(config: Config, config_file: Path | None) -> Files:
    if not config_file:
        raise BadInput("--all needs the board's config; name it with --config")
    files = {FILE_NAME: read_input(config_file, _LARGEST_SETTINGS)}
    for key, name in _ART_FILES.items():
        if path := getattr(config.art, key):
            files[name] = read_input(Path(path), config.limits.art_file_kb * 1024)
    folder = _boards_folder(config)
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
    targets = {config_file: _with_paths(decode(files.get(FILE_NAME, b"")), paths).encode()}
    for name, content in files.items():
        if name in _ART_FILES.values():
            targets[home / name] = content
        elif _BOARD.fullmatch(name):
            targets[_boards_folder(config) / name.removeprefix("boards/")] = content
        elif name not in (FILE_NAME, MEMBERSHIP.file()):
            raise BadInput(f"the backup holds {name!a}, which is no part of a board's set-up")
    return targets


def put_back(targets: dict[Path, bytes], files: Files, config: Config) -> list[Path]:
    """Returns the files that were in the way, under their new names."""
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
    if MEMBERSHIP.file() in files:
        Disk(Path(config.data)).write_synced(MEMBERSHIP.file(), files[MEMBERSHIP.file()], private=True)
    return set_aside


def _boards_folder(config: Config) -> Path:
    return Path(config.boards) if config.boards else Path(config.data, "boards")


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


def _with_paths(text: str, paths: dict[_Key, str]) -> str:
    """Keeps the comments, and every other setting."""
    lines = []
    section = ""
    to_add = {key: path for (its_section, key), path in paths.items() if not its_section}
    for line in text.replace("\xa0", " ").splitlines():
        if heading := re.match(r"\s*\[+\s*([\w.]+)\s*\]", line):
            section = heading[1]
        written = re.match(r"\s*([\w.]+)\s*=", line)
        if written:
            own_section, _, key = f"{section}.{written[1]}".lstrip(".").rpartition(".")
            if (own_section, key) in paths:
                line = f"{written[1]} = {json.dumps(paths[own_section, key])}"
                to_add.pop(written[1], None)
        lines.append(line)
    added = [f"{key} = {json.dumps(path)}" for key, path in to_add.items()]
    changed = "\n".join([*added, *lines, ""])
    _check_paths(changed, paths)
    return changed


def _check_paths(text: str, paths: dict[_Key, str]) -> None:
    fix = "restore without --all, and take the files in its setup folder out by hand"
    try:
        settings = tomllib.loads(text)
    except ValueError:
        raise BadInput(f"the backup's config cannot be read; {fix}") from None
    for (section, key), path in paths.items():
        table = settings.get(section) if section else settings
        if not isinstance(table, dict) or table.get(key) != path:
            raise BadInput(f"the backup's config sets {key} in a way that cannot be rewritten; {fix}")
