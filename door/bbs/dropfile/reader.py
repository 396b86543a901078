"""What a drop file's lines mean, given what each host really writes on them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from door.bbs.dropfile.files import fault, locate, read_lines
from door.bbs.dropfile.layouts import BBSDEV, DOOR32, DOOR_SYS, DORINFO, Layout
from engine.errors import BadInput
from engine.names import DOOR_REALM
from engine.store.users import HostIdentity
from engine.text import printable

T = TypeVar("T")

_LONGEST_NAME = 100
_WIDTHS = range(20, 501)
_HEIGHTS = range(10, 201)  # a page length of 0 or 255 means "never pause"
_HANDLES = range(3, 2**31)  # the rest are stdio, or -1 written with or without its sign
_GRAPHICS_MODES = {"GR": True, "RIP": True, "NG": False, "7E": False}
_IS_SOCKET = {"stdio": False, "socket": True, "local": False}


class DropFile(msgspec.Struct, frozen=True, kw_only=True):
    path: Path
    alias: str
    real_name: str = ""
    number: int | None = None
    key: str | None = None  # the same for this caller for good
    minutes: int | None = None
    logoff: datetime | None = None  # with a time zone
    ansi: bool = True
    encoding: Literal["cp437", "utf8"] = "cp437"  # what the door must send
    width: int | None = None
    height: int | None = None
    language: str | None = None
    socket: int | None = None  # an inherited handle; None means stdio

    @property
    def identity(self) -> HostIdentity:
        return HostIdentity(DOOR_REALM, self.alias, self.real_name, self.number, self.key)


def read_drop_file(path: Path | None, environ: Mapping[str, str]) -> DropFile:
    """The caller in a drop file, in a node folder or, with no path, in `$BBSDEV_DRP`."""
    fields = _Fields(*_find(path, environ))
    return _modern(fields) if fields.layout is BBSDEV else _classic(fields, environ)


def socket_named_in(path: Path | None, environ: Mapping[str, str]) -> int | None:
    """Read even from a file that is refused, so that the caller can be told why."""
    with suppress(BadInput, KeyError, IndexError, ValueError):
        path, layout = _find(path, environ)
        return _handle(int(read_lines(path)[layout.lines["socket handle"] - 1]))
    return None


def _find(path: Path | None, environ: Mapping[str, str]) -> tuple[Path, Layout]:
    if path is not None:
        return locate(path)
    if environ.get("BBSDEV_DRP"):
        return Path(environ["BBSDEV_DRP"]), BBSDEV
    raise BadInput("no drop file: give its path or the node folder, or have the BBS set BBSDEV_DRP")


class _Fields:
    """The named lines of one file. A field that the file or its format lacks reads as blank."""

    def __init__(self, path: Path, layout: Layout) -> None:
        lines = read_lines(path)
        if len(lines) < layout.shortest:
            cause = f"the file is cut off; {layout.name} has at least {layout.shortest} lines"
            raise fault(path, cause, len(lines) + 1)
        self.path = path
        self.layout = layout
        self._texts = {field: printable(lines[n - 1]) for field, n in layout.lines.items() if n <= len(lines)}

    def wrong(self, field: str, cause: str) -> BadInput:
        return fault(self.path, f"the {field} {cause}", self.layout.lines[field])

    def text(self, field: str) -> str:
        return self._texts.get(field, "")

    def name(self, field: str) -> str:
        if len(self.text(field)) > _LONGEST_NAME:
            raise self.wrong(field, f"is longer than {_LONGEST_NAME} characters")
        return self.text(field)

    def number(self, field: str) -> int | None:
        """None when blank or negative, which is how hosts say "none" and "no limit"."""
        if not self.text(field):
            return None
        match = re.fullmatch(r"([-+]?[0-9]{1,20})([.,][0-9]{1,2})?", self.text(field))
        if not match:
            raise self.wrong(field, "should be a number")
        return value if (value := int(match[1])) >= 0 else None

    def required_number(self, field: str) -> int:
        value = self.number(field)
        if value is None:
            raise self.wrong(field, "should be a number, 0 or more")
        return value

    def choice(self, field: str, meanings: Mapping[str, T]) -> T:
        for word, meaning in meanings.items():
            if word.upper() == self.text(field).upper():
                return meaning
        raise self.wrong(field, f"should be {' or '.join(meanings)}")


def _modern(fields: _Fields) -> DropFile:
    if not re.fullmatch(r"1(\.[0-9]+)?", fields.text("format version")):
        raise fields.wrong("format version", "should be 1.x")
    on_socket = fields.choice("connection type", _IS_SOCKET)
    if not fields.name("alias"):
        raise fields.wrong("alias", "is blank")
    language = re.match(r"[a-z]{2}(?![a-z])", fields.text("language").lower())
    return DropFile(
        path=fields.path,
        socket=_handle(fields.required_number("socket handle")) if on_socket else None,
        alias=fields.name("alias"),
        key=fields.text("user key") or None,
        ansi=fields.choice("ANSI flag", {"Y": True, "N": False}),
        logoff=_logoff(fields),
        encoding="utf8" if fields.text("encoding").upper() in ("UTF-8", "UTF8") else "cp437",
        width=_size(fields.text("width"), _WIDTHS),
        height=_size(fields.text("height"), _HEIGHTS),
        language=language[0] if language else None,
    )


def _logoff(fields: _Fields) -> datetime | None:
    if not fields.text("logoff time"):
        return None
    with suppress(ValueError):
        logoff = datetime.fromisoformat(fields.text("logoff time").upper())
        if logoff.tzinfo:
            return logoff
    raise fields.wrong("logoff time", "should be blank or look like 2026-12-24T20:45:00Z")


def _classic(fields: _Fields, environ: Mapping[str, str]) -> DropFile:
    terminal = _synchronet_terminal(fields.path, environ)
    on_telnet = fields.layout is DOOR32 and fields.required_number("connection type") == 2
    alias, real_name = _names(fields, synchronet=bool(terminal or environ.get("SBBSNODE")))
    return DropFile(
        path=fields.path,
        socket=_handle(fields.number("socket handle")) if on_telnet else None,
        alias=alias,
        real_name=real_name,
        number=fields.number("user number"),
        minutes=_minutes(fields),
        ansi=_ansi(fields),
        width=_size(terminal.get("cols") or fields.text("width"), _WIDTHS),
        height=_size(terminal.get("rows") or fields.text("height"), _HEIGHTS),
    )


def _names(fields: _Fields, synchronet: bool) -> tuple[str, str]:
    alias, real_name, last_name = fields.name("alias"), fields.name("real name"), fields.name("last name")
    if fields.layout is DOOR_SYS and synchronet:
        alias, real_name = real_name, ""  # its line 36 is a chat handle, which no other format has
    # ENiGMA writes one word on both lines. Synchronet never does, so there it is the name.
    if fields.layout is DORINFO and (synchronet or last_name != alias):
        alias = f"{alias} {last_name}".strip()
    if not (alias or real_name):
        raise fields.wrong("real name" if fields.layout is DOOR_SYS else "alias", "is blank")
    return alias or real_name, real_name


def _minutes(fields: _Fields) -> int | None:
    if (seconds := fields.number("seconds left")) is not None:
        return seconds // 60
    left = fields.number("minutes left")
    # WWIV multiplies its minutes by 60. The remainder spares an ENiGMA board that is named after it.
    if left and left % 60 == 0 and fields.text("software").startswith("WWIV"):
        return left // 60
    return left


def _ansi(fields: _Fields) -> bool:
    if fields.layout is DOOR_SYS:
        return fields.choice("graphics mode", _GRAPHICS_MODES)
    return fields.required_number("emulation") > 0  # Avatar and RIP terminals take ANSI too


def _handle(number: int | None) -> int | None:
    return number if number is not None and number in _HANDLES else None


def _size(text: str, plausible: range) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,3}", text) and int(text) in plausible else None


def _synchronet_terminal(drop_file: Path, environ: Mapping[str, str]) -> dict[str, str]:
    """The size in the node's terminal.ini. Its character set is not ours to send: Synchronet converts."""
    folder = Path(environ.get("SBBSNODE") or drop_file.parent)
    try:
        lines = read_lines(folder / "terminal.ini")
    except BadInput:
        return {}
    settings = (re.fullmatch(r"\s*(cols|rows)\s*=\s*(\S+)\s*", line) for line in lines)
    return {setting[1]: setting[2] for setting in settings if setting}
