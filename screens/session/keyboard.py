"""The input that has arrived on a line, decoded for the terminal in use."""

import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from screens.session.line import Line
from screens.session.probes import Probes
from screens.terminal.decoder import Decoder
from screens.terminal.events import Click, Input, Key, Paste, Report, TerminalEvent
from screens.terminal.keys import ENTER

if TYPE_CHECKING:  # a door starts without it
    from screens.terminal.echo import EchoFilter

ESCAPE_WAIT = 1.0  # seconds for which a modem may hold back the rest of a sequence
PASTE_WAIT = 3.0  # and for which a line may stall in the middle of a paste
DOUBLE_CLICK = 0.5
_PAUSE = 0.1  # bytes that are further apart than this came from two presses
_WITHOUT_PARITY = bytes(range(128)) * 2


class Keyboard:
    USUAL_STEP = 128

    def __init__(self, line: Line, decoder: Decoder) -> None:
        self.step = self.USUAL_STEP  # bytes decoded at a time, so that a flood cannot hold up other callers
        self.echo: EchoFilter | None = None
        self.reports_awaited = 0  # cursor reports that were asked for, and have not been reached yet
        self.answers_reports = False  # whether one has ever come
        self.without_noise: Callable[[bytes, bool], bytes] | None = None  # while a name is awaited
        self.probes = Probes()
        self.is_mid_line = False  # within a line that came whole, whose Enter is still to be taken
        self.text_awaits_enter = False  # the latest key went into a prompt; whoever shows that says so
        self._line = line
        self._decoder = decoder
        self._events: deque[TerminalEvent] = deque()
        self._last_byte_at = 0.0
        self._last_click: Click | None = None
        self._last_click_at = 0.0

    def use(self, decoder: Decoder) -> None:
        decoder.continue_from(self._decoder)
        self._decoder = decoder
        self.without_noise = None  # it judged by the keys of the terminal before

    @property
    def lapses_at(self) -> float | None:
        """When silence will settle what the decoder has begun."""
        if self._decoder.in_paste:
            return self._last_byte_at + PASTE_WAIT
        if self._decoder.holds_a_key:
            return self._last_byte_at + _PAUSE
        if self._decoder.undecided:
            return self._last_byte_at + ESCAPE_WAIT
        return None

    def has_more(self) -> bool:
        """Whether anything is waiting. It may still turn out to be no input."""
        if not self._events:
            self._decode()
        return bool(self._events or self._line.inbox)

    def take(self) -> Input | None:
        """The next input that has been decoded. Reports are noted as they are passed."""
        while self._events:
            event = self._events.popleft()
            if isinstance(event, (Key, Click, Paste)):
                return event
            self._note(event)
        return None

    def is_spare_enter(self, event: Input) -> bool:
        """To be told each input of a client that sends whole lines.

        Its Enter is one of its own only on an empty line, or after text in a prompt. After a hotkey it has
        merely sent that key on its way.
        """
        is_enter = event == Key(ENTER)
        is_spare = is_enter and self.is_mid_line and not self.text_awaits_enter
        self.is_mid_line = not is_enter
        self.text_awaits_enter = False
        return is_spare

    def put_back(self, *inputs: Input) -> None:
        self._events.extendleft(reversed(inputs))

    def discard(self) -> None:
        """Forget all that was typed ahead."""
        self._events.clear()
        self._line.inbox.clear()
        self.reports_awaited = 0
        self.probes.give_up()
        self.is_mid_line = False

    def _note(self, report: Report) -> None:
        self.answers_reports = True
        if not self.probes.take(report):
            self.reports_awaited = max(0, self.reports_awaited - 1)

    def _decode(self) -> None:
        now = time.monotonic()
        data = self._line.take(self.step)
        if not data:
            if self.lapses_at is not None and now >= self.lapses_at:
                self._events += self._decoder.lapse()
            return
        if self._line.has_parity:
            data = data.translate(_WITHOUT_PARITY)
        if self.echo:
            data = self.echo.typed(data)
        after_pause = now - self._last_byte_at > _PAUSE
        if self.without_noise:
            data = self.without_noise(data, after_pause)
        for event in self._decoder.feed(data, after_pause):
            if isinstance(event, Click):
                event = self._marked_if_double(event, now)
            self._events.append(event)
        self._last_byte_at = now

    def _marked_if_double(self, click: Click, now: float) -> Click:
        is_double = click == self._last_click and now - self._last_click_at < DOUBLE_CLICK
        self._last_click, self._last_click_at = click, now
        return Click(click.x, click.y, is_double)
