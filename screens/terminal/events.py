"""What a terminal can send."""

from msgspec import Struct


class Key(Struct, frozen=True):
    name: str  # one typed character, or a name from `keys.py` such as ENTER

    @property
    def is_character(self) -> bool:
        return len(self.name) == 1


class Click(Struct, frozen=True):
    """A press of the left button, counted from 0."""

    x: int
    y: int
    is_double: bool = False  # the second of two quick clicks on one cell


class Paste(Struct, frozen=True):
    """Text that the terminal has marked as pasted: printable characters, and `\\n` between lines."""

    text: str


class CursorReport(Struct, frozen=True):
    """The terminal's answer to `ESC[6n`, counted from 1."""

    row: int
    column: int


class MakerReport(Struct, frozen=True):
    """The terminal's answer to `ESC[c`."""

    is_like_syncterm: bool  # in its mouse and its choice of fonts


class FontReport(Struct, frozen=True):
    """SyncTERM's answer to `ESC[=1n`."""

    font: int


Input = Key | Click | Paste  # what the caller did
Report = CursorReport | MakerReport | FontReport  # what the terminal has answered
TerminalEvent = Input | Report
