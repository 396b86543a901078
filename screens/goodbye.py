"""The last screen of a call: a picture, and why the call ends."""

from screens.session.call import Call
from screens.ui import palette
from screens.ui.art import ROWS_UNDER_ART, draw_art
from screens.ui.frame import KeyBar, Message, Surround
from screens.ui.page import Page
from screens.ui.view import View


async def present_goodbye_art(call: Call) -> None:
    own_art = call.options.art.get("goodbye")
    if own_art:
        from screens.ui.own_art import present  # most boards have none

        await present(call, own_art, call.display.rows - ROWS_UNDER_ART)


def say_goodbye(call: Call, reason: str) -> None:
    display = call.display
    page = Page(display.kind, display.width, display.rows - ROWS_UNDER_ART)
    if not display.holds_picture:
        _draw_picture(call, page, reason)
    words = Message(call.wording.say(f"goodbye.{reason}"), palette.NOTICE)
    View(call, page, Surround("", "", KeyBar([], []), words, None)).show_as_last()


def _draw_picture(call: Call, page: Page, reason: str) -> None:
    if reason == "bye":
        own_art = call.options.art.get("goodbye")
        below = draw_art(page, "goodbye", page.height, own_art)
        if call.account and not own_art and below + 3 < page.height:
            page.centre(below + 1, call.wording.say("goodbye.tomorrow"), palette.LABEL)
    elif not page.scrolling:
        draw_art(page, "logo", page.height)
