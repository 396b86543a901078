"""Turns frames into bytes, sending only what differs from what the terminal already shows.

A painter remembers the last frame, where the cursor is, and the pen: the colours that the terminal would
write in next. Subclasses supply one terminal's codes.
"""

from abc import ABC, abstractmethod
from collections import OrderedDict

from screens.terminal.canvas import Frame, Row, Style, blank_row
from screens.terminal.charsets import Charset

Position = tuple[int, int]  # column, row
UNKNOWN_PEN = -1
_PAPER_BITS, _ALL_BITS = 0x70, 0xFF
_STYLES_ON_BLACK = bytes(range(16))
_CELLS_WORTH_AN_ERASE = 4
_MOST_CELLS_REWRITTEN = 3

# The bytes for a change of a row, with the cursor and pen after it. All callers share this: prompts, bars
# and cursor steps come round again and again.
_known_changes: OrderedDict[object, tuple[bytes, Position | None, int]] = OrderedDict()
_CHANGES_KEPT = 4096


class Painter(ABC):
    _has_spare_column = False  # without one, terminals differ on where the cursor is after the last cell

    def __init__(self, charset: Charset) -> None:
        self._charset = charset
        self._shown: list[Row] | None = None
        self._cursor: Position | None = None  # None: not known
        self._pen = UNKNOWN_PEN  # otherwise its meaning is up to the subclass

    def forget(self) -> None:
        """Paint the next frame from scratch."""
        self._shown = None
        self.forget_cursor_and_pen()

    def forget_cursor_and_pen(self) -> None:
        self._cursor = None
        self._pen = UNKNOWN_PEN

    def paint(self, frame: Frame) -> bytes:
        if self._shown is None:
            data = self._from_scratch(frame.rows)
        else:
            data = self._update(self._shown, frame.rows)
        self._shown = frame.rows
        return data + self._rest_cursor(frame)

    # What a terminal supplies.

    @abstractmethod
    def finish(self) -> bytes:
        """Leave the terminal as a shell or BBS expects it, on a fresh line."""

    @abstractmethod
    def _clear(self) -> bytes:
        """Clear the screen, and put the cursor at its top left."""

    @abstractmethod
    def _move(self, x: int, y: int) -> bytes:
        """Must not change the pen."""

    @abstractmethod
    def _cell(self, character: str, cell_style: Style) -> bytes: ...

    def _erase_to_end(self) -> bytes:
        """Empty if the terminal cannot."""
        return b""

    def _rest_cursor(self, frame: Frame) -> bytes:
        return self._go(*frame.cursor)

    # Finding the difference.

    def _update(self, shown: list[Row], rows: list[Row]) -> bytes:
        changed = [y for y, row in enumerate(rows) if row != shown[y]]
        state_before = self._cursor, self._pen
        patches = b"".join([self._change_row(y, shown[y], rows[y]) for y in changed])
        if len(changed) <= len(rows) // 2:
            return patches
        # This is a new screen, so clearing first may be shorter.
        state_after_patches = self._cursor, self._pen
        self._cursor, self._pen = state_before
        fresh = self._from_scratch(rows)
        if len(fresh) < len(patches):
            return fresh
        self._cursor, self._pen = state_after_patches
        return patches

    def _from_scratch(self, rows: list[Row]) -> bytes:
        parts = [self._clear()]
        self._cursor = (0, 0)
        first_text, _ = rows[0]
        blank = blank_row(len(first_text))
        parts += [self._change_row(y, blank, row) for y, row in enumerate(rows) if row != blank]
        return b"".join(parts)

    def _change_row(self, y: int, old: Row, new: Row) -> bytes:
        text, styles = new
        span = differing_span(old, new)
        blank_from = min(span.stop, max(len(text.rstrip(" ")), len(styles.rstrip(_STYLES_ON_BLACK))))
        # Only these cells decide the bytes, so the same step on another caller's board is known too.
        near = slice(max(0, span.start - _MOST_CELLS_REWRITTEN), span.stop)
        cells = old[0][near], old[1][near], text[near], styles[near]
        change = type(self), y, near.start, len(text), blank_from, cells, self._cursor, self._pen
        known = _known_changes.pop(change, None)
        if known is None:
            data = self._patch(y, new, _changed_columns(old, new, span), blank_from)
            known = data, self._cursor, self._pen
        _known_changes[change] = known
        if len(_known_changes) > _CHANGES_KEPT:  # one at a time: emptying and refilling wakes the collector
            _known_changes.popitem(last=False)
        data, self._cursor, self._pen = known
        return data

    def _patch(self, y: int, new: Row, changed: list[int], blank_from: int) -> bytes:
        text, styles = new
        parts = []
        for index, x in enumerate(changed):
            if self._cursor != (x, y):
                parts.append(self._reach(x, y, new))
            if x >= blank_from and len(changed) - index >= _CELLS_WORTH_AN_ERASE:
                erase = self._erase_to_end()
                if erase:
                    parts.append(erase)
                    break
            parts.append(self._cell(text[x], styles[x]))
            cursor_is_known = x + 1 < len(text) or self._has_spare_column
            self._cursor = (x + 1, y) if cursor_is_known else None
        return b"".join(parts)

    def _reach(self, x: int, y: int, row: Row) -> bytes:
        """Move the cursor, or write a few unchanged cells again if that is shorter."""
        if self._cursor:
            from_x, from_y = self._cursor
            if from_y == y and 0 < x - from_x <= _MOST_CELLS_REWRITTEN:
                text, styles = row
                pen = self._pen
                rewritten = b"".join([self._cell(text[at], styles[at]) for at in range(from_x, x)])
                if self._pen == pen and len(rewritten) < len(self._move(x, y)):
                    self._cursor = (x, y)
                    return rewritten
                self._pen = pen
        return self._go(x, y)

    def _go(self, x: int, y: int) -> bytes:
        if self._cursor == (x, y):
            return b""
        data = self._move(x, y)
        self._cursor = (x, y)
        return data


def _changed_columns(old: Row, new: Row, span: range) -> list[int]:
    old_text, old_styles = old
    text, styles = new
    changed = []
    for x in span:
        visible_bits = _PAPER_BITS if text[x] == " " else _ALL_BITS  # a space shows no ink
        if old_text[x] != text[x] or (old_styles[x] ^ styles[x]) & visible_bits:
            changed.append(x)
    return changed


def differing_span(old: Row, new: Row) -> range:
    """From the first cell that differs to the last.

    This runs at every key, and most of a row is unchanged. So each row is read as one integer, and the
    lowest and highest bit in which two differ give the span without a loop over the cells.
    """
    old_text, old_styles = old
    text, styles = new
    letter_bits = _differing_bits(old_text.encode("utf-32-le"), text.encode("utf-32-le"))
    style_bits = _differing_bits(old_styles, styles)
    first, end = len(text), 0
    for bits, bits_per_cell in ((letter_bits, 32), (style_bits, 8)):
        if bits:
            lowest = (bits & -bits).bit_length() - 1
            highest = bits.bit_length() - 1
            first = min(first, lowest // bits_per_cell)
            end = max(end, highest // bits_per_cell + 1)
    return range(first, end)


def _differing_bits(one: bytes, other: bytes) -> int:
    return int.from_bytes(one, "little") ^ int.from_bytes(other, "little")
