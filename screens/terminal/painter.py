"""Sends only what differs from what the terminal shows. Subclasses supply a terminal's codes."""

from abc import ABC, abstractmethod
from collections import OrderedDict

from screens.terminal.canvas import Frame, Row, Style, blank_row
from screens.terminal.charsets import Charset

_PAPER = 0x70
_ON_BLACK = bytes(range(16))
_CHANGES_KEPT = 1024
# The bytes for a change of a row, and the cursor and pen after it.
_known_changes: OrderedDict[object, tuple[bytes, tuple[int, int] | None, int]] = OrderedDict()


class Painter(ABC):
    def __init__(self, charset: Charset) -> None:
        self._charset = charset
        self._shown: list[Row] | None = None
        self._cursor: tuple[int, int] | None = None  # None: not known
        self._pen = -1  # the subclass's idea of the terminal's colours; -1: not known

    def forget(self) -> None:
        """Paint the next frame from scratch."""
        self._shown, self._cursor, self._pen = None, None, -1

    def paint(self, frame: Frame) -> bytes:
        rows, shown = frame.rows, self._shown
        changed = [y for y, row in enumerate(rows) if shown is None or row != shown[y]]
        if shown is None:
            data = self._from_scratch(rows)
        else:
            before = self._cursor, self._pen
            data = b"".join([self._row(y, shown[y], rows[y]) for y in changed])
            if len(changed) > len(rows) // 2:  # a new screen: clearing first may be shorter
                patched = self._cursor, self._pen
                self._cursor, self._pen = before
                if len(fresh := self._from_scratch(rows)) < len(data):
                    data = fresh
                else:
                    self._cursor, self._pen = patched
        self._shown = rows
        return data + self._rest_cursor(frame)

    def _from_scratch(self, rows: list[Row]) -> bytes:
        cleared = self._clear()
        self._cursor = (0, 0)
        blank = blank_row(len(rows[0][0]))
        return cleared + b"".join([self._row(y, blank, row) for y, row in enumerate(rows) if row != blank])

    def _row(self, y: int, old: Row, new: Row) -> bytes:
        """Remembered for all callers: prompts, bars and cursor steps come round again and again."""
        change = type(self), y, old, new, self._cursor, self._pen
        known = _known_changes.pop(change, None) or (self._patch(y, old, new), self._cursor, self._pen)
        _known_changes[change] = known
        if len(_known_changes) > _CHANGES_KEPT:  # one at a time: emptying and refilling wakes the collector
            _known_changes.popitem(last=False)
        data, self._cursor, self._pen = known
        return data

    def _patch(self, y: int, old: Row, new: Row) -> bytes:
        (old_text, old_styles), (text, styles) = old, new
        changed = [
            x
            for x in _differing_span(old, new)
            if old_text[x] != text[x] or (old_styles[x] ^ styles[x]) & (_PAPER if text[x] == " " else 0xFF)
        ]
        end = max(len(text.rstrip(" ")), len(styles.rstrip(_ON_BLACK)))
        out = []
        for index, x in enumerate(changed):
            if self._cursor != (x, y):
                out.append(self._reach(x, y, new))
            if x >= end and len(changed) - index > 3 and (erase := self._erase_to_end()):
                out.append(erase)
                break
            out.append(self._cell(text[x], styles[x]))
            self._cursor = (x + 1, y) if x + 1 < len(text) or self._has_spare_column else None
        return b"".join(out)

    def _reach(self, x: int, y: int, row: Row) -> bytes:
        """Move the cursor, or write a few unchanged cells again if that is shorter."""
        start, pen = self._cursor, self._pen
        if start and start[1] == y and 0 < x - start[0] <= 3:
            again = b"".join([self._cell(row[0][at], row[1][at]) for at in range(start[0], x)])
            if self._pen == pen and len(again) < len(self._move(x, y)):
                self._cursor = (x, y)
                return again
            self._pen = pen
        return self._go(x, y)

    def _go(self, x: int, y: int) -> bytes:
        data = b"" if self._cursor == (x, y) else self._move(x, y)
        self._cursor = (x, y)
        return data

    def _rest_cursor(self, frame: Frame) -> bytes:
        return self._go(*frame.cursor)

    def _erase_to_end(self) -> bytes:
        return b""

    _has_spare_column = False  # otherwise terminals differ on where the cursor is after the last column

    @abstractmethod
    def _clear(self) -> bytes: ...

    @abstractmethod
    def _move(self, x: int, y: int) -> bytes:
        """Must not change the pen."""

    @abstractmethod
    def _cell(self, character: str, cell_style: Style) -> bytes: ...

    @abstractmethod
    def finish(self) -> bytes:
        """Leave the terminal as a shell or BBS expects it, on a fresh line."""


def _differing_span(old: Row, new: Row) -> range:
    """From the first cell that differs to the last. Rows compared as integers need no loop."""
    letters = int.from_bytes(old[0].encode("utf-32-le"), "little") ^ int.from_bytes(
        new[0].encode("utf-32-le"), "little"
    )
    styles = int.from_bytes(old[1], "little") ^ int.from_bytes(new[1], "little")
    first, end = len(new[0]), 0
    for bits, per_cell in ((letters, 32), (styles, 8)):
        if bits:
            first = min(first, ((bits & -bits).bit_length() - 1) // per_cell)
            end = max(end, (bits.bit_length() - 1) // per_cell + 1)
    return range(first, end)
