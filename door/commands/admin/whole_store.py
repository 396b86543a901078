"""The admin tasks on the data folder as a whole."""

import os
from pathlib import Path

from door.commands.admin.console import Console
from engine.errors import BadInput
from engine.store import backup


def back_up(console: Console, file: Path) -> None:
    """Copy the store into a new zip file."""
    files = backup.snapshot(console.store.folder)
    try:
        _write_new_private_file(file, backup.zipped(files))
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}; name a new file where there is room") from None
    console.say(f"{len(files)} files are saved in {file}.")


def restore(console: Console, file: Path) -> None:
    """Put the store back as a backup has it."""
    files = backup.read_backup(file)
    console.confirm(f"Replace everything in {console.store.folder.root} with {file}?")
    safety_copy = console.store.restore(files)
    if safety_copy:
        console.say(f"What was there is saved in {safety_copy}.")
    console.done(f"{len(files)} files are restored.")


def rebuild(console: Console) -> None:
    """Work out ratings, indexes and bulletins again from the games and accounts."""
    console.store.rebuild()
    console.done("Ratings, indexes and bulletins are rebuilt.")


def _write_new_private_file(file: Path, data: bytes) -> None:
    with open(file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as target:
        try:
            target.write(data)
            target.flush()
            os.fsync(target.fileno())
        except BaseException:
            file.unlink()  # half a backup must not pass for one
            raise
