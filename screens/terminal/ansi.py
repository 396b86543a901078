"""Painters for terminals that take escape sequences. The classic ones get the ANSI.SYS subset only."""

from functools import cache, lru_cache

from msgspec import Struct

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
    hue_of,
    ink_of,
    paper_of,
    style,
)
from screens.terminal.painter import UNKNOWN_PEN, Painter, Position


class Mode(Struct, frozen=True):
    on: bytes
    off: bytes


ASK_CURSOR = b"\x1b[6n"
ASK_MAKER = b"\x1b[c"
ASK_FONT = b"\x1b[=1n"  # only SyncTERM answers
CHOOSE_FONT = b"\x1b[0;%d D"  # for SyncTERM and fTelnet
MOUSE = Mode(on=b"\x1b[?1000h\x1b[?1006h", off=b"\x1b[?1006l\x1b[?1000l")
BRACKETED_PASTE = Mode(on=b"\x1b[?2004h", off=b"\x1b[?2004l")
_SHOW_CURSOR, _HIDE_CURSOR = b"\x1b[?25h", b"\x1b[?25l"
_SAVE_CURSOR, _RESTORE_CURSOR = b"\x1b7", b"\x1b8"
# The numbers in `ESC [ ... m`.
_RESET, _BOLD, _INK, _PAPER, _BRIGHT_INK = 0, 1, 30, 40, 90
# Where the dark form of a bright ink would be hard to read.
_AMIGA_INKS = {DARK_GREY: GREY, BLUE | BRIGHT: GREY}
_AMIGA_LIGHT_PAPERS = (CYAN, GREEN, YELLOW)


class AnsiPainter(Painter):
    """Bright ink is bold, and only a reset ends bold."""

    _echo_at: Position | None = None  # where we left the cursor for the terminal's own echo
    is_typed_on = False  # by that echo, since the last frame

    def finish(self) -> bytes:
        return b"\x1b[0m\r\n"

    def paint_beside_echo(self, frame: Frame, has_typed_text: bool, is_secret: bool) -> bytes:
        """For a terminal that echoes by itself, and so moves its cursor without telling us.

        It writes with the pen that we leave, which for a secret is black on black.
        """
        x, y = frame.cursor
        frame = Frame(frame.rows, (x if frame.typing else x + 1, y), typing=True)
        shown = self._shown
        may_be_typing = False
        self._echo_at = self._echo_at or self._cursor
        if shown and self._echo_at:
            _, echo_row = self._echo_at
            changed = [at for at, row in enumerate(frame.rows) if row != shown[at]]
            if changed == [echo_row] and has_typed_text:  # which is on show already
                return b""
            if self.is_typed_on:
                text, styles = shown[echo_row]
                self._shown = [*shown[:echo_row], ("\0" * len(text), styles), *shown[echo_row + 1 :]]
            elif not changed:
                return b""
            may_be_typing = frame.cursor == self._echo_at and not self.is_typed_on
        self._cursor, self._echo_at, self.is_typed_on = None, frame.cursor, False
        data = self.paint(frame) + self._colour(BLACK if is_secret else GREY)
        return self._keeping_cursor(data) if may_be_typing else data

    def _keeping_cursor(self, data: bytes) -> bytes:
        """Saves and restores it round `data`, if it can: the classic terminals share no code for that."""
        return data

    def as_art(self, rows: list[Row]) -> bytes:
        """Rows as an `.ANS` file: colours and line ends only, so that a BBS can show it anywhere."""
        self.forget()
        lines = [self._art_line(row) for row in rows]
        return b"\r\n".join(lines) + self.finish()

    def _art_line(self, row: Row) -> bytes:
        text, styles = row
        end = len(text)
        while end and text[end - 1] == " " and paper_of(styles[end - 1]) == BLACK:
            end -= 1
        cells = b"".join([self._cell(text[x], styles[x]) for x in range(end)])
        return cells + self._colour(self._for_space(GREY))

    def _clear(self) -> bytes:
        return self._colour(GREY) + b"\x1b[2J\x1b[H"

    def _erase_to_end(self) -> bytes:
        return self._colour(self._for_space(GREY)) + b"\x1b[K"

    def _move(self, x: int, y: int) -> bytes:
        return _shortest_move(self._cursor, x, y)

    def _cell(self, character: str, cell_style: Style) -> bytes:
        wanted = self._for_space(cell_style) if character == " " else self._available(cell_style)
        return self._colour(wanted) + self._encode(character)

    def _for_space(self, cell_style: Style) -> Style:
        """A space shows no ink, so the ink may stay as it is."""
        ink = GREY if self._pen == UNKNOWN_PEN else ink_of(self._pen)
        return style(ink, paper_of(cell_style))

    def _colour(self, wanted: Style) -> bytes:
        if wanted == self._pen:
            return b""
        change = self._colour_change(self._pen, wanted)
        self._pen = wanted
        return change

    def _available(self, cell_style: Style) -> Style:
        """The nearest style that this terminal can show."""
        return cell_style

    def _encode(self, character: str) -> bytes:
        codes = self._charset.codes
        if character not in codes:  # it was spelled before the terminal turned out to be this one
            character = self._charset.spell_cells(character)
        return bytes([codes[character]])

    @staticmethod
    @cache
    def _colour_change(old: Style, new: Style) -> bytes:
        codes = []
        ends_bold = old & BRIGHT and not new & BRIGHT
        if old == UNKNOWN_PEN or ends_bold:
            codes.append(_RESET)
            old = GREY
        if new & BRIGHT and not old & BRIGHT:
            codes.append(_BOLD)
        if hue_of(old) != hue_of(new):
            codes.append(_INK + hue_of(new))
        if paper_of(old) != paper_of(new):
            codes.append(_PAPER + paper_of(new))
        return _select(codes)


class AmigaPainter(AnsiPainter):
    """Eight colours: on an Amiga, bold is a heavier face and not a brighter ink."""

    def _cell(self, character: str, cell_style: Style) -> bytes:
        if character in self._charset.inverses:  # Latin-1 has no block, but paper can stand in
            return super()._cell(self._charset.inverses[character], style(BLACK, hue_of(cell_style)))
        return super()._cell(character, cell_style)

    def _available(self, cell_style: Style) -> Style:
        paper = paper_of(cell_style)
        ink = _AMIGA_INKS.get(ink_of(cell_style), hue_of(cell_style))
        is_unreadable = ink == paper or (ink == GREY and paper in _AMIGA_LIGHT_PAPERS)
        if is_unreadable:
            ink = GREY if paper in (BLACK, BLUE) else BLACK
        return style(ink, paper)


class XtermPainter(AnsiPainter):
    """Names black paper outright, since the window's own may be white, and hides an idle cursor."""

    _cursor_shown = True

    def finish(self) -> bytes:
        return b"\x1b[0m" + _SHOW_CURSOR + b"\r\n"

    def _rest_cursor(self, frame: Frame) -> bytes:
        data = self._go(*frame.cursor) if frame.typing else b""
        if frame.typing != self._cursor_shown:
            data += _SHOW_CURSOR if frame.typing else _HIDE_CURSOR
            self._cursor_shown = frame.typing
        return data

    def _keeping_cursor(self, data: bytes) -> bytes:
        return _SAVE_CURSOR + data + _RESTORE_CURSOR

    def _encode(self, character: str) -> bytes:
        return character.encode()

    @staticmethod
    @cache
    def _colour_change(old: Style, new: Style) -> bytes:
        is_unknown = old == UNKNOWN_PEN
        codes = [_RESET] if is_unknown else []
        if is_unknown or ink_of(old) != ink_of(new):
            first_ink = _BRIGHT_INK if new & BRIGHT else _INK
            codes.append(first_ink + hue_of(new))
        if is_unknown or paper_of(old) != paper_of(new):
            codes.append(_PAPER + paper_of(new))
        return _select(codes)


class NarrowXtermPainter(XtermPainter):
    """Sends nothing whose width is ambiguous. As on an Amiga, paper stands in for blocks."""

    def _cell(self, character: str, cell_style: Style) -> bytes:
        if character in self._charset.inverses:
            return super()._cell(self._charset.inverses[character], style(BLACK, hue_of(cell_style)))
        return super()._cell(self._charset.spell_cells(character), cell_style)


@lru_cache(maxsize=4096)
def _shortest_move(start: Position | None, x: int, y: int) -> bytes:
    ways = [b"\x1b[%d;%dH" % (y + 1, x + 1)]
    if start:
        from_x, from_y = start
        across, down = x - from_x, y - from_y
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
    direction = forward if distance > 0 else back
    return b"\x1b[" + count + direction
