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
_ROW_STEPS = {UP: -1, DOWN: 1, TAB: 1}
_VALUE_STEPS = {LEFT: -1, "-": -1, RIGHT: 1, "+": 1}
_ARROW_WIDTH = 5  # columns that a finger can hit


class FormRow(NamedTuple):
    key: str
    name: str  # its label in the `form` table; its explanation has `_hint` added
    value: str
    step: Callable[[int], Awaitable[None]]
    edit: Callable[[], Awaitable[None]] | None = None  # what its key does, if not one step


def stepped(choices: Sequence[T], current: T, step: int) -> T:
    """The choice that is `step` after `current`, going round at the ends."""
    if current not in choices:
        return choices[0]
    return choices[(choices.index(current) + step) % len(choices)]


class Form(Screen):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.selected = 0

    def entries(self) -> list[FormRow]:
        raise NotImplementedError

    def draw_entries(self, page: Page, top: int, width: int, spacing: int = 1) -> int:
        """Returns the row after the last."""
        rows = self.entries()
        self.selected = min(self.selected, len(rows) - 1)
        labels = [self.say(f"form.{row.name}", key=row.key) for row in rows]
        value_x = page.left + len("[K] ") + max(map(len, labels)) + 1
        value_width = page.left + width - value_x
        for index, (row, label) in enumerate(zip(rows, labels, strict=True)):
            y = top + index * spacing
            page.hotkey(page.left, y, row.key, label, palette.TEXT)
            box = Zone(value_x, y, value_width, 1, row.key)
            if page.kind.is_touched:
                box = box._replace(target=partial(self._tap_value, index))
            _draw_value(page, box, row.value, is_selected=index == self.selected and not page.scrolling)
        return top + len(rows) * spacing

    def status(self) -> Message:
        if self.call.display.scrolling:
            return Message(self.say("form.typed"))
        row = self.entries()[self.selected]
        return Message(self.say(f"form.{row.name}_hint"))

    async def press(self, key: str) -> None:
        rows = self.entries()
        row_keys = [row.key for row in rows]
        if key in row_keys:
            self.selected = row_keys.index(key)
            await _change(rows[self.selected])
        elif key == " ":
            await _change(rows[self.selected])
        elif key in _ROW_STEPS:
            self.selected = (self.selected + _ROW_STEPS[key]) % len(rows)
        elif key in _VALUE_STEPS:
            await rows[self.selected].step(_VALUE_STEPS[key])

    async def _tap_value(self, index: int, x: int, _y: int) -> None:
        """A tap stands in for the right arrow, or on the "<" for the left one. So no keyboard is needed."""
        is_on_left_arrow = index == self.selected and x < _ARROW_WIDTH
        self.selected = index
        await self.press(LEFT if is_on_left_arrow else RIGHT)


async def _change(row: FormRow) -> None:
    if row.edit:
        await row.edit()
    else:
        await row.step(1)


def _draw_value(page: Page, box: Zone, value: str, is_selected: bool) -> None:
    page.zones.append(box)
    style = palette.STRONG
    if is_selected:
        style = palette.SELECTED
        page.put(box.x, box.y, "<" + " " * (box.width - 2) + ">", style)
        page.focus_row = box.y
    indent = 2 if page.wide else 1
    page.fit(box.x + indent, box.y, value, box.width - indent - 1, style)
