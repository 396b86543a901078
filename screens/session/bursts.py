"""Telling what a caller meant for this screen from what was already on its way.

A terminal without bracketed paste sends pasted text as keys. All that gives it away is that they come
in a burst, faster than anyone types.
"""

import time

from screens.session.call import Call
from screens.session.events import CallEnded, Signal
from screens.terminal.events import Click, Input, Key
from screens.terminal.keys import ARROWS, GO, REPAINT

BURST_GAP = 0.1  # seconds; even at 300 baud, pasted characters come closer than this
ALREADY_ON_ITS_WAY = 0.05  # seconds to wait for what was typed ahead; a character takes less at 300 baud
_GAP_WITHIN_BURST = 0.25  # once it is known to be one, the network may hold a packet back
_REPORT_WAIT, _REPORT_WAIT_IF_NEVER_SEEN = 2.0, 0.2
_REPORT_POLL = 0.02


async def input_within(call: Call, seconds: float) -> Input | None:
    """The next input, if it is waiting or comes in time. The screen is not redrawn meanwhile."""
    until = time.monotonic() + seconds
    while True:
        try:
            event = await call.next_event(until - time.monotonic(), refreshing=False)
        except CallEnded as ended:
            if ended.reason:
                raise
            return None  # a hang-up: what was typed before it still counts
        if event is Signal.TIMEOUT:
            return None
        if not isinstance(event, Signal):
            return event


async def drop_burst(call: Call) -> bool:
    """Drop input until the line is quiet. True if there was any.

    Draw nothing before this returns: a script that answers what it sees at once would lose its answer.
    """
    dropped, gap = False, BURST_GAP
    while event := await input_within(call, gap):
        if _is_never_pasted(event):
            call.keyboard.put_back(event)
            break
        dropped, gap = True, _GAP_WITHIN_BURST
    return dropped


async def came_before_report(call: Call) -> bool:
    """Whether the latest input was sent before the terminal got our last `Call.ask_cursor`.

    A terminal answers in order, so this holds however slow the line is. False if it does not answer.
    """
    keyboard = call.keyboard
    awaited = keyboard.reports_awaited
    if not awaited:
        return False
    patience = _REPORT_WAIT if keyboard.answers_reports else _REPORT_WAIT_IF_NEVER_SEEN
    until = time.monotonic() + patience
    later: list[Input] = []
    while keyboard.reports_awaited == awaited and time.monotonic() < until:
        event = await input_within(call, _REPORT_POLL)
        if event:
            later.append(event)
        elif call.line.closed:
            break
    keyboard.put_back(*later)
    if keyboard.reports_awaited < awaited:
        return True
    keyboard.reports_awaited = 0
    return False


def _is_never_pasted(event: Input) -> bool:
    if isinstance(event, Key):
        return event.name in ARROWS or event.name in (REPAINT, GO)
    return isinstance(event, Click)
