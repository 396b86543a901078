"""What every screen is: something that loads, draws, lists its keys and reacts to them."""

import time
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import ClassVar, NamedTuple

from engine.errors import Refused
from engine.store import topics
from engine.store.folder import StoreError
from engine.store.topics import Topic
from screens.session.call import REDRAW, REFRESH, Call
from screens.terminal.canvas import Style
from screens.terminal.keys import ENTER, ESCAPE, INTERRUPT, REPAINT, Click
from screens.ui import palette
from screens.ui.frame import Hint, Message, Prompt, Surround, key_bar, page_height
from screens.ui.page import WIDE, Page
from screens.ui.places import HelpPlace, Place

BACK_KEYS = ("q", ESCAPE, INTERRUPT)


class Action(NamedTuple):
    key: str
    label: str  # in the `keys` table of a language file
    run: Callable[[], Awaitable[object]]
    in_bar: bool = True  # False for a key that the page itself shows


class Question(NamedTuple):
    """Takes over the message line and the key bar."""

    keys: tuple[tuple[str, str], ...]
    message: Message | None = None
    prompt: Prompt | None = None


class Screen:
    name = ""  # its entries in the `title` and `help` tables
    back_label = "back"
    open_place: ClassVar[Callable[["Screen", Place], Awaitable[None]]]  # supplied by `screens/visit.py`

    def __init__(self, call: Call) -> None:
        self.call = call
        self.service = call.service
        self.store = call.store
        self.wording = call.wording
        self.say = call.wording.say
        self.message: Message | None = None  # stands until the next key
        self.question: Question | None = None
        self.done = False

    # What a screen supplies.

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def read(self) -> None:
        """Fetch what `draw` needs. Runs off the event loop: at first, and whenever a watched file changes."""

    async def loaded(self) -> None:
        """Act on what `read` has fetched."""

    def watched(self) -> list[Topic]:
        return []

    def alarm(self) -> datetime | None:
        """When to read again even if no file has changed."""
        return None

    def title(self) -> str:
        return self.say(f"title.{self.name}")

    def actions(self) -> list[Action]:
        return []

    def status(self) -> Message | None:
        """What the message line says when there is no news."""
        return None

    def prompt(self) -> Prompt | None:
        return None

    def key_rows(self) -> int:
        return 1 if self.call.display.width >= WIDE else 2

    async def press(self, key: str) -> None:
        """A key that is not an action."""

    def press_quickly(self, key: str) -> bool:
        """Take a key that changes only the page's overlay and the message line; or leave it to `press`."""
        return False

    def prompt_keys(self) -> tuple[tuple[str, str], ...]:
        return (ENTER, "done"), (ESCAPE, "cancel")

    async def intercept(self, key: str) -> bool:
        """May claim the first key of a text prompt."""
        return False

    async def back(self) -> None:
        self.done = True

    # What a screen can use.

    async def run(self) -> None:
        await self.reload()
        while not self.done:
            try:
                await self._handle(await self.next_key())
            except (Refused, StoreError) as error:
                self.complain(error)

    async def open(self, other: "Screen") -> None:
        await other.run()
        await self.call.writes_done()
        self.call.stale, self.message = False, None
        await self.reload()

    async def reload(self) -> None:
        generation = self.service.changes.generation
        await self.service.read(self._read)
        await self.loaded()
        own = [topics.account(self.call.account.id)] if self.call.account else []
        watching_more = self.service.changes.watch(
            self.call.mark_stale, frozenset(own + self.watched()), self.alarm()
        )
        if watching_more and generation != self.service.changes.generation:
            self.call.mark_stale()

    def tell(self, key: str, style: Style = palette.NOTICE, /, **facts: object) -> None:
        self.message = Message(self.say(key, **facts), style)

    def complain(self, error: Refused | StoreError) -> None:
        if isinstance(error, StoreError):
            self.service.report(error)
        self.tell(
            f"refused.{error.reason}", palette.BAD, **(error.details if isinstance(error, Refused) else {})
        )

    async def paint(self) -> int:
        call, display, start = self.call, self.call.display, time.perf_counter()
        title, key_rows = self.title(), self.key_rows()
        page = Page(
            display.kind, display.width, page_height(display.rows, display.width, bool(title), key_rows)
        )
        self.draw(page)
        keys = key_bar(self._hints(), display.width, 9 if display.scrolling else key_rows, display.kind.name)
        sent = display.show(page, Surround(title, self._caller(), keys, *self._note()))
        call.latest_paint = start, time.perf_counter()
        await call.line.drain()
        return sent

    async def next_key(self) -> str | Click:
        """Keeps the screen up to date while it waits."""
        while True:
            await self.paint()
            display = self.call.display
            at_rest = display.shows_whole_page and not (self.message or self.question or self.call.alert)
            while (
                isinstance(event := await self.call.next_event(), str)
                and at_rest
                and self.press_quickly(event)
            ):
                display.show_again(*self._note())
                await self.call.line.drain()
            if event == REFRESH:
                await self.reload()
                if self.done:
                    return ESCAPE
            elif event == REPAINT:
                self.call.display.forget()
            elif event != REDRAW:
                if event == ENTER:
                    self.call.display.end_typed_line()
                self.message = None
                hit = self.call.display.clicked(event) if isinstance(event, Click) else None
                return hit[0].target if hit and isinstance(hit[0].target, str) else event

    async def go(self, place: Place) -> None:
        await Screen.open_place(self, place)

    async def show_help(self) -> None:
        keys = [(self.key_name(action.key), action.label) for action in self.actions()]
        keys += [("Q", self.back_label), (self.say("key_names.repaint"), "repaint")]
        in_words = [(key, self.say(f"keys.{label}")) for key, label in keys]
        await self.go(HelpPlace(self.name, self.title(), in_words))

    def key_name(self, key: str) -> str:
        return (
            self.say(f"key_names.{key.replace(' ', 'space')}") if len(key) > 1 or key == " " else key.upper()
        )

    def key_label(self, label: str) -> str:
        return self.say(f"keys.{label}")

    def _read(self) -> None:
        self.call.reread_user()
        self.read()

    async def _handle(self, event: str | Click) -> None:
        if isinstance(event, Click):
            hit = self.call.display.clicked(event)
            if hit and callable(hit[0].target):
                await hit[0].target(hit[1], hit[2])
            return
        key = str(hotkey(event))
        if key == "?":
            await self.show_help()
        elif key in BACK_KEYS:
            await self.back()
        elif action := next((action for action in self.actions() if action.key == key), None):
            await action.run()
        else:
            await self.press(key)

    def _note(self) -> tuple[Message | None, Prompt | None]:
        news = self.call.alert or self.message
        if self.question:
            return news or self.question.message, self.question.prompt
        prompt = self.prompt()
        return news or (None if prompt and not self.call.display.scrolling else self.status()), prompt

    def _hints(self) -> tuple[Hint, ...]:
        if self.question:
            keys = list(self.question.keys)
        else:
            keys = [(action.key, action.label) for action in self.actions() if action.in_bar]
            keys += [("?", "help"), ("q", self.back_label)]
        return tuple(Hint(key, self.key_name(key), self.key_label(label)) for key, label in keys)

    def _caller(self) -> str:
        name = self.wording.name(self.call.user.person, 40) if self.call.account else ""
        minutes = self.call.time_limits.minutes_left
        return name if minutes is None else f"{self.say('common.minutes_left', n=minutes)}  {name}"


def hotkey(event: str | Click) -> str | Click:
    return event.lower() if isinstance(event, str) else event
