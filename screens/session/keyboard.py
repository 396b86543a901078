"""The keys that have arrived on a line, decoded for the terminal in use."""

import time
from collections import deque

from screens.session.line import Line
from screens.terminal.echo import EchoFilter
from screens.terminal.keys import Click, CursorReport, Decoder

ESCAPE_WAIT = 1.0  # a modem may hold back the rest of a sequence this long
_PAUSE = 0.1


class Keyboard:
    USUAL_STEP = 128

    def __init__(self, line: Line, decoder: Decoder) -> None:
        self.keys: deque[str | Click] = deque()
        self.step = self.USUAL_STEP  # bytes decoded at a time
        self.reports_awaited = 0
        self.echo: EchoFilter | None = None
        self._line = line
        self._decoder = decoder
        self._last_byte = 0.0

    def use(self, decoder: Decoder) -> None:
        decoder.continue_from(self._decoder)
        self._decoder = decoder

    @property
    def lapses_at(self) -> float | None:
        return self._last_byte + ESCAPE_WAIT if self._decoder.undecided else None

    def read(self) -> None:
        """Decodes a little at a time, so that a flood of input cannot hold up other callers."""
        now = time.monotonic()
        if data := self._line.take(self.step):
            events = self._decoder.feed(
                self.echo.typed(data) if self.echo else data, now - self._last_byte > _PAUSE
            )
            self._last_byte = now
        else:
            events = self._decoder.lapse() if now >= (self.lapses_at or now + 1) else []
        for event in events:
            if isinstance(event, CursorReport):
                self.reports_awaited = max(0, self.reports_awaited - 1)
            else:
                self.keys.append(event)
