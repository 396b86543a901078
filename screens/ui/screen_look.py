"""What a screen shows: its page, and the title bar, message line and key bar round it.

This is the half of `Screen` that never waits for a key. Every screen gets it by way of that class.
"""

import time
from collections.abc import Awaitable, Callable

from msgspec import Struct

from engine.errors import Refused
from engine.store.errors import StoreError
from screens.session.call import Call, PaintTime
from screens.terminal.canvas import Style
from screens.terminal.events import Click
from screens.terminal.keys import ESCAPE
from screens.ui import palette
from screens.ui.frame import Hint, KeyBar, Message, Prompt, Surround, key_bar, page_height
from screens.ui.page import WIDE, Page
from screens.ui.places import Place
from screens.ui.view import View

HELP_KEY = "?"
_SCROLLING_KEY_ROWS = 9  # paper has room for every key

LabelledKeys = tuple[tuple[str, str], ...]  # each key with its label in the `keys` table


class Action(Struct, frozen=True):
    key: str
    label: str  # in the `keys` table of a language file
    run: Callable[[], Awaitable[object]]
    in_bar: bool = True  # False for a key that the page itself shows


class Question(Struct, frozen=True):
    """Takes over the message line and the key bar."""

    keys: LabelledKeys
    message: Message | None = None
    prompt: Prompt | None = None


class ScreenLook:
    name = ""  # its entries in the `title` and `help` tables
    back_label = "back"

    def __init__(self, call: Call) -> None:
        self.call = call
        self.service = call.service
        self.store = call.store
        self.wording = call.wording
        self.say = call.wording.say
        self.message: Message | None = None  # stands until the next key
        self.question: Question | None = None
        self._page: Page | None = None  # as last drawn
        self._view: View | None = None

    # What a screen supplies.

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def shows(self, place: Place) -> bool:
        """Whether the caller sees here what they would see there, so that it needs no notice."""
        return False

    def title(self) -> str:
        return self.say(f"title.{self.name}")

    def actions(self) -> list[Action]:
        return []

    def status(self) -> Message | None:
        """What the message line says when there is no news."""
        return None

    def remark_above_prompt(self) -> Message | None:
        """What the message line says while something is typed, in place of the status."""
        return None

    def prompt(self) -> Prompt | None:
        return None

    def key_rows(self) -> int:
        return 1 if self.call.display.width >= WIDE else 2

    def key_label(self, label: str) -> str:
        return self.say(f"keys.{label}")

    # What a screen can use.

    def tell(self, key: str, style: Style = palette.NOTICE, /, **facts: object) -> None:
        self.message = Message(self.say(key, **facts), style)

    def complain(self, error: Refused | StoreError) -> None:
        if isinstance(error, StoreError):
            self.service.report(error)
            text = self.say(f"refused.{error.reason}")
        else:
            text = self.say(f"refused.{error.reason}", **error.details)
        if self.call.alert:  # which would hide it
            text = f"{text} {self.call.alert}"
            self.call.alert = None
        self.message = Message(text, palette.BAD)

    async def paint(self) -> int:
        """Returns the number of bytes sent."""
        start = time.perf_counter()
        display = self.call.display
        height = page_height(display.rows, display.width, bool(self.title()), self.key_rows())
        page = Page(display.kind, display.width, height)
        self.draw(page)
        self._page = page
        sent = self._show_in_frame()
        self.call.latest_paint = PaintTime(start, time.perf_counter())
        await self.call.line.drain()
        return sent

    def clicked_key(self, click: Click) -> str | None:
        """The key in the key bar that `click` has hit."""
        hit = self._view.hit_in_key_bar(click) if self._view else None
        if hit and isinstance(hit.zone.target, str):
            return hit.zone.target
        return None

    def key_name(self, key: str) -> str:
        if key == " ":
            return self.say("key_names.space")
        if key == ESCAPE and self.call.display.kind.has_commodore_keys:
            return "RUN/STOP"
        if len(key) > 1:
            return self.say(f"key_names.{key}")
        return key.upper()

    # What stands round the page.

    def _show_in_frame(self) -> int:
        """The page as it was last drawn. Returns the number of bytes sent."""
        call, notices = self.call, self.call.notices
        if not self._page:  # the screen has closed
            return 0
        bar = None
        if notices:
            notices.redraw = self._show_in_frame
        if notices and notices.concern_the_screen:
            from screens.ui.notice_bar import announce  # most calls begin without any

            bar = announce(call, notices, self.shows)
        message, prompt = self._message_and_prompt()
        keys = self._key_bar(self.key_rows())
        surround = Surround(self.title(), call.label, keys, message, prompt, bar, self._keys_off_the_bar())
        self._view = View(call, self._page, surround)
        return self._view.show()

    def _message_and_prompt(self) -> tuple[Message | None, Prompt | None]:
        news = Message(self.call.alert, palette.BAD) if self.call.alert else self.message
        if self.question:
            return news or self.question.message or self.remark_above_prompt(), self.question.prompt
        prompt = self.prompt()
        if prompt and not self.call.display.scrolling:  # it takes the line of the status
            return news or self.remark_above_prompt(), prompt
        return news or self.status(), prompt

    def _keys_off_the_bar(self) -> tuple[Hint, ...]:
        if self.question or not self.call.display.kind.is_touched:
            return ()
        actions = [action for action in self.actions() if not action.in_bar]
        return tuple(Hint(one.key, self.key_name(one.key), self.key_label(one.label)) for one in actions)

    def _key_bar(self, key_rows: int) -> KeyBar:
        if self.question:
            keys = list(self.question.keys)
        else:
            keys = [(action.key, action.label) for action in self.actions() if action.in_bar]
            keys += [(HELP_KEY, "help"), ("q", self.back_label)]
        hints = tuple(Hint(key, self.key_name(key), self.key_label(label)) for key, label in keys)
        display = self.call.display
        most_rows = _SCROLLING_KEY_ROWS if display.scrolling else key_rows
        return key_bar(hints, display.width, most_rows, display.scrolling, display.kind.has_colour)
