"""How fresh notices show on any screen: in the title bar, on a line of their own on paper, and by the bell.

The page, the message line and the prompt stay the screen's own, so nothing that the caller is at is covered.
Only the sysop may take the message line, until the next key.
"""

from collections.abc import Callable

from engine.club.notices import Notice
from screens.session.call import Call
from screens.session.notices import Notices
from screens.text.notices import notice_text
from screens.text.words import wrapped
from screens.ui.frame import NoticeBar
from screens.ui.notice_places import place_of_notice
from screens.ui.page import WIDE
from screens.ui.places import Place

_ROOM_FOR_TITLE = 20  # on a wide screen; a narrow one gives the notice the whole bar
_GAPS = 3  # round the key, and before the text
_MOST_LINES_ON_PAPER = 3
_MESSAGE_LINES = 2
_NEED_EXPLAINING = ("game_voided", "game_reopened")  # even to a caller who sees the game change


def announce(call: Call, notices: Notices, is_on_screen: Callable[[Place], bool]) -> NoticeBar | None:
    """Rings for what has just arrived, and gives what the frame is to show."""
    for notice in notices.fresh:
        if notice.kind in _NEED_EXPLAINING and is_on_screen(place_of_notice(notice)):
            call.warn(f"notices.{notice.kind}", game=notice.subject)
    notices.note_seen(lambda notice: is_on_screen(place_of_notice(notice)))
    if not notices.fresh:
        return None
    arrived = notices.take_unannounced()
    if arrived and call.preferences.bell:
        call.display.ring()
    key = call.wording.say("key_names.go")
    if not notices.in_full:
        return NoticeBar(key, call.wording.say("notices.count", n=len(notices.fresh)), in_full=False)
    if call.display.scrolling:
        printed = arrived[-_MOST_LINES_ON_PAPER:]
        lines = tuple(line for notice in printed for line in _lines_on_paper(call, notice, key))
        return NoticeBar(key, "", in_full=True, lines=lines)
    bar = _bar_in_full(call, notices, key)
    for notice in arrived:
        if notice.kind == "announcement" and not call.alert:
            _spell_out(call, notice, bar)
    return bar


def _spell_out(call: Call, announcement: Notice, bar: NoticeBar) -> None:
    """It may be that the board is about to close. So what the bar cuts off is said on the message line."""
    whole = call.wording.say("notices.announcement", text=announcement.text)
    if whole not in bar.text and len(wrapped(whole, call.display.width - _GAPS)) <= _MESSAGE_LINES:
        call.alert = whole


def _bar_in_full(call: Call, notices: Notices, key: str) -> NoticeBar:
    room = call.display.width - _GAPS
    if call.display.width >= WIDE:
        key = call.wording.say("notices.press", key=key)
        room -= _ROOM_FOR_TITLE
    *others, latest = notices.fresh
    more = f" +{len(others)}" if others else ""
    text = notice_text(call.wording, latest, room - len(key) - len(more))
    return NoticeBar(key, text + more, in_full=True)


def _lines_on_paper(call: Call, notice: Notice, key: str) -> tuple[str, ...]:
    start = f"*[{key}] "
    if notice.kind == "announcement":
        return wrapped(
            start + call.wording.say("notices.announcement", text=notice.text), call.display.width - 1
        )
    return (start + notice_text(call.wording, notice, call.display.width - len(start)),)
