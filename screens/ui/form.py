"""Rows of settings. A row's key, the arrows or a click change its value."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from screens.session.call import Call
from screens.terminal.keys import DOWN, LEFT, RIGHT, TAB, UP
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page, Zone
from screens.ui.screen import Screen

T = TypeVar("T")


class Entry(NamedTuple):
    key: str
    name: str  # its label in the `form` table; its explanation has `_hint` added
    value: str
    step: Callable[[int], Awaitable[None]]
    edit: Callable[[], Awaitable[None]] | None = None  # what its key does, if not one step


def stepped(choices: Sequence[T], current: T, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices)] if current in choices else choices[0]


class Form(Screen):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.selected = 0

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def draw_entries(self, page: Page, top: int, width: int, spacing: int = 1) -> int:
        """Returns the row after the last."""
        entries = self.entries()
        self.selected = min(self.selected, len(entries) - 1)
        labels = [self.say(f"form.{entry.name}", key=entry.key) for entry in entries]
        x = page.left + 5 + max(map(len, labels))
        room = page.left + width - x
        for index, (entry, label) in enumerate(zip(entries, labels, strict=True)):
            y, chosen = top + index * spacing, index == self.selected and not page.scrolling
            page.hotkey(page.left, y, entry.key, label, palette.TEXT)
            page.zones.append(Zone(x, y, room, 1, entry.key))
            if chosen:
                page.put(x, y, f"<{' ' * (room - 2)}>", palette.SELECTED)
                page.focus_row = y
            page.fit(
                x + 1 + page.wide,
                y,
                entry.value,
                room - 2 - page.wide,
                palette.SELECTED if chosen else palette.STRONG,
            )
        return top + len(entries) * spacing

    def status(self) -> Message:
        if self.call.display.scrolling:
            return Message(self.say("form.typed"))
        return Message(self.say(f"form.{self.entries()[self.selected].name}_hint"))

    async def press(self, key: str) -> None:
        entries = self.entries()
        keys = [entry.key for entry in entries]
        if key in keys or key == " ":
            self.selected = keys.index(key) if key in keys else self.selected
            entry = entries[self.selected]
            await (entry.edit or partial(entry.step, 1))()
        elif key in (UP, DOWN, TAB):
            self.selected = (self.selected + (-1 if key == UP else 1)) % len(entries)
        elif key in (LEFT, RIGHT, "-", "+"):
            await entries[self.selected].step(1 if key in (RIGHT, "+") else -1)
