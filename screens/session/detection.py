"""Finding out what terminal is calling: by what it reports, then by a probe, then by asking."""

import re
import time

from screens.session.call import Call
from screens.session.events import CallEnded
from screens.session.line import Line
from screens.terminal.ansi import ASK_CURSOR
from screens.terminal.echo import EchoFilter
from screens.terminal.events import CursorReport, Key
from screens.terminal.keys import ENTER, INTERRUPT
from screens.terminal.kinds import ANSI, KINDS, UTF8, Kind, kind_named

# Two bytes that fill one cell in UTF-8 and two in CP437, and are harmless elsewhere.
_CHARSET_PROBE = b"\r" + "é".encode() + ASK_CURSOR
_SIZE_PROBE = b"\x1b[255B\x1b[255C" + ASK_CURSOR
_REPORT = re.compile(rb"\x1b\[(\d{1,4});(\d{1,4})R")
_ASK_AFTER = 0.5  # seconds from the start, for a caller who has answered nothing
_SLOW_ANSWER = 1.0
_CHOICES = {str(number): kind for number, kind in enumerate(KINDS.values(), 1)}


async def identify(call: Call) -> Kind | None:
    """None if the caller has to be asked."""
    line = call.line
    answer_by = time.monotonic() + _ASK_AFTER
    await line.negotiate()
    if kind := kind_named(line.terminal_name):
        return kind
    if line.terminal_name:  # it speaks telnet, so it is worth waiting for
        answer_by = time.monotonic() + _SLOW_ANSWER
    call.keyboard.echo = EchoFilter()
    cursor = await _probe(call, _CHARSET_PROBE, answer_by)
    if not cursor:
        return kind_named(line.terminal_name)  # on a slow line it may have come meanwhile
    call.keyboard.answers_reports = True
    if not line.size:
        corner = await _probe(call, _SIZE_PROBE, time.monotonic() + _SLOW_ANSWER)
        if corner:
            line.size = corner.column, corner.row
    return UTF8 if cursor.column == 2 else ANSI


async def _probe(call: Call, probe: bytes, until: float) -> CursorReport | None:
    call.send(probe)
    line = call.line
    while not line.closed and time.monotonic() < until and not kind_named(line.terminal_name):
        if report := _take_report(line):
            return report
        await line.wait(until - time.monotonic())
    return None


def _take_report(line: Line) -> CursorReport | None:
    """Leaves the caller's own bytes in the inbox, to be decoded once we know how."""
    found = _REPORT.search(bytes(line.inbox))
    if not found:
        return None
    del line.inbox[found.start() : found.end()]
    return CursorReport(row=int(found[1]), column=int(found[2]))


async def ask_terminal(call: Call, current: Kind | None = None) -> Kind:
    """The TERMINAL question. Enter keeps `current`."""
    if current and current.is_browser:  # which cannot be mistaken
        return current
    if current:
        call.display.release()
    if call.notices:
        call.notices.redraw = None  # no screen is on show
    call.send(_question())
    while True:
        key = await _next_key_alone(call)
        if key in _CHOICES:
            return _CHOICES[key]
        if current and key in (ENTER, "q", "Q"):
            return current
        named_meanwhile = kind_named(call.line.terminal_name)
        if named_meanwhile and not current:
            return named_meanwhile
        if key == INTERRUPT:
            raise CallEnded(None)
        if key == ENTER and not call.line.inbox:
            call.send(_question())


def _question() -> bytes:
    """Upper-case ASCII within 32 columns is what every one of them can show."""
    lines = ["", "", "TERMINAL"]
    lines += [f"{digit} {kind.label.upper()}" for digit, kind in _CHOICES.items()]
    lines.append(f"PRESS 1-{len(_CHOICES)}: ")
    return " \r\n".join(lines).encode()


async def _next_key_alone(call: Call) -> str:
    """Decodes no further, since what follows the digit belongs to the new terminal. Empty if it is no key."""
    keyboard = call.keyboard
    keyboard.step = 1
    try:
        event = await call.next_event(refreshing=False)
    finally:
        keyboard.step = keyboard.USUAL_STEP
    return event.name if isinstance(event, Key) else ""
