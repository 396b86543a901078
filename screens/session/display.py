"""The caller's terminal as it is set now: its kind, its size, its modes, and what it shows."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from screens.terminal.ansi import BRACKETED_PASTE, CHOOSE_FONT, MOUSE, AnsiPainter, Mode
from screens.terminal.canvas import Frame, blank_row
from screens.terminal.kinds import Kind, Size
from screens.terminal.painter import Painter
from screens.terminal.teletype import Sheet, Teletype

if TYPE_CHECKING:
    from screens.terminal.browser import BrowserPainter


class Display:
    def __init__(self, kind: Kind, size: Size, send: Callable[[bytes], None]) -> None:
        self.kind = kind
        self.width, self.rows = size
        self.scrolling = kind.scrolling
        self.is_released = False
        self.own_font = 0  # the terminal's, which it gets back in place of ours
        self._has_our_font = False
        self._has_own_echo = False
        self.holds_picture = False  # in rows that the painter takes for blank, until it starts from scratch
        self._send = send
        self._output = _output_for(kind)
        self._modes_on: set[Mode] = set()

    def show_frame(self, frame: Frame) -> int:
        """For a terminal with a cursor. Returns the number of bytes sent."""
        assert not isinstance(self._output, Teletype)
        if self._has_own_echo:  # until now, so we cannot know what it shows
            self._has_own_echo = False
            self.forget()
        return self._send_counted(self._output.paint(frame))

    def show_frame_beside_echo(self, frame: Frame, has_typed_text: bool, is_secret: bool) -> int:
        """For a terminal that echoes by itself. The 8-bit ones never do, whatever their modem says."""
        if isinstance(self._output, AnsiPainter):
            self._has_own_echo = True
            return self._send_counted(self._output.paint_beside_echo(frame, has_typed_text, is_secret))
        return self.show_frame(frame)

    def show_sheet(self, sheet: Sheet, echoes_itself: bool = False) -> int:
        """For a terminal that only scrolls. Returns the number of bytes sent."""
        assert not isinstance(self._output, Painter)
        if isinstance(self._output, Teletype):
            return self._send_counted(self._output.paint(sheet, echoes_itself))
        return self._send_counted(self._output.paint_sheet(sheet))

    def describe(self, controls: Struct) -> None:
        """For a browser: the controls of the screen that is shown next."""
        assert not isinstance(self._output, Painter | Teletype)
        self._output.describe(controls)

    def resize(self, size: Size) -> None:
        self.width, self.rows = size
        if not self.scrolling:
            self.forget()

    def forget(self) -> None:
        """Show the next screen from scratch."""
        self._output.forget()
        self.holds_picture = False

    def clear_for_picture(self) -> None:
        self.forget()
        self.show_frame(Frame([blank_row(self.width)] * self.rows, (0, 0), typing=False))
        self.holds_picture = True

    def send_picture(self, data: bytes) -> int:
        """Past the painter. Returns the number of bytes sent."""
        assert isinstance(self._output, Painter)
        self._output.forget_cursor_and_pen()
        return self._send_counted(data)

    def end_typed_line(self) -> None:
        if isinstance(self._output, Teletype):
            self._output.enter()

    def note_echoed_key(self) -> None:
        if isinstance(self._output, AnsiPainter):
            self._output.is_typed_on = True

    def note_echoed_line(self) -> None:
        """The terminal has shown a line and its end, which may have scrolled the screen."""
        if isinstance(self._output, Teletype):
            self._output.is_on_fresh_line = True
        else:
            self.forget()

    def prompt_again_if_unanswered(self) -> None:
        if isinstance(self._output, Teletype) and self._output.is_on_fresh_line:
            self._output.enter()

    def ring(self) -> None:
        self._send(self.kind.bell)

    def set_mouse(self, wanted: bool) -> None:
        self._set_mode(MOUSE, wanted)

    def set_bracketed_paste(self, wanted: bool) -> None:
        self._set_mode(BRACKETED_PASTE, wanted)

    def set_font(self, font: int) -> None:
        if not self._has_our_font:
            self._has_our_font = True
            self._send(CHOOSE_FONT % font)
            self.forget()  # what is on show keeps the old one

    def reset_modes(self) -> None:
        if self._has_our_font:
            self._has_our_font = False
            self._send(CHOOSE_FONT % self.own_font)
        self.set_bracketed_paste(False)
        self.set_mouse(False)

    def undoing(self) -> bytes:
        """What `reset_modes` would send now, for a linked board to send if it loses us."""
        font = CHOOSE_FONT % self.own_font if self._has_our_font else b""
        return font + b"".join(mode.off for mode in (BRACKETED_PASTE, MOUSE) if mode in self._modes_on)

    def release(self) -> None:
        """Leave the terminal as a shell or BBS expects it."""
        self.is_released = True
        self.reset_modes()
        self._send_counted(self._output.finish())

    def _set_mode(self, mode: Mode, wanted: bool) -> None:
        has_modes = self.kind.takes_escapes and not self.kind.is_browser
        if wanted and has_modes and mode not in self._modes_on:
            self._modes_on.add(mode)
            self._send(mode.on)
        elif not wanted and mode in self._modes_on:
            self._modes_on.remove(mode)
            self._send(mode.off)

    def _send_counted(self, data: bytes) -> int:
        if data:
            self._send(data)
        return len(data)


def _output_for(kind: Kind) -> "Painter | BrowserPainter | Teletype":
    if kind.is_browser:
        from screens.terminal.browser import BrowserPainter  # a door starts without it

        return BrowserPainter()
    if kind.painter:
        return kind.painter(kind.charset)
    return Teletype()
