"""The sysop's art as an event: what is taller than its place scrolls by, and any key skips to its end.

A terminal is sent the rows directly. So it scrolls them itself, which a slow line can afford, and shows
colours that our cells cannot hold. The screen that follows leaves those rows blank, and so leaves them alone.
"""

import time

from screens.session.bursts import ALREADY_ON_ITS_WAY, input_within
from screens.session.call import Call
from screens.terminal.art_printer import ArtPrinter
from screens.terminal.picture import Picture
from screens.ui import palette
from screens.ui.animation import SLOW_LINE, linger
from screens.ui.art import ROWS_UNDER_ART, draw_art, own_art_left, own_art_rows, suits
from screens.ui.frame import KeyBar, Message, Surround
from screens.ui.page import Page
from screens.ui.view import View

SECONDS_A_ROW = 0.06
SECONDS_TO_ADMIRE = 2.5
LONGEST_SCROLL = 30.0  # seconds, since it counts towards the time for a login
_SECONDS_FOR_ANSWERS = 0.5
_PLAIN_COLOURS = b"\x1b[0;40m"
_ERASE_TO_END = b"\x1b[K"
_SCROLL_UP = b"\x1b[255B\n"  # from the true last row, since a BBS may have told us of fewer


async def present(call: Call, picture: Picture, height: int) -> bool:
    """Its last `height` rows stay on screen, or are left to the next page. False if a key cuts in."""
    last_top = max(0, len(picture) - height)
    if call.line.echoes_itself or (picture.fits_our_cells() and not last_top):
        return True
    if not suits(picture, call.display.kind, call.display.width):
        return True
    if call.display.kind.is_browser:
        return await _scroll(call, _BrowserStage(call, picture, height), last_top)
    goes_on = await _hear_from_terminal(call)
    if not suits(picture, call.display.kind, call.display.width):  # its answers have changed that
        return goes_on
    stage = _TerminalStage(call, picture, height)
    if not goes_on:
        stage.show_from(last_top, is_last=True)
        return False
    return await _scroll(call, stage, last_top)


async def greet(call: Call, picture: Picture) -> None:
    """The title for a caller who needs no login. It goes by itself, and keys typed ahead pass it by."""
    typed_ahead = await input_within(call, ALREADY_ON_ITS_WAY)  # which the terminal's own answers are not
    if typed_ahead:
        call.keyboard.put_back(typed_ahead)
    if typed_ahead or not suits(picture, call.display.kind, call.display.width):
        return
    height = call.display.rows - ROWS_UNDER_ART
    is_skipped = not await present(call, picture, height)
    if not is_skipped:
        page = Page(call.display.kind, call.display.width, height)
        if not call.display.holds_picture:
            draw_art(page, "title", height, picture)
        sent = _show_with_hint(call, page)
        await linger(call, sent, SECONDS_TO_ADMIRE)
    call.display.forget()


async def _hear_from_terminal(call: Call) -> bool:
    """Gives it a moment to say what it is and which font it has. False if a key cuts in."""
    call.terminal.own_font()
    return await linger(call, round(_SECONDS_FOR_ANSWERS * SLOW_LINE), seconds=0)


async def _scroll(call: Call, stage: "_BrowserStage | _TerminalStage", last_top: int) -> bool:
    give_up = time.monotonic() + LONGEST_SCROLL
    sent = stage.show_from(0, is_last=last_top == 0)
    for top in range(1, last_top + 1):
        await call.line.drain()
        goes_on = await linger(call, sent, SECONDS_A_ROW)
        if not stage.is_undisturbed():
            return goes_on
        if not goes_on or time.monotonic() > give_up:
            stage.show_from(last_top, is_last=True)
            return goes_on
        sent = stage.step_to(top, is_last=top == last_top)
    return True


def _show_with_hint(call: Call, page: Page) -> int:
    hint = Message(call.wording.say("art.skip"), palette.LABEL)
    return View(call, page, Surround("", "", KeyBar([], []), hint, None)).show()


class _TerminalStage:
    """`show_from` and `step_to` return the number of bytes sent."""

    def __init__(self, call: Call, picture: Picture, height: int) -> None:
        self._call = call
        self._display = call.display
        self._picture = picture
        self._height = height
        own_font = call.terminal.own_font()
        self._printer = ArtPrinter(picture, call.display.kind, call.line.terminal_name, own_font)
        self._hint = self._printer.text(call.wording.say("art.skip"))

    def is_undisturbed(self) -> bool:
        """A window that is resized forgets it, and so does a terminal that turns out to be another."""
        return self._call.display.holds_picture

    def show_from(self, top: int, is_last: bool) -> int:
        shown = range(top, min(top + self._height, len(self._picture)))
        first_y = (self._height - len(shown)) // 2
        rows = [self._row(number, y) for y, number in enumerate(shown, first_y)]
        self._display.clear_for_picture()
        return self._display.send_picture(b"".join(rows) + self._hint_row(is_last))

    def step_to(self, top: int, is_last: bool) -> int:
        new_row = self._row(top + self._height - 1, self._height - 1)
        without_hint = self._hint_row(is_last=True)
        return self._display.send_picture(without_hint + _SCROLL_UP + new_row + self._hint_row(is_last))

    def _row(self, number: int, y: int) -> bytes:
        x = own_art_left(self._picture, self._display.width)
        return _move_to(x, y) + self._printer.row(self._picture.cells[number])

    def _hint_row(self, is_last: bool) -> bytes:
        start = _PLAIN_COLOURS + _move_to(1, self._display.rows - 1)
        return start + (_ERASE_TO_END if is_last else self._hint)


class _BrowserStage:
    """Our page takes only cells, and is quick enough to be sent all of them at each step."""

    def __init__(self, call: Call, picture: Picture, height: int) -> None:
        self._call = call
        self._picture = picture
        self._height = height

    def is_undisturbed(self) -> bool:
        return True

    def show_from(self, top: int, is_last: bool) -> int:
        if is_last:  # the screen that follows shows that
            return 0
        call, display = self._call, self._call.display
        page = Page(display.kind, display.width, self._height)
        rows = own_art_rows(self._picture, display.kind, top, self._height)
        page.blit(own_art_left(self._picture, display.width), 0, rows)
        _show_with_hint(call, page)
        return 0

    step_to = show_from


def _move_to(x: int, y: int) -> bytes:
    return b"\x1b[%d;%dH" % (y + 1, x + 1)
