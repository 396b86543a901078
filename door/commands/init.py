"""`flutdoor init`: sets up a folder, and says how to run from it.

Run again after the folder or the program has moved, it mends the paths in its scripts. Nothing else in the
sysop's files is changed.
"""

import os
import shutil
import sys
from argparse import Namespace
from itertools import count
from pathlib import Path

import door
from door.assembly import boards_folder, bulletin_artist, open_store
from door.bbs.recipes import recipe
from door.bbs.recipes.scripts import INSTALLER, mended_installer, shell_for
from door.config import FILE_NAME, Config, load_config
from door.config_editing import with_paths
from engine.errors import BadInput
from engine.store.system import is_for_root_only

_BOARDS = "boards"
_FOLDERS_BESIDE_CONFIG = {("", "data"): "data", ("", "boards"): _BOARDS}


def run(arguments: Namespace) -> int:
    folder = Path(os.path.abspath(arguments.folder))
    command = _own_command()
    for_bbs = recipe(arguments.bbs, command, folder, _data_folder_in_use(folder)) if arguments.bbs else None
    files = {FILE_NAME: with_paths(_documented_config(), _FOLDERS_BESIDE_CONFIG)}
    if for_bbs:
        files |= for_bbs.files
    config = _set_up(folder, files, command)

    print(f"Data  {config.data}")
    print(f"Your own .sam boards go in {boards_folder(config)}\n")
    if for_bbs:
        print(for_bbs.text)
    shell = shell_for(command, folder)

    def suggest(purpose: str, words: list[str]) -> None:
        print(f"{purpose}:\n  {shell.join(words)}")

    config_flag = ["--config", str(folder / FILE_NAME)]
    suggest("Test the set-up", [*command, "check", *config_flag])
    suggest("Run the server", [*command, "serve", *config_flag])
    if not for_bbs:
        suggest("Run as a door", [*command, "door", "DROPFILE", *config_flag])
    if is_for_root_only(Path(config.data)):
        advice = "\nSo far only root can use this folder. First give it to the account that will run flutdoor"
        suggest(advice, ["chown", "-R", "ACCOUNT:", str(folder)])
    return 0


def _own_command() -> list[str]:
    """How to start this very installation from any folder."""
    started_as = Path(os.path.abspath(sys.argv[0]))
    if started_as.stem == "flutdoor":
        # Windows' launcher drops the .exe, and without it a BBS may not find the program.
        return [str(started_as.with_suffix(".exe") if sys.platform == "win32" else started_as)]
    return [sys.executable, "-P", "-m", "door"]


def _data_folder_in_use(folder: Path) -> Path | None:
    """A config that is there already may keep it elsewhere."""
    path = folder / FILE_NAME
    return Path(load_config(path).data) if os.path.exists(path) else None


def _documented_config() -> str:
    """In a wheel it lies inside the package; in a checkout, beside it."""
    package = Path(door.__file__).parent
    path = package / FILE_NAME
    if not path.exists():
        path = package.parent / FILE_NAME
    return path.read_text("utf-8")


def _set_up(folder: Path, files: dict[str, str], command: list[str]) -> Config:
    try:
        (folder / _BOARDS).mkdir(parents=True, exist_ok=True)
        mended = _mend_scripts(folder, command)
        for name, content in files.items():
            if name not in mended:
                _create(folder / name, content)
        config = load_config(folder / FILE_NAME)
        open_store(config).write_bulletins(bulletin_artist(config))
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}; choose a folder that you may write to") from None
    return config


def _mend_scripts(folder: Path, command: list[str]) -> list[str]:
    """Returns the names of those that it has changed."""
    shell = shell_for(command, folder)
    old = {name: _text_of(folder / name) for name in (shell.launcher, shell.logon, INSTALLER)}
    new = {}
    for name in (shell.launcher, shell.logon):
        new[name] = "".join(map(shell.mended, old[name].splitlines(keepends=True)))
    if old[INSTALLER]:
        fresh = recipe("synchronet", command, folder).files
        new[INSTALLER] = mended_installer(old[INSTALLER], fresh[INSTALLER])
        if shell.launcher in new[INSTALLER] and not old[shell.launcher]:  # a longer path now needs it
            _create(folder / shell.launcher, shell.launcher_script())
    changed = [name for name in new if new[name] != old[name]]
    for name in changed:
        _rewrite(folder / name, old[name], new[name])
    if changed:
        print("The settings in your BBS may name the old paths too; `init --bbs` prints the new ones.")
    return changed


def _text_of(path: Path) -> str:
    """Empty if there is no such file. Bytes in an editor's own encoding survive being written back."""
    try:
        return path.read_bytes().decode("utf-8", "surrogateescape")
    except FileNotFoundError:
        return ""


def _rewrite(path: Path, old: str, new: str) -> None:
    """Keeps a copy and shows each change, since the sysop may have meant a path to differ."""
    copies = (path.with_name(f"{path.name}.old{number or ''}") for number in count())
    copy = next(copy for copy in copies if not os.path.lexists(copy))
    shutil.copy2(path, copy)
    path.write_bytes(new.encode("utf-8", "surrogateescape"))  # in place, so that its owner and mode stay
    print(f"Mended {path}, and kept the old one as {copy.name}")
    for before, after in zip(old.splitlines(), new.splitlines(), strict=False):
        if before != after:
            print(f"  was  {before}\n  now  {after}")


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
