"""Finding this call's drop file on the disk and getting its lines. What they mean is the reader's."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from door.bbs.dropfile.layouts import NAMES, OTHER_FORMATS, RICHEST_FIRST, Layout, layout_of
from engine.errors import BadInput
from engine.store.system import read_bounded
from engine.text import decode, printable

MAX_BYTES = 16_384
SAME_CALL_SECONDS = 2  # WWIV writes every format at once; no new caller logs in this fast


def fault(path: Path, cause: str, line: int | None = None) -> BadInput:
    return BadInput(printable(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}"))


def locate(path: Path) -> tuple[Path, Layout]:
    """The drop file that `path` means: itself in any letter case, or the best in that folder."""
    try:
        if path.is_dir():
            return _best_in(path)
        found = _in_any_case(path)
        found.stat()
    except FileNotFoundError:
        raise fault(path, "no such drop file; check the door's drop file type and path in the BBS") from None
    except OSError as error:
        raise _unreadable(path, error) from None
    layout = layout_of(found.name)
    if layout is None:
        raise fault(path, f"not a drop file that flutdoor reads; have the BBS write one of {NAMES}")
    return found, layout


def read_lines(path: Path) -> list[str]:
    try:
        data = read_bounded(path, MAX_BYTES)
    except OSError as error:
        raise _unreadable(path, error) from None
    text = decode(data, "cp437")
    return text.removesuffix("\n").split("\n") if text else []


def _unreadable(path: Path, error: OSError) -> BadInput:
    return fault(path, f"cannot be read: {error.strerror}")


def _best_in(folder: Path) -> tuple[Path, Layout]:
    fresh = _freshest(folder, lambda name: name in OTHER_FORMATS or layout_of(name) is not None)
    for layout in RICHEST_FIRST:
        for path in fresh:
            if layout_of(path.name) is layout:
                return path, layout
    cause = f"the newest drop file here is {fresh[0].name}" if fresh else "no drop file in this folder"
    raise fault(folder, f"{cause}; have the BBS write one of {NAMES}")


def _in_any_case(path: Path) -> Path:
    try:
        fresh = _freshest(path.parent, lambda name: name == path.name.upper())
    except OSError:  # a folder may be closed to listing and still open to reading
        return path
    return fresh[0] if fresh and path not in fresh else path


def _freshest(folder: Path, wanted: Callable[[str], bool]) -> list[Path]:
    """The files with a wanted upper-case name that were written for the latest call, newest first."""
    written: dict[Path, float] = {}
    for path in sorted(folder.iterdir()):
        if wanted(path.name.upper()):
            with suppress(FileNotFoundError):  # a dangling link, or removed meanwhile
                written[path] = path.stat().st_mtime
    newest_first = sorted(written, key=lambda path: -written[path])
    return [path for path in newest_first if written[newest_first[0]] - written[path] <= SAME_CALL_SECONDS]
