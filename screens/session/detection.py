"""Finding out what terminal is calling: by what it reports, then by a probe, then by asking.

A name that we know is believed at once. If it was wrong about the character set, `probes.py` soon tells.
"""

import re
import time

from screens.session import probes
from screens.session.call import Call
from screens.session.line import Line
from screens.terminal.echo import EchoFilter
from screens.terminal.events import CursorReport
from screens.terminal.kinds import ANSI, UTF8, Kind, kind_named

_REPORT = re.compile(rb"\x1b\[(\d{1,4});(\d{1,4})R")
_ASK_AFTER = 0.5  # seconds from the start, for a caller who has answered nothing
_SLOW_ANSWER = 1.0


async def identify(call: Call) -> Kind | None:
    """None if the caller has to be asked."""
    line = call.line
    answer_by = time.monotonic() + _ASK_AFTER
    await line.negotiate()
    if kind := kind_named(line.terminal_name):
        call.terminal.named_kind = kind
        return kind
    if line.terminal_name:  # it speaks telnet, so it is worth waiting for
        answer_by = time.monotonic() + _SLOW_ANSWER
    call.keyboard.echo = EchoFilter()
    cursor = await _probe(call, probes.CHARSET, answer_by)
    if not cursor:
        return kind_named(line.terminal_name)  # on a slow line it may have come meanwhile
    call.keyboard.answers_reports = True
    if not line.size:
        corner = await _probe(call, probes.SIZE, time.monotonic() + _SLOW_ANSWER)
        if corner:
            line.size = corner.column, corner.row
    return UTF8 if cursor.column == probes.AFTER_ONE_CELL else ANSI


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
