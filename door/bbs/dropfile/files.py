"""Finding this call's drop file on the disk and getting its lines. What they mean is the reader's."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from door.bbs.dropfile.layouts import NAMES, OTHER_FORMATS, RICHEST_FIRST, Layout, layout_of
from engine.errors import BadInput
from engine.store.system import read_bounded
from engine.text import decode, printable

_MAX_BYTES = 16_384
_SAME_CALL_SECONDS = 2  # WWIV writes every format at once; no new caller logs in this fast


def fault(path: Path, cause: str, line: int | None = None) -> BadInput:
    place = f"{path}, line {line}" if line else path
    return BadInput(printable(f"{place}: {cause}"))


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
        data = read_bounded(path, _MAX_BYTES)
    except OSError as error:
        raise _unreadable(path, error) from None
    text = decode(data, "cp437")
    if not text:
        return []
    return text.removesuffix("\n").split("\n")  # splitlines would also split at what an alias may hold


def _unreadable(path: Path, error: OSError) -> BadInput:
    return fault(path, f"cannot be read: {error.strerror}")


def _best_in(folder: Path) -> tuple[Path, Layout]:
    fresh = _of_latest_call(path for path in folder.iterdir() if _is_a_drop_file(path.name))
    for layout in RICHEST_FIRST:
        for path in fresh:
            if layout_of(path.name) is layout:
                return path, layout
    cause = f"the newest drop file here is {fresh[0].name}" if fresh else "no drop file in this folder"
    raise fault(folder, f"{cause}; have the BBS write one of {NAMES}")


def _is_a_drop_file(name: str) -> bool:
    return name.upper() in OTHER_FORMATS or layout_of(name) is not None


def _in_any_case(path: Path) -> Path:
    try:
        fresh = _of_latest_call(
            other for other in path.parent.iterdir() if other.name.upper() == path.name.upper()
        )
    except OSError:  # a folder may be closed to listing and still open to reading
        return path
    if fresh and path not in fresh:
        return fresh[0]
    return path


def _of_latest_call(paths: Iterable[Path]) -> list[Path]:
    """Those that were written for the latest call, newest first."""
    written_at: dict[Path, float] = {}
    for path in sorted(paths):
        with suppress(FileNotFoundError):  # a dangling link, or removed meanwhile
            written_at[path] = path.stat().st_mtime
    call_began_at = max(written_at.values(), default=0) - _SAME_CALL_SECONDS
    fresh = [path for path in written_at if written_at[path] >= call_began_at]
    return sorted(fresh, key=lambda path: written_at[path], reverse=True)
