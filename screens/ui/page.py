"""The part of the screen that a screen draws on, with the means to lay out text."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from screens.terminal.canvas import Canvas, Stamp, Style, run
from screens.terminal.kinds import Kind
from screens.text.words import shortened, wrapped
from screens.ui import palette

WIDE = 78
COLUMN = 76  # text keeps to this width in a large window
Overlay = Callable[[], list[Stamp]]


class Zone(NamedTuple):
    """A place to click. `target` is a key to press, or takes the place within the zone."""

    x: int
    y: int
    width: int
    height: int
    target: str | Callable[[int, int], Awaitable[None]]


class Page(Canvas):
    def __init__(self, kind: Kind, width: int, height: int) -> None:
        super().__init__(width)
        self.kind = kind
        self.height = height
        self.spell = kind.charset.spell
        self.zones: list[Zone] = []
        self.overlay: Overlay = list  # the cursor and what follows it; asked again at each step
        self.focus_row = 0  # stays in view when a short window cannot show all
        self.scrolling = kind.scrolling
        self.wide = width >= WIDE
        self.left = max(2, (width - COLUMN) // 2) if self.wide else 0 if self.scrolling else 1
        self.span = min(COLUMN, width - self.left)  # of the text column that starts at `left`

    def scratch(self) -> "Page":
        return Page(self.kind, self.width, self.height)

    def text_block(self, text: str, style: Style = palette.TEXT) -> "Page":
        block = self.scratch()
        block.paragraph(self.left, 0, text, self.span, style)
        return block

    def put(self, x: int, y: int, text: str, style: Style = palette.TEXT) -> int:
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
            self.put(self.centred(len(line)), y, line, style)
            y += 1
        return y

    def centred(self, width: int) -> int:
        return 0 if self.scrolling else max(0, (self.width - width) // 2)

    def paragraph(self, x: int, y: int, text: str, width: int, style: Style = palette.TEXT) -> int:
        """Returns the row after the last one written."""
        for line in wrapped(self.spell(text), width):
            self.stamp(x, y, run(line, style))
            y += 1
        return y

    def paragraph_within(self, x: int, y: int, text: str, width: int, style: Style, bottom: int) -> int:
        """Leaves the paragraph out if it would pass `bottom`."""
        fits = y + len(wrapped(self.spell(text), width)) <= bottom
        return self.paragraph(x, y, text, width, style) if fits else y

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
        end = self.put(self.put(x, y, shown, palette.KEY) + 1, y, label, style)
        self.zones.append(Zone(x, y, end - x, 1, key))
        return end
