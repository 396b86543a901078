"""Recognises a client that edits each line itself and sends it whole: `nc`, PuTTY's Raw, a MUD client.

It gives itself away by a packet that holds one line of text and its LF. A single key without a line end
proves the opposite, for good; and a packet of several lines, as from a script or a paste, proves nothing.
"""

import asyncio
import re

from door.ways.stream import StreamLine
from engine.limits import Limits

# A client may write a line and its end apart, so text without an end is held back for that long.
_SECONDS_IF_UNKNOWN, _SECONDS_IF_RECOGNISED = 0.02, 0.2
_LONGEST_LINE = 4096
# A terminal's answers, and Ctrl-C, do not wait for Enter.
_SENT_AT_ONCE = re.compile(rb"\x1b\[[=?]?[\d;]*[Rc]|\x03")
_ONE_LINE = re.compile(rb"[^\r\n]+\r?\n")
_ESCAPE_AT_LINE_END = re.compile(rb"\x1b(?=[\r\n])")  # the decoder would take it for Alt with Enter
_ESCAPE_KEY = b"\x1b[27u"
_ENTER_OF_A_KEYBOARD = re.compile(rb"\r(?!\n|\Z)")


class LineModeLine(StreamLine):
    """A line whose client may be one of those."""

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self.seems_to_send_lines: bool | None = None  # None: nothing has shown it yet
        self._held = b""
        self._holding: asyncio.TimerHandle | None = None

    def watch_for_lines(self, typed: bytes) -> bytes:
        """For `unwrap`: what of the caller's bytes may be passed on now."""
        if self.seems_to_send_lines is False and not self._held:  # as at nearly every key
            return typed
        self._held += typed
        text = _SENT_AT_ONCE.sub(b"", self._held)
        if (
            self.seems_to_send_lines is False
            or _ENTER_OF_A_KEYBOARD.search(text)
            or len(text) > _LONGEST_LINE
        ):
            self._conclude(sends_lines=False)
        elif _ONE_LINE.fullmatch(text):
            self._conclude(sends_lines=True)
        elif text and not text.endswith(b"\n"):
            self._wait_for_line_end()
            return b""
        if self.seems_to_send_lines:
            return _ESCAPE_AT_LINE_END.sub(_ESCAPE_KEY, self._take_held())
        return self._take_held()

    def follow_line_mode(self) -> None:
        """Tells the call. A protocol that can negotiate the echo overrides this."""
        self.sends_lines = self.echoes_itself = bool(self.seems_to_send_lines)

    def hang_up(self) -> None:
        self.inbox += self._take_held()
        super().hang_up()

    def _conclude(self, sends_lines: bool) -> None:
        self.seems_to_send_lines = sends_lines
        self.follow_line_mode()

    def _take_held(self) -> bytes:
        if self._holding:
            self._holding.cancel()
        held, self._held, self._holding = self._held, b"", None
        return held

    def _wait_for_line_end(self) -> None:
        if not self._holding:
            seconds = _SECONDS_IF_RECOGNISED if self.seems_to_send_lines else _SECONDS_IF_UNKNOWN
            self._holding = asyncio.get_running_loop().call_later(seconds, self._no_line_end_came)

    def _no_line_end_came(self) -> None:
        self._conclude(sends_lines=False)
        self.inbox += self._take_held()
        self.wake()
