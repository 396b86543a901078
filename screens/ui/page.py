"""The part of the screen that a screen draws on, with the means to lay out text."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.names import Person
from screens.terminal.canvas import Canvas, Stamp, Style, run
from screens.terminal.kinds import Kind
from screens.text.words import shortened, wrapped
from screens.ui import palette

WIDE = 78  # from this many columns, a page has its wide layout
COLUMN = 76  # text keeps to this width in a large window
Overlay = Callable[[], list[Stamp]]


class Zone(NamedTuple):
    """A place to click. `target` is a key to press, or takes the place within the zone."""

    x: int
    y: int
    width: int
    height: int
    target: str | Callable[[int, int], Awaitable[None]]
    field_size: tuple[int, int] | None = None  # of a board that may be too fine for a finger


class Mention(NamedTuple):
    """Where a caller's name stands. A `PeoplePager` makes it lead to their profile."""

    x: int
    y: int
    width: int
    person: Person


def _no_overlay() -> list[Stamp]:
    return []


class Page(Canvas):
    def __init__(self, kind: Kind, width: int, height: int) -> None:
        super().__init__(width)
        self.kind = kind
        self.height = height
        self.spell = kind.charset.spell
        self.zones: list[Zone] = []
        self.mentions: list[Mention] = []
        self.overlay: Overlay = _no_overlay  # the cursor and what follows it; asked again at each step
        self.focus_row = 0  # stays in view when a short window cannot show all
        self.pinned_rows = 0  # so do this many at the top
        self.has_list = False  # in which the arrows choose a row
        self.has_login_form = False  # which a browser lays over it
        self.scrolling = kind.scrolling
        self.wide = width >= WIDE
        self.left = self._left_margin()
        self.span = min(COLUMN, width - self.left)  # of the text column that starts at `left`
        if kind.is_touched:  # a phone has no border round its last column
            self.span -= 1

    def _left_margin(self) -> int:
        if self.wide:
            return max(2, (self.width - COLUMN) // 2)
        return 0 if self.scrolling else 1

    def scratch(self) -> "Page":
        """An empty page like this one, to draw a block on before it is known where it goes."""
        return Page(self.kind, self.width, self.height)

    def text_block(self, text: str, style: Style = palette.TEXT) -> "Page":
        block = self.scratch()
        block.paragraph(self.left, 0, text, self.span, style)
        return block

    def put(self, x: int, y: int, text: str, style: Style = palette.TEXT) -> int:
        """Returns the column after the last one written."""
        return self.stamp(x, y, run(self.spell(text), style))

    def fit(self, x: int, y: int, text: str, width: int, style: Style = palette.TEXT) -> int:
        """For callers' own text, which may be too long."""
        return self.put(x, y, shortened(self.spell(text), width), style)

    def right(self, end: int, y: int, text: str, style: Style = palette.TEXT) -> int:
        """Returns the first column written."""
        text = self.spell(text)
        self.stamp(end - len(text), y, run(text, style))
        return end - len(text)

    def centre(self, y: int, text: str, style: Style = palette.TEXT) -> int:
        """Returns the row after the last one written."""
        for line in wrapped(self.spell(text), self.span):
            self.put(max(self.left, self.centred(len(line))), y, line, style)
            y += 1
        return y

    def centred(self, width: int) -> int:
        """The column at which something so wide starts. Paper has no known middle."""
        if self.scrolling:
            return 0
        return max(0, (self.width - width) // 2)

    def paragraph(self, x: int, y: int, text: str, width: int, style: Style = palette.TEXT) -> int:
        """Returns the row after the last one written."""
        for line in wrapped(self.spell(text), width):
            self.stamp(x, y, run(line, style))
            y += 1
        return y

    def paragraph_within(self, x: int, y: int, text: str, width: int, style: Style, bottom: int) -> int:
        """Leaves the paragraph out if it would pass `bottom`."""
        lines = wrapped(self.spell(text), width)
        if y + len(lines) > bottom:
            return y
        return self.paragraph(x, y, text, width, style)

    def heading(self, x: int, y: int, text: str, width: int) -> int:
        end = self.put(x, y, text, palette.HEADING)
        if self.scrolling:
            self.put(end, y, ":")
        elif end + 1 < x + width:
            self.put(end + 1, y, "─" * (x + width - end - 1), palette.FAINT)
        return y + 1

    def hotkey(self, x: int, y: int, key: str, label: str, style: Style = palette.STRONG) -> int:
        """A key and what it does, which can also be clicked."""
        shown = f"[{key.upper()}]" if self.scrolling else f" {key.upper()} "
        key_end = self.put(x, y, shown, palette.KEY)
        end = self.put(key_end + 1, y, label, style)
        self.zones.append(Zone(x, y, end - x, 1, key))
        return end
