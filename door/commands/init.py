"""`flutdoor init`."""

import os
import shlex
import sys
from argparse import Namespace
from pathlib import Path

import door
from door.assembly import bulletin_artist, open_store
from door.bbs.recipes import recipe
from door.config import FILE_NAME, load_config
from engine.errors import BadInput
from engine.store.system import is_for_root_only


def documented_config() -> str:
    """In a wheel it lies inside the package; in a checkout, beside it."""
    package = Path(door.__file__).parent
    return next(
        path for path in (package / FILE_NAME, package.parent / FILE_NAME) if path.exists()
    ).read_text("utf-8")


def run(arguments: Namespace) -> int:
    folder, command = Path(os.path.abspath(arguments.folder)), _command()
    for_bbs = recipe(arguments.bbs, command, folder) if arguments.bbs else None
    text = (
        documented_config()
        .replace('\ndata = ""', '\ndata = "data"')
        .replace('\nboards = ""', '\nboards = "boards"')
    )
    try:
        (folder / "boards").mkdir(parents=True, exist_ok=True)
        for name, content in {FILE_NAME: text, **(for_bbs.files if for_bbs else {})}.items():
            print(f"{'Wrote' if _create(folder / name, content) else 'Kept '} {folder / name}")
        config = load_config(folder / FILE_NAME)
        open_store(config).write_bulletins(bulletin_artist(config))
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}; choose a folder that you may write to") from None
    print(f"Data  {config.data}\nYour own .sam boards go in {config.boards or folder / 'boards'}\n")
    if for_bbs:
        print(for_bbs.text)
    for purpose, words in (
        ("Test the set-up", ["check"]),
        ("Run the telnet server", ["serve"]),
        ("Run as a door", ["door", "DROPFILE"]),
    ):
        if not for_bbs or words[0] != "door":
            print(f"{purpose}:\n  {shlex.join([*command, *words, '--config', str(folder / FILE_NAME)])}")
    if is_for_root_only(Path(config.data)):
        print("\nSo far only root can use this folder. First give it to the account that will run flutdoor:")
        print(f"  chown -R ACCOUNT: {shlex.quote(str(folder))}")
    return 0


def _create(path: Path, content: str) -> bool:
    # The config may come to hold secrets.
    mode = 0o660 if path.name == FILE_NAME else 0o777 if path.suffix == ".sh" else 0o666
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    except FileExistsError:
        return False
    with open(descriptor, "w", encoding="utf-8", newline="") as file:
        file.write(content)
    return True


def _command() -> list[str]:
    """How to start this very installation from any folder."""
    started_as = Path(os.path.abspath(sys.argv[0]))
    return [str(started_as)] if started_as.stem == "flutdoor" else [sys.executable, "-P", "-m", "door"]
