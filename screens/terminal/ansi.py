"""Painters for terminals that take escape sequences. The classic ones get the ANSI.SYS subset only."""

from functools import cache, lru_cache
from typing import NamedTuple

from screens.terminal.canvas import (
    BLACK,
    BLUE,
    BRIGHT,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    YELLOW,
    Frame,
    Row,
    Style,
    ink_of,
    paper_of,
    style,
)
from screens.terminal.painter import Painter


class Mode(NamedTuple):
    on: bytes
    off: bytes


ASK_CURSOR = b"\x1b[6n"
MOUSE = Mode(on=b"\x1b[?1000h\x1b[?1006h", off=b"\x1b[?1006l\x1b[?1000l")
BRACKETED_PASTE = Mode(on=b"\x1b[?2004h", off=b"\x1b[?2004l")
# Where the dark form of a bright ink would be hard to read.
_AMIGA_INKS = {DARK_GREY: BLUE, BLUE | BRIGHT: GREY}
_AMIGA_LIGHT_PAPERS = (CYAN, GREEN, YELLOW)


class AnsiPainter(Painter):
    """Bright ink is bold, and only a reset ends bold."""

    def finish(self) -> bytes:
        return b"\x1b[0m\r\n"

    def as_art(self, rows: list[Row]) -> bytes:
        """Rows as an `.ANS` file: colours and line ends only, so that a BBS can show it anywhere."""
        self.forget()
        lines = []
        for text, styles in rows:
            cells = list(zip(text, styles, strict=True))
            while cells and cells[-1][0] == " " and paper_of(cells[-1][1]) == BLACK:
                cells.pop()
            lines.append(
                b"".join([self._cell(*cell) for cell in cells]) + self._colour(self._for_space(GREY))
            )
        return b"\r\n".join(lines) + self.finish()

    def _clear(self) -> bytes:
        return self._colour(GREY) + b"\x1b[2J\x1b[H"

    def _erase_to_end(self) -> bytes:
        return self._colour(self._for_space(GREY)) + b"\x1b[K"

    def _move(self, x: int, y: int) -> bytes:
        return _shortest_move(self._cursor, x, y)

    def _cell(self, character: str, cell_style: Style) -> bytes:
        wanted = self._for_space(cell_style) if character == " " else self._available(cell_style)
        glyph = self._encode(character)
        return glyph if wanted == self._pen else self._colour(wanted) + glyph

    def _for_space(self, cell_style: Style) -> Style:
        """A space shows no ink, so the ink may stay as it is."""
        return style(ink_of(self._pen) if self._pen >= 0 else GREY, paper_of(cell_style))

    def _colour(self, wanted: Style) -> bytes:
        old, self._pen = self._pen, wanted
        return b"" if old == wanted else self._colour_change(old, wanted)

    def _available(self, cell_style: Style) -> Style:
        return cell_style

    def _encode(self, character: str) -> bytes:
        return bytes((self._charset.codes[character],))

    @staticmethod
    @cache
    def _colour_change(old: Style, new: Style) -> bytes:
        codes = []
        if old < 0 or (old & BRIGHT and not new & BRIGHT):
            codes, old = [0], GREY
        if new & BRIGHT and not old & BRIGHT:
            codes.append(1)
        if (old ^ new) & 7:
            codes.append(30 + (new & 7))
        if paper_of(old) != paper_of(new):
            codes.append(40 + paper_of(new))
        return _select(codes)


class AmigaPainter(AnsiPainter):
    """Eight colours: on an Amiga, bold is a heavier face and not a brighter ink."""

    def _cell(self, character: str, cell_style: Style) -> bytes:
        if character in self._charset.inverses:  # Latin-1 has no block, but paper can stand in
            return super()._cell(" ", style(GREY, ink_of(cell_style) & 7))
        return super()._cell(character, cell_style)

    def _available(self, cell_style: Style) -> Style:
        ink, paper = ink_of(cell_style), paper_of(cell_style)
        ink = _AMIGA_INKS.get(ink, ink & 7)
        if ink == paper or (ink == GREY and paper in _AMIGA_LIGHT_PAPERS):
            ink = GREY if paper in (BLACK, BLUE) else BLACK
        return style(ink, paper)


class XtermPainter(AnsiPainter):
    """Names black paper outright, since the window's own may be white, and hides an idle cursor."""

    _cursor_shown = True

    def finish(self) -> bytes:
        return b"\x1b[0m\x1b[?25h\r\n"

    def _rest_cursor(self, frame: Frame) -> bytes:
        switch = b"" if frame.typing == self._cursor_shown else b"\x1b[?25h" if frame.typing else b"\x1b[?25l"
        self._cursor_shown = frame.typing
        return (self._go(*frame.cursor) if frame.typing else b"") + switch

    def _encode(self, character: str) -> bytes:
        return character.encode()

    @staticmethod
    @cache
    def _colour_change(old: Style, new: Style) -> bytes:
        codes = [0] if old < 0 else []
        if old < 0 or ink_of(old) != ink_of(new):
            codes.append((90 if new & BRIGHT else 30) + (new & 7))
        if old < 0 or paper_of(old) != paper_of(new):
            codes.append(40 + paper_of(new))
        return _select(codes)


@lru_cache(maxsize=4096)
def _shortest_move(start: tuple[int, int] | None, x: int, y: int) -> bytes:
    ways = [b"\x1b[%d;%dH" % (y + 1, x + 1)]
    if start:
        across, down = x - start[0], y - start[1]
        ways.append(_step(down, b"B", b"A") + _step(across, b"C", b"D"))
        if 0 < down < 3:
            ways.append(b"\r\n" * down + _step(x, b"C", b"D"))
    return min(ways, key=len)


def _select(codes: list[int]) -> bytes:
    return b"\x1b[%bm" % b";".join(b"%d" % code for code in codes)


def _step(distance: int, forward: bytes, back: bytes) -> bytes:
    if not distance:
        return b""
    count = b"" if abs(distance) == 1 else b"%d" % abs(distance)
    return b"\x1b[" + count + (forward if distance > 0 else back)
