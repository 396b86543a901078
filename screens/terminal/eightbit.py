"""Painters for the Commodore 64 and the Atari 8-bit. Both move the cursor one step a byte.

Their frames are 39 columns wide: writing the 40th makes the real machines insert a line.
"""

from screens.terminal.canvas import BLACK, BRIGHT, Style, ink_of, paper_of
from screens.terminal.painter import Painter

# By ANSI colour number. The C64's own blue, brown and dark grey are too dim on black.
_C64_COLOURS = b"\x90\x1c\x1e\x81\x9a\x9c\x9f\x9b\x98\x96\x99\x9e\x9a\x9c\x9f\x05"
_C64_REVERSE_ON, _C64_REVERSE_OFF = b"\x12", b"\x92"
_C64_CLEAR, _C64_LOWER_CASE, _C64_GREY = b"\x93", b"\x0e", b"\x9b"
_PEN_COLOUR, _PEN_REVERSE = 0xFF, 0x100  # the bits of a C64 painter's pen
_ATARI_CLEAR = b"\x7d"
_ATARI_INVERSE = 0x80


class _SteppingPainter(Painter):
    _has_spare_column = True
    _arrows: tuple[bytes, bytes, bytes, bytes]  # up, down, left, right
    _new_line: bytes

    def _move(self, x: int, y: int) -> bytes:
        up, down, left, right = self._arrows
        from_x, from_y = self._cursor or (0, 0)
        vertical = down if y > from_y else up
        horizontal = right if x > from_x else left
        by_arrows = vertical * abs(y - from_y) + horizontal * abs(x - from_x)
        if y <= from_y or not self._new_line_keeps_pen():
            return by_arrows
        by_new_lines = self._new_line * (y - from_y) + right * x
        return min(by_arrows, by_new_lines, key=len)

    def _new_line_keeps_pen(self) -> bool:
        return True

    def _glyph(self, character: str, cell_style: Style) -> tuple[int, bool]:
        """The byte, and whether it is shown in inverse video."""
        on_paper = paper_of(cell_style) != BLACK
        opposite = self._charset.inverses.get(character)
        if opposite:
            return self._charset.codes[opposite], not on_paper
        return self._charset.codes[character], on_paper


class PetsciiPainter(_SteppingPainter):
    """A cell has one colour, so coloured paper becomes reverse video in that colour."""

    _arrows = (b"\x91", b"\x11", b"\x9d", b"\x1d")
    _new_line = b"\r"

    def finish(self) -> bytes:
        return _C64_REVERSE_OFF + _C64_GREY + self._new_line

    def _clear(self) -> bytes:
        self._pen = 0
        return _C64_REVERSE_OFF + _C64_CLEAR + _C64_LOWER_CASE

    def _new_line_keeps_pen(self) -> bool:
        return not self._pen & _PEN_REVERSE

    def _cell(self, character: str, cell_style: Style) -> bytes:
        code, reverse = self._glyph(character, cell_style)
        old_colour = self._pen & _PEN_COLOUR
        was_reverse = bool(self._pen & _PEN_REVERSE)
        shows_no_colour = code == ord(" ") and not reverse
        colour = old_colour if shows_no_colour else _c64_colour(cell_style)
        data = b""
        if colour != old_colour:
            data += bytes([colour])
        if reverse != was_reverse:
            data += _C64_REVERSE_ON if reverse else _C64_REVERSE_OFF
        self._pen = colour | _PEN_REVERSE if reverse else colour
        return data + bytes([code])


def _c64_colour(cell_style: Style) -> int:
    paper = paper_of(cell_style)
    if paper == BLACK:
        return _C64_COLOURS[ink_of(cell_style)]
    return _C64_COLOURS[paper | BRIGHT]


class AtasciiPainter(_SteppingPainter):
    _arrows = (b"\x1c", b"\x1d", b"\x1e", b"\x1f")
    _new_line = b"\x9b"

    def finish(self) -> bytes:
        return self._new_line

    def _clear(self) -> bytes:
        return _ATARI_CLEAR

    def _cell(self, character: str, cell_style: Style) -> bytes:
        code, inverse = self._glyph(character, cell_style)
        if inverse:
            code |= _ATARI_INVERSE
        return bytes([code])
