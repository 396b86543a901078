"""Painters for the Commodore 64 and the Atari 8-bit. Both move the cursor one step a byte.

Their frames are 39 columns wide: writing the 40th makes the real machines insert a line.
"""

from screens.terminal.canvas import BLACK, BRIGHT, Style, ink_of, paper_of
from screens.terminal.painter import Painter

# By ANSI colour number. The C64's own blue, brown and dark grey are too dim on black.
_C64_COLOURS = b"\x90\x1c\x1e\x81\x9a\x9c\x9f\x9b\x98\x96\x99\x9e\x9a\x9c\x9f\x05"
_REVERSE, _COLOUR = 0x100, 0xFF


class _SteppingPainter(Painter):
    _has_spare_column = True
    _arrows: tuple[bytes, bytes, bytes, bytes]  # up, down, left, right
    _new_line: bytes

    def _move(self, x: int, y: int) -> bytes:
        up, down, left, right = self._arrows
        from_x, from_y = self._cursor or (0, 0)
        stepped = up * (from_y - y) + down * (y - from_y) + left * (from_x - x) + right * (x - from_x)
        if y > from_y and self._new_line_keeps_pen():
            return min(stepped, self._new_line * (y - from_y) + right * x, key=len)
        return stepped

    def _new_line_keeps_pen(self) -> bool:
        return True

    def _glyph(self, character: str, cell_style: Style) -> tuple[int, bool]:
        """The byte, and whether it is shown in inverse video."""
        base = self._charset.inverses.get(character)
        return self._charset.codes[base or character], (paper_of(cell_style) != BLACK) != bool(base)


class PetsciiPainter(_SteppingPainter):
    """A cell has one colour, so coloured paper becomes reverse video in that colour."""

    _arrows = (b"\x91", b"\x11", b"\x9d", b"\x1d")
    _new_line = b"\r"

    def finish(self) -> bytes:
        return b"\x92\x9b\r"

    def _clear(self) -> bytes:
        self._pen = 0
        return b"\x92\x93\x0e"

    def _new_line_keeps_pen(self) -> bool:
        return not self._pen & _REVERSE

    def _cell(self, character: str, cell_style: Style) -> bytes:
        code, reverse = self._glyph(character, cell_style)
        paper = paper_of(cell_style)
        colour = _C64_COLOURS[paper | BRIGHT if paper else ink_of(cell_style)]
        if code == 0x20 and not reverse:
            colour = self._pen & _COLOUR
        out = [] if colour == self._pen & _COLOUR else [colour]
        if reverse != bool(self._pen & _REVERSE):
            out.append(0x12 if reverse else 0x92)
        self._pen = colour | _REVERSE * reverse
        return bytes((*out, code))


class AtasciiPainter(_SteppingPainter):
    _arrows = (b"\x1c", b"\x1d", b"\x1e", b"\x1f")
    _new_line = b"\x9b"

    def finish(self) -> bytes:
        return self._new_line

    def _clear(self) -> bytes:
        return b"\x7d"

    def _cell(self, character: str, cell_style: Style) -> bytes:
        code, inverse = self._glyph(character, cell_style)
        return bytes((code | 0x80 * inverse,))
