"""What a drop file's lines mean, given what each host really writes on them."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from door.bbs.dropfile.fields import Fields
from door.bbs.dropfile.files import locate, read_lines
from door.bbs.dropfile.layouts import BBSDEV, DOOR32, DOOR_SYS, DORINFO, Layout
from engine.club.identity import HostIdentity
from engine.errors import BadInput
from engine.names import DOOR_REALM
from engine.text import printable

_WIDTHS = range(20, 501)
_HEIGHTS = range(10, 201)  # a page length of 0 or 255 means "never pause"
_HANDLES = range(3, 2**31)  # the rest are stdio, or -1 written with or without its sign
_DOOR32_TELNET = 2
_GRAPHICS_MODES = {"GR": True, "RIP": True, "NG": False, "7E": False}
_IS_SOCKET = {"stdio": False, "socket": True, "local": False}
_USUAL_ROWS = 24

Encoding = Literal["cp437", "utf8", "latin1", "ascii"]
# By Python's name for each, which stands for all of its IANA names.
_ENCODINGS: dict[str, Encoding] = {
    "cp437": "cp437",
    "utf-8": "utf8",
    "iso8859-1": "latin1",
    "cp1252": "latin1",
    "ascii": "ascii",
}


class DropFile(msgspec.Struct, frozen=True, kw_only=True):
    """The names and the key are as the host wrote them, so they may hold anything."""

    path: Path
    alias: str
    real_name: str = ""
    number: int | None = None
    key: str | None = None  # the same for this caller for good
    minutes: int | None = None
    logoff: datetime | None = None  # with a time zone
    ansi: bool = True
    encoding: Encoding = "cp437"  # what the door must send
    width: int | None = None
    height: int | None = None
    language: str | None = None  # the board's, and not the caller's
    socket: int | None = None  # an inherited handle; None means stdio
    level: int | None = None  # the caller's security level
    is_named_sysop: bool = False  # BBSDEV.DRP may have that word in place of a level

    @property
    def identity(self) -> HostIdentity:
        return HostIdentity(DOOR_REALM, self.alias, self.real_name, self.number, self.key)

    def has_level(self, lowest: int) -> bool:
        """Nobody has level 0, which is how the config says "off"."""
        if not lowest:
            return False
        return self.is_named_sysop or (self.level is not None and self.level >= lowest)


def read_drop_file(path: Path | None, environ: Mapping[str, str]) -> DropFile:
    """The caller in a drop file, in a node folder or, with no path, in `$BBSDEV_DRP`."""
    fields = Fields(*_find(path, environ))
    if fields.layout is BBSDEV:
        return _read_bbsdev(fields)
    return _read_classic(fields, environ)


def socket_named_in(path: Path | None, environ: Mapping[str, str]) -> int | None:
    """Read even from a file that is refused, so that the caller can be told why."""
    with suppress(BadInput, KeyError, IndexError, ValueError):
        path, layout = _find(path, environ)
        line_number = layout.lines["socket handle"]
        return _handle(int(read_lines(path)[line_number - 1]))
    return None


def _find(path: Path | None, environ: Mapping[str, str]) -> tuple[Path, Layout]:
    if path is not None:
        return locate(path)
    if environ.get("BBSDEV_DRP"):
        return Path(environ["BBSDEV_DRP"]), BBSDEV
    raise BadInput("no drop file: give its path or the node folder, or have the BBS set BBSDEV_DRP")


def _read_bbsdev(fields: Fields) -> DropFile:
    if not re.fullmatch(r"1(\.[0-9]+)?", fields.text("format version")):
        raise fields.wrong("format version", "should be 1.x")
    socket = None
    if fields.choice("connection type", _IS_SOCKET):
        socket = _handle(fields.number("socket handle"))
    if not fields.text("alias"):
        raise fields.wrong("alias", "is blank")
    return DropFile(
        path=fields.path,
        socket=socket,
        alias=fields.name("alias"),
        key=fields.as_written("user key") or None,
        ansi=fields.choice("ANSI flag", {"Y": True, "N": False}),
        logoff=_logoff(fields),
        encoding=_encoding(fields),
        width=_size(fields.text("width"), _WIDTHS),
        height=_size(fields.text("height"), _HEIGHTS),
        language=_language(fields.text("language")),
        level=_level(fields),
        is_named_sysop=fields.text("security level") == "sysop",
    )


def _encoding(fields: Fields) -> Encoding:
    with suppress(LookupError, ValueError):
        return _ENCODINGS[codecs.lookup(fields.text("encoding") or "cp437").name]
    raise fields.wrong("encoding", "should be IBM437, UTF-8, ISO-8859-1, windows-1252 or US-ASCII")


def _logoff(fields: Fields) -> datetime | None:
    text = fields.text("logoff time")
    if not text:
        return None
    with suppress(ValueError):
        logoff = datetime.fromisoformat(text.upper())
        if logoff.tzinfo:
            return logoff
    raise fields.wrong("logoff time", "should be blank or look like 2026-12-24T20:45:00Z")


def _language(tag: str) -> str | None:
    """`de` from `de-CH`."""
    code = re.match(r"[a-z]{2}(?![a-z])", tag.lower())
    return code[0] if code else None


def _read_classic(fields: Fields, environ: Mapping[str, str]) -> DropFile:
    socket = None
    if fields.layout is DOOR32 and fields.required_number("connection type") == _DOOR32_TELNET:
        socket = _handle(fields.number("socket handle"))
    terminal = _synchronet_terminal(fields.path, environ)
    from_synchronet = bool(terminal or environ.get("SBBSNODE"))
    alias, real_name = _names(fields, from_synchronet)
    return DropFile(
        path=fields.path,
        socket=socket,
        alias=alias,
        real_name=real_name,
        number=fields.number("user number"),
        minutes=_minutes(fields),
        ansi=_ansi(fields),
        width=_size(terminal.get("cols") or fields.text("width"), _WIDTHS),
        height=_size(terminal["rows"], _HEIGHTS) if terminal.get("rows") else _height_in_profile(fields),
        level=_level(fields),
    )


def _level(fields: Fields) -> int | None:
    """Most boards make no use of it, so an odd one is no reason to refuse the call."""
    text = fields.text("security level")
    return int(text) if re.fullmatch(r"[0-9]{1,5}", text) else None


def _height_in_profile(fields: Fields) -> int | None:
    """Nobody has measured it. WWIV's default is 25, though most terminals keep that row for their status."""
    height = _size(fields.text("height"), _HEIGHTS)
    return _USUAL_ROWS if height == _USUAL_ROWS + 1 else height


def _names(fields: Fields, from_synchronet: bool) -> tuple[str, str]:
    """The alias and the real name."""
    alias_field = "alias"
    real_name = fields.name("real name")
    if fields.layout is DOOR_SYS and from_synchronet:  # its line 36 is a chat handle
        alias_field = "real name"
        real_name = ""
    elif "real name" in fields.layout.lines and not fields.name("alias"):  # a board without aliases
        alias_field = "real name"
    alias = fields.name(alias_field)
    if fields.layout is DORINFO:
        alias = _joined_name(alias, fields.name("last name"), from_synchronet)
    if not printable(alias):
        raise fields.wrong(alias_field, "is blank")
    return alias, real_name


def _joined_name(first: str, last: str, from_synchronet: bool) -> str:
    # ENiGMA writes one word on both lines. Synchronet never does, so there it is the name.
    if first == last and not from_synchronet:
        return first
    return f"{first} {last}".strip(" ")


def _minutes(fields: Fields) -> int | None:
    seconds = fields.number("seconds left")
    if seconds is not None:
        return seconds // 60
    left = fields.number("minutes left")
    # WWIV multiplies its minutes by 60. The remainder spares an ENiGMA board that is named after it.
    if left and left % 60 == 0 and fields.text("software").startswith("WWIV"):
        return left // 60
    return left


def _ansi(fields: Fields) -> bool:
    if fields.layout is DOOR_SYS:
        return fields.choice("graphics mode", _GRAPHICS_MODES)
    return fields.required_number("emulation") > 0  # Avatar and RIP terminals take ANSI too


def _handle(number: int | None) -> int | None:
    if number is not None and number in _HANDLES:
        return number
    return None


def _size(text: str, plausible: range) -> int | None:
    if re.fullmatch(r"[0-9]{1,3}", text) and int(text) in plausible:
        return int(text)
    return None


def _synchronet_terminal(drop_file: Path, environ: Mapping[str, str]) -> dict[str, str]:
    """The size in the node's terminal.ini. Its character set is not ours to send: Synchronet converts."""
    folder = Path(environ.get("SBBSNODE") or drop_file.parent)
    try:
        lines = read_lines(folder / "terminal.ini")
    except BadInput:
        return {}
    size = {}
    for line in lines:  # it has no sections, so configparser refuses it
        key, _, value = line.partition("=")
        if key.strip() in ("cols", "rows"):
            size[key.strip()] = value.strip()
    return size
