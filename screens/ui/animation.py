"""Things that take time, animations and searches, which a key can cut short."""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

from engine.errors import Refused
from screens.session.bursts import input_within
from screens.session.call import Call
from screens.session.events import Signal
from screens.terminal.events import Click, Input, Key
from screens.terminal.keys import ENTER, ESCAPE, GO
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.screen import Question, Screen

T = TypeVar("T")
SLOW_LINE = 240  # bytes a second that we count on until the terminal has answered
_QUIET_WORK = 0.6  # seconds; work that takes longer is announced, and a key stops it
_LOOK_FOR_REPORT, _LOOK_AT_WORK = 0.05, 0.1  # seconds between looks
_SKIP_KEYS = (Key(ENTER), Key(" "), Key(ESCAPE))


async def pause(screen: Screen, seconds: float) -> bool:
    """Show the screen for a moment, and until the line has carried it. False if a key cuts in."""
    start = time.monotonic()
    return await linger(screen.call, await screen.paint(), seconds, start)


async def linger(call: Call, bytes_sent: int, seconds: float, start: float | None = None) -> bool:
    """The wait of `pause`, after those bytes were sent at `start` or just now."""
    start = start or time.monotonic()
    seconds_on_slow_line = bytes_sent / SLOW_LINE
    asked = call.display.kind.takes_escapes and seconds_on_slow_line > seconds
    if asked:
        call.ask_cursor()
    while True:
        delivered = asked and not call.keyboard.reports_awaited
        duration = seconds if delivered else max(seconds, seconds_on_slow_line)
        left = start + duration - time.monotonic()
        if left <= 0:
            return True
        if call.line.closed:
            return False
        event = await call.next_event(min(left, _LOOK_FOR_REPORT), refreshing=False)
        if not isinstance(event, Signal):
            if not _only_skips(event):
                call.keyboard.put_back(event)  # typed ahead, so it still counts
            return False


async def wait_until_delivered(screen: Screen) -> bool:
    """Show the screen, and wait for a sign that the caller has got it. False if the line drops first.

    A sign is a key, which is kept, or the terminal's answer, or the time that a slow line would need.
    """
    call = screen.call
    if call.line.closed and not call.keyboard.has_more():
        return False
    until = time.monotonic() + await screen.paint() / SLOW_LINE
    if call.display.scrolling:  # it stays on the paper
        return True
    asked = call.display.kind.takes_escapes
    if asked:
        call.ask_cursor()
    while True:
        event = await input_within(call, _LOOK_FOR_REPORT)
        if event:
            call.keyboard.put_back(event)
        if event or (asked and not call.keyboard.reports_awaited):
            return True
        if call.line.closed or time.monotonic() > until:
            return not call.line.closed


def _only_skips(event: Input) -> bool:
    return isinstance(event, Click) or event in _SKIP_KEYS


async def wait_for(screen: Screen, work: Coroutine[Any, Any, T], doing: str) -> T:
    """Wait for a search. Any key, or the end of the call, stops it."""
    call = screen.call
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=0 if call.line.closed else _QUIET_WORK)
        screen.question = Question(((" ", "stop"),), Message(screen.say(doing), palette.NOTICE))
        while not task.done():
            await screen.paint()
            event = await call.next_event(_LOOK_AT_WORK, refreshing=False)
            if event == Key(GO):
                call.keyboard.put_back(Key(GO))
            if not isinstance(event, Signal):
                raise Refused("stopped")
        return task.result()
    finally:
        screen.question = None
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
