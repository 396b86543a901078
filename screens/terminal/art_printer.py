"""Sends the sysop's art a row at a time, with all that the terminal has of its colours, pictures and font."""

from typing import Literal

from screens.terminal.ansi import CHOOSE_FONT, AnsiPainter
from screens.terminal.ansifile import LOW_PICTURES
from screens.terminal.canvas import BRIGHT
from screens.terminal.charsets import CP437
from screens.terminal.kinds import Kind
from screens.terminal.picture import (
    Cell,
    Colour,
    Picture,
    is_visible,
    nearest_of_256,
    rgb_of,
    spelled,
    spelled_row,
)

Depth = Literal["16", "256", "true"]
# How terminal types start. Any other xterm gets 256 colours: Apple's calls itself that, and garbles more.
_TRUE_COLOUR_NAMES = (
    *("kitty", "xterm-kitty", "xterm-ghostty", "ghostty", "xterm-direct", "alacritty", "foot", "wezterm"),
    *("iterm", "mintty", "konsole", "vte", "gnome"),
)
_256_COLOUR_NAMES = ("xterm", "putty", "tmux")

# The control bytes that SyncTERM obeys. XOFF could stop a modem, and CAN can start a download.
_NO_PICTURES_IN_SYNCTERM = b"\0\a\b\t\n\f\r\x1b\x13\x18"
_SYNCTERM_PICTURES = {
    picture: code for code, picture in enumerate(LOW_PICTURES) if code not in _NO_PICTURES_IN_SYNCTERM
} | {"⌂": 0x7F}
_SYNCTERM_FONTS = {"p0t-noodle": 37, "mosoul": 38, "microknight+": 39, "microknight": 41}
_TOPAZ_PLUS, _TOPAZ = 40, 42
_INK, _PAPER = 30, 40


class ArtPrinter:
    def __init__(self, picture: Picture, kind: Kind, terminal_name: str, own_font: int | None) -> None:
        """Only SyncTERM and its likes have an `own_font`, which is the number of the one in use."""
        self._kind = kind
        self._own_font = own_font or 0
        self._is_syncterm = own_font is not None and kind.charset is CP437
        self._depth = _depth(kind, terminal_name.lower(), self._is_syncterm)
        self._font = _syncterm_font(picture.amiga_font) if self._is_syncterm else None

    def text(self, text: str) -> bytes:
        """Of characters that the terminal has."""
        if self._kind.sends_utf8:
            return text.encode()
        return bytes(self._kind.charset.codes[character] for character in text)

    def row(self, cells: list[Cell]) -> bytes:
        """It leaves the colours unknown."""
        end = len(cells)
        while end and not is_visible(cells[end - 1]):
            end -= 1
        if self._depth == "16":
            assert self._kind.painter and issubclass(self._kind.painter, AnsiPainter)
            painter = self._kind.painter(self._kind.charset)
            line = painter.as_art([spelled_row(cells[:end], self._kind.charset)])
            return line.removesuffix(painter.finish())
        data = self._exact(cells[:end])
        if self._font:
            return CHOOSE_FONT % self._font + data + CHOOSE_FONT % self._own_font
        return data

    def _exact(self, cells: list[Cell]) -> bytes:
        parts = []
        pen_ink: Colour | None = None
        pen_paper: Colour | None = None
        for character, ink, paper in cells:
            if ink != pen_ink and character != " ":
                parts.append(self._select(_INK, ink))
                pen_ink = ink
            if paper != pen_paper:
                parts.append(self._select(_PAPER, paper))
                pen_paper = paper
            parts.append(self._glyph(character))
        return b"\x1b[0m" + b"".join(parts)

    def _select(self, layer: int, colour: Colour) -> bytes:
        """One colour to a sequence, since fTelnet reads no more after a true one."""
        return b"\x1b[%bm" % self._code(layer, colour)

    def _code(self, layer: int, colour: Colour) -> bytes:
        if isinstance(colour, int) and colour < BRIGHT:
            return b"%d" % (layer + colour)
        if isinstance(colour, int) and colour < 2 * BRIGHT and not self._is_syncterm:
            return b"%d" % (layer + 60 + colour - BRIGHT)
        if isinstance(colour, int) or self._depth == "256":
            return b"%d;5;%d" % (layer + 8, nearest_of_256(colour))
        return b"%d;2;%d;%d;%d" % (layer + 8, *rgb_of(colour))

    def _glyph(self, character: str) -> bytes:
        if self._font:
            return character.replace("▒", "\x7f").replace("ÿ", "y").encode("latin-1", "replace")
        if self._is_syncterm and character in _SYNCTERM_PICTURES:
            return bytes([_SYNCTERM_PICTURES[character]])
        return self.text(spelled(character, self._kind.charset))


def _depth(kind: Kind, name: str, is_syncterm: bool) -> Depth:
    if is_syncterm:
        return "true"
    if not kind.is_modern:
        return "16"
    if name.startswith(_TRUE_COLOUR_NAMES) or "truecolor" in name:
        return "true"
    if name.startswith(_256_COLOUR_NAMES) or "256color" in name:
        return "256"
    return "16"


def _syncterm_font(amiga_font: str) -> int | None:
    if not amiga_font:
        return None
    name = amiga_font.lower().removeprefix("amiga ")
    return _SYNCTERM_FONTS.get(name, _TOPAZ_PLUS if name.endswith("+") else _TOPAZ)
