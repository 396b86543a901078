"""The admin tasks on the data folder as a whole."""

import os
from pathlib import Path

from door.commands.admin import set_up
from door.commands.admin.console import Console
from engine.errors import BadInput
from engine.store import backup


def back_up(console: Console, file: Path, with_set_up: bool) -> None:
    """Copy the store into a new zip file; with --all, also the config, art and own boards."""
    files = backup.snapshot(console.store.folder)
    try:
        others = set_up.gather(console.config, console.config_file) if with_set_up else {}
        _write_new_private_file(file, backup.zipped(files, others))
    except OSError as error:
        place = error.filename or file
        raise BadInput(f"{place}: {error.strerror}; name a new file where there is room") from None
    console.say(f"{len(files) + len(others)} files are saved in {file}.")


def restore(console: Console, file: Path, with_set_up: bool) -> None:
    """Put the store back as a backup has it; with --all, also the config, art and own boards."""
    files, others = backup.read_backup(file)
    targets = set_up.placed(others, console.config, console.config_file) if with_set_up else {}
    and_config = f", and {console.config_file}," if targets else ""
    console.confirm(f"Replace everything in {console.store.folder.root}{and_config} with {file}?")
    safety_copy = console.store.restore(files)
    if safety_copy:
        console.say(f"What was there is saved in {safety_copy}.")
    if targets:
        _put_set_up_back(console, targets, others)
    elif others:
        console.say("It also holds a config, art and boards, which --all would restore.")
    console.done(f"{len(files) + len(targets)} files are restored.")


def _put_set_up_back(console: Console, targets: dict[Path, bytes], others: backup.Files) -> None:
    assert console.config_file, "there are no targets without one"
    try:
        set_aside = set_up.put_back(targets, others, console.config, console.config_file)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}"
        raise BadInput(f"{cause}; the store is restored, but not all else") from None
    for path in set_aside:
        console.say(f"A file that was in the way is now {path}.")
    console.say("Run flutdoor check and flutdoor admin rebuild, and restart the server if it runs.")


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
