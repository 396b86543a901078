"""What every screen is: something that reads, draws, lists its keys and reacts to them.

What it shows is in `screen_look.py`: `draw`, `title`, `actions`, `status` and `prompt`. Here is what it does.

`run` is the loop. It shows the screen, waits for input, and acts on it, until `done` is set. While it
waits, it reads and draws again whenever something that the screen watches has changed.

Notices show in the frame, whatever the screen is doing. Their key opens the place that they tell of from
within `next_input`, so a dialog or a half-typed text is simply still there when the caller comes back.

A `Refused` or `StoreError` becomes a message, and the screen goes on. If they keep coming with no input
between them, the screen cannot go on: it closes, and the one that opened it shows the error. Any other
exception is a bug, and ends the call.
"""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import ClassVar

from engine.errors import Refused
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.session.bursts import drop_burst
from screens.session.call import Call
from screens.session.events import Signal
from screens.terminal.events import Click, Input, Key, Paste
from screens.terminal.keys import ENTER, ESCAPE, GO, INTERRUPT, REPAINT
from screens.ui.places import HelpPlace, MenuPlace, Place
from screens.ui.screen_look import HELP_KEY, Action, LabelledKeys, Question, ScreenLook

__all__ = ["BACK_KEYS", "HELP_KEY", "Action", "LabelledKeys", "Question", "Screen"]

BACK_KEYS = ("q", ESCAPE, INTERRUPT)
_MOST_ERRORS_WITHOUT_INPUT = 3


class Screen(ScreenLook):
    open_place: ClassVar[Callable[["Screen", Place], Awaitable[None]]]  # supplied by `screens/visit.py`

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.field_was_filled = False  # by the action under way
        self.done = False
        self._keys_at_last_click: LabelledKeys | None = None

    # What a screen supplies, besides its look.

    def read(self) -> None:
        """Fetch what `draw` needs. Runs off the event loop: at first, and whenever a watched file changes."""

    async def loaded(self) -> None:
        """Act on what `read` has fetched."""

    def watched(self) -> list[Topic]:
        return []

    def alarm(self) -> datetime | None:
        """When to read again even if no file has changed."""
        return None

    def until_redraw(self) -> float | None:
        """Seconds until it must be drawn again without reading, as for a clock that ticks."""
        return None

    async def press(self, key: str) -> None:
        """A key that is not an action. Letters come in lower case."""

    def press_quickly(self, key: str) -> bool:
        """Take a key that changes only the page's overlay and the message line; or leave it to `press`."""
        return False

    def paste(self, text: str) -> None:
        """Pasted text, while no field is open."""
        self.tell("warning.paste_ignored")

    def prompt_keys(self) -> LabelledKeys:
        return (ENTER, "done"), (ESCAPE, "cancel")

    async def intercept(self, key: str) -> bool:
        """May claim a key that is pressed in an empty text field."""
        return False

    async def back(self) -> None:
        self.done = True

    # What a screen can use.

    async def run(self) -> None:
        try:
            await self.reload()
            await self._take_inputs()
        finally:
            # The page points back at us, and a circle would wait for the collector.
            self._page = self._view = None

    async def open(self, other: "Screen") -> None:
        self._page = self._view = None  # it is drawn anew afterwards, and callers may idle there for long
        try:
            await other.run()
        except (Refused, StoreError):
            await self._resume()
            raise
        await self._resume()

    async def go(self, place: Place) -> None:
        await Screen.open_place(self, place)

    async def reload(self) -> None:
        call, changes = self.call, self.service.changes
        generation = changes.generation
        await self.service.read(self._read)
        call.check_interruptions()  # after a restore, what was read may be about something else
        if call.notices:
            await call.notices.take_in(call.user)
        await self.loaded()
        watched = set(self.watched())
        if call.account:
            watched.add(topics.account(call.account.id))
        watching_more = changes.watch(call.mark_stale, frozenset(watched), self.alarm())
        if watching_more and generation != changes.generation:  # it may have changed before we watched
            call.mark_stale()

    async def next_input(self) -> Input:
        """Shows the screen, and keeps it up to date while it waits. Esc if the screen closes meanwhile."""
        while True:
            await self.paint()
            event = await self._next_event_after_quick_keys()
            match event:
                case Signal.REFRESH:
                    await self.reload()
                    if self.done:
                        return Key(ESCAPE)
                case Signal():
                    pass
                case Key(name) if name == REPAINT:
                    self.call.display.forget()
                case Key(name) if name == GO:
                    await self._follow_notice()
                    if self.done:
                        return Key(ESCAPE)
                case Click() if self._was_meant_for_what_came_before(event):
                    pass
                case _:
                    if event == Key(ENTER):
                        self.call.display.end_typed_line()
                    self.message = None
                    return event

    async def take_key(self, key: str) -> None:
        """A key from the keyboard, as opposed to one that was clicked."""
        await self.run_key(key)

    async def run_key(self, key: str) -> None:
        if key == HELP_KEY:
            await self.show_help()
        elif key in BACK_KEYS:
            await self.back()
            if self.done:
                self.call.note_going_back()
        elif action := self.action_for(key):
            await action.run()
        else:
            await self.press(key)

    def action_for(self, key: str) -> Action | None:
        for action in self.actions():
            if action.key == key:
                return action
        return None

    async def show_help(self) -> None:
        keys = [(action.key, action.label) for action in self.actions()]
        keys.append(("q", self.back_label))
        control_keys = [(REPAINT, "repaint")]
        if self.call.notices:
            control_keys.append((GO, "go"))
        await self.go(
            HelpPlace(self.name, self.title(), self._keys_in_words(keys), self._keys_in_words(control_keys))
        )

    def _keys_in_words(self, keys: list[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(self.key_name(key), self.key_label(label)) for key, label in keys]

    # The loop.

    async def _take_inputs(self) -> None:
        errors_without_input = 0
        while not self.done:
            self.field_was_filled = False
            try:
                event = await self.next_input()
                errors_without_input = 0
                await self._take_input(event)
            except (Refused, StoreError) as error:
                errors_without_input += 1
                if errors_without_input >= _MOST_ERRORS_WITHOUT_INPUT:
                    raise
                # A refused answer with more behind it was most likely the first line of a paste.
                if self.field_was_filled and await drop_burst(self.call):
                    self.call.warn("warning.rest_dropped")
                self.complain(error)

    async def _take_input(self, event: Input) -> None:
        match event:
            case Key(name):
                await self.take_key(name.lower())
            case Click():
                await self._take_click(event)
            case Paste(text):
                self.paste(text)

    async def _take_click(self, click: Click) -> None:
        assert self._view, "`next_input` has painted"
        hit = self._view.hit_in_key_bar(click) or self._view.hit_on_page(click)
        if not hit:
            return
        if isinstance(hit.zone.target, str):
            await self.run_key(hit.zone.target)
        else:
            await hit.zone.target(hit.x, hit.y)

    async def _next_event_after_quick_keys(self) -> Input | Signal:
        """Keys that only move the cursor or type a move need no new layout, so they are served here."""
        view = self._view
        has_news = self.message or self.question or self.call.alert
        if not view or not view.shows_whole_page or has_news:
            return await self.call.next_event(self.until_redraw())
        while True:
            event = await self.call.next_event(self.until_redraw())
            if not isinstance(event, Key) or event.name == GO or not self.press_quickly(event.name):
                return event
            assert self._view, "a notice may have brought a new one"
            self._view.show_again(*self._message_and_prompt())
            await self.call.line.drain()

    async def _follow_notice(self) -> None:
        try:
            await self.go(MenuPlace.LATEST_NOTICE)
        except (Refused, StoreError) as error:  # which must not close a dialog
            self.complain(error)

    def _was_meant_for_what_came_before(self, click: Click) -> bool:
        """True for the second half of a double click, if the first has changed the screen or its question."""
        keys = self.question.keys if self.question else ()
        if click.is_double and keys != self._keys_at_last_click:
            return True
        self._keys_at_last_click = keys
        return False

    async def _resume(self) -> None:
        """After a screen that this one opened has closed."""
        await self.call.writes_done()
        self.call.stale = False
        self.message = None
        self._keys_at_last_click = None
        await self.reload()

    def _read(self) -> None:
        self.call.reread_user()
        self.read()
