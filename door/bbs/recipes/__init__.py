"""The settings and scripts that plug flutdoor into each BBS. Nothing here touches the disk.

`hosts.py` has each BBS's settings, `install.py` fits command lines to a host's limits, and `scripts.py`
writes and mends the scripts. The kind of the folder's path tells whether a recipe is for Windows.
"""

from pathlib import PurePath

import msgspec

from door.bbs.recipes.hosts import WRITERS
from door.bbs.recipes.install import Install
from engine.errors import BadInput
from engine.text import printable


class Recipe(msgspec.Struct, frozen=True):
    text: str
    files: dict[str, str]  # to create in the folder; those named *.sh must be executable


def recipe(host: str, command: list[str], folder: PurePath, data: PurePath | None = None) -> Recipe:
    """What to enter in `host` so that it runs `command` with the config in `folder`, a full path.

    `data` is the data folder, unless that is the usual one within `folder`.
    """
    if not str(folder).isprintable():
        raise BadInput(f"{printable(str(folder))}: a BBS cannot store a path with a control character in it")
    install = Install(command, folder, data or folder / "data")
    return Recipe(WRITERS[host](install), install.files)
