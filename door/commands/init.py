"""`flutdoor init`: sets up a folder, and says how to run from it. It overwrites none of the sysop's files."""

import json
import os
import shlex
import sys
import tomllib
from argparse import Namespace
from pathlib import Path

import door
from door.assembly import bulletin_artist, open_store
from door.bbs.recipes import recipe
from door.config import FILE_NAME, Config, load_config
from engine.errors import BadInput
from engine.store.system import is_for_root_only

_BOARDS = "boards"
_FOLDERS_BESIDE_CONFIG = {"data": "data", "boards": _BOARDS}


def run(arguments: Namespace) -> int:
    folder = Path(os.path.abspath(arguments.folder))
    command = _own_command()
    for_bbs = recipe(arguments.bbs, command, folder) if arguments.bbs else None
    files = {FILE_NAME: _with_settings(_documented_config(), _FOLDERS_BESIDE_CONFIG)}
    if for_bbs:
        files |= for_bbs.files
    config = _set_up(folder, files)

    print(f"Data  {config.data}")
    print(f"Your own .sam boards go in {config.boards or folder / _BOARDS}\n")
    if for_bbs:
        print(for_bbs.text)
    config_flag = ["--config", str(folder / FILE_NAME)]
    _suggest("Test the set-up", [*command, "check", *config_flag])
    _suggest("Run the telnet server", [*command, "serve", *config_flag])
    if not for_bbs:
        _suggest("Run as a door", [*command, "door", "DROPFILE", *config_flag])
    if is_for_root_only(Path(config.data)):
        advice = "\nSo far only root can use this folder. First give it to the account that will run flutdoor"
        _suggest(advice, ["chown", "-R", "ACCOUNT:", str(folder)])
    return 0


def _own_command() -> list[str]:
    """How to start this very installation from any folder."""
    started_as = Path(os.path.abspath(sys.argv[0]))
    if started_as.stem == "flutdoor":
        return [str(started_as)]
    return [sys.executable, "-P", "-m", "door"]


def _documented_config() -> str:
    """In a wheel it lies inside the package; in a checkout, beside it."""
    package = Path(door.__file__).parent
    path = package / FILE_NAME
    if not path.exists():
        path = package.parent / FILE_NAME
    return path.read_text("utf-8")


def _with_settings(config_text: str, settings: dict[str, str]) -> str:
    """Changes keys above the first section, and keeps the comments. Each of those keys has one line."""
    lines = config_text.splitlines(keepends=True)
    for number, line in enumerate(lines):
        for key, value in tomllib.loads(line).items():
            if isinstance(value, dict):  # the first section
                return "".join(lines)
            if key in settings:
                lines[number] = f"{key} = {json.dumps(settings[key])}\n"
    return "".join(lines)


def _set_up(folder: Path, files: dict[str, str]) -> Config:
    try:
        (folder / _BOARDS).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            _create(folder / name, content)
        config = load_config(folder / FILE_NAME)
        open_store(config).write_bulletins(bulletin_artist(config))
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}; choose a folder that you may write to") from None
    return config


def _create(path: Path, content: str) -> None:
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _mode_for(path))
    except FileExistsError:
        print(f"Kept  {path}")
        return
    with open(descriptor, "w", encoding="utf-8", newline="") as file:
        file.write(content)
    print(f"Wrote {path}")


def _mode_for(path: Path) -> int:
    if path.name == FILE_NAME:  # it may come to hold secrets
        return 0o660
    if path.suffix == ".sh":
        return 0o777
    return 0o666


def _suggest(purpose: str, command: list[str]) -> None:
    print(f"{purpose}:\n  {shlex.join(command)}")
