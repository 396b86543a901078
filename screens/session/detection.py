"""Finding out what terminal is calling: by what it reports, then by a probe, then by asking."""

import time

from screens.session.call import Call, CallEnded
from screens.terminal.ansi import ASK_CURSOR
from screens.terminal.echo import EchoFilter
from screens.terminal.keys import ENTER, INTERRUPT, CursorReport
from screens.terminal.kinds import KINDS, Kind, kind_named

# Two bytes that fill one cell in UTF-8 and two in CP437, and are harmless elsewhere.
_CHARSET_PROBE = b"\r" + "é".encode() + ASK_CURSOR
_SIZE_PROBE = b"\x1b[255B\x1b[255C" + ASK_CURSOR
_ASK_AFTER = 0.5  # seconds from the start, for a caller who has answered nothing
_SLOW_ANSWER = 1.0
_CHOICES = {str(number): kind for number, kind in enumerate(KINDS.values(), 1)}


async def identify(call: Call) -> Kind | None:
    start = time.monotonic()
    await call.line.negotiate()
    if kind := kind_named(call.line.terminal_name):
        return kind
    call.keyboard.echo = EchoFilter()
    speaks_telnet = bool(call.line.terminal_name)
    report = await _probe(
        call, _CHARSET_PROBE, time.monotonic() + _SLOW_ANSWER if speaks_telnet else start + _ASK_AFTER
    )
    if not report:
        return kind_named(call.line.terminal_name)  # on a slow line it may have come meanwhile
    if not call.line.size and (corner := await _probe(call, _SIZE_PROBE, time.monotonic() + _SLOW_ANSWER)):
        call.line.size = corner.column, corner.row
    return KINDS["utf8" if report.column == 2 else "ansi"]


async def _probe(call: Call, probe: bytes, until: float) -> CursorReport | None:
    """Leaves the caller's own bytes in the inbox, to be decoded once we know how."""
    call.send(probe)
    line = call.line
    while not line.closed and time.monotonic() < until and not kind_named(line.terminal_name):
        start = line.inbox.rfind(b"\x1b[", 0, line.inbox.rfind(b"R") + 1)
        answer = bytes(line.inbox[start : line.inbox.find(b"R", start) + 1]) if start >= 0 else b""
        for event in KINDS["plain"].decoder().feed(answer):
            if isinstance(event, CursorReport):
                del line.inbox[start : start + len(answer)]
                return event
        await line.wait(until - time.monotonic())
    return None


async def ask_terminal(call: Call, current: Kind | None = None) -> Kind:
    """Upper-case ASCII within 32 columns is what every one of them can show. Enter keeps `current`."""
    if current:
        call.display.release()
    lines = ["", "", "TERMINAL", *(f"{digit} {kind.label.upper()}" for digit, kind in _CHOICES.items())]
    question = "".join(f"{line} \r\n" for line in lines).encode() + b"PRESS 1-6: "
    call.send(question)
    keyboard = call.keyboard
    while True:
        keyboard.step = 1  # what is typed after the digit belongs to the new terminal
        try:
            key = await call.next_event(refreshing=False)
        finally:
            keyboard.step = keyboard.USUAL_STEP
        if key in _CHOICES:
            return _CHOICES[str(key)]
        if not current and (named := kind_named(call.line.terminal_name)):
            return named
        if current and key in (ENTER, "q", "Q"):
            return current
        if key == INTERRUPT:
            raise CallEnded(None)
        if key == ENTER and not call.line.inbox:
            call.send(question)
