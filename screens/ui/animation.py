"""Things that take time, animations and searches, which a key can cut short."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, TypeVar

from engine.errors import Refused
from screens.session.call import REDRAW, TIMEOUT
from screens.terminal.ansi import ASK_CURSOR
from screens.terminal.keys import ENTER, ESCAPE, Click
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.screen import Question, Screen

T = TypeVar("T")
SLOW_LINE = 240  # bytes a second that we count on until the terminal has answered
_QUIET_WORK = 0.6  # work that takes longer than this is announced, and a key stops it


async def animate(screen: Screen, steps: Iterable[Callable[[], object]], seconds: float, most: float) -> bool:
    """Show each step for `seconds`. False if a key, or `most` seconds in all, cut it short."""
    end = time.monotonic() + most
    for step in steps:
        step()
        if not await pause(screen, seconds) or time.monotonic() > end:
            return False
    return True


async def pause(screen: Screen, seconds: float) -> bool:
    """Show the screen for a moment, and until the line has carried it. False if a key cuts in."""
    call, keyboard = screen.call, screen.call.keyboard
    start, sent = time.monotonic(), await screen.paint()
    asked = call.display.kind.takes_escapes and sent > seconds * SLOW_LINE
    if asked:
        keyboard.reports_awaited += 1
        call.send(ASK_CURSOR)
    while True:
        delivered = asked and not keyboard.reports_awaited
        left = start + max(seconds, 0 if delivered else sent / SLOW_LINE) - time.monotonic()
        if left <= 0:
            return True
        if call.line.closed:
            return False
        event = await call.next_event(min(left, 0.05), refreshing=False)
        if event not in (REDRAW, TIMEOUT):
            if event not in (ENTER, " ", ESCAPE) and not isinstance(event, Click):
                keyboard.keys.appendleft(event)  # typed ahead, so it still counts
            return False


async def wait_for(screen: Screen, work: Coroutine[Any, Any, T], doing: str) -> T:
    """Wait for a search. Any key, or the end of the call, stops it."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=0 if screen.call.line.closed else _QUIET_WORK)
        screen.question = Question(((" ", "stop"),), Message(screen.say(doing), palette.NOTICE))
        while not task.done():
            await screen.paint()
            if await screen.call.next_event(0.1, refreshing=False) not in (REDRAW, TIMEOUT):
                raise Refused("stopped")
        return task.result()
    finally:
        screen.question = None
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
