"""A numbered list to pick from by arrows, number or mouse, a page at a time."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from screens.session.call import Call
from screens.terminal.canvas import Style
from screens.terminal.keys import BACKSPACE, DOWN, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from screens.text.words import shortened
from screens.ui import palette
from screens.ui.frame import Message, Prompt
from screens.ui.page import Page, Zone
from screens.ui.screen import Action, Screen

Item = TypeVar("Item")


class Column(NamedTuple):
    text: str
    width: int = 0  # 0: all that the others leave
    style: Style = palette.TEXT


class ListScreen(Screen, Generic[Item]):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.items: Sequence[Item] = ()
        self.selected = 0
        self.typed = ""
        self._pages: list[list[int | str]] = []  # each line is an item's index or a heading

    def columns(self, item: Item, width: int) -> list[Column]:
        raise NotImplementedError

    async def pick(self, item: Item) -> None:
        raise NotImplementedError

    def section(self, item: Item) -> str:
        return ""

    def actions(self) -> list[Action]:
        return [Action("+", "more", partial(self._turn_page, 1))] if len(self._pages) > 1 else []

    def status(self) -> Message | None:
        return Message(self.say("list.pick")) if self.items else None

    def prompt(self) -> Prompt | None:
        return (
            Prompt(self.say("prompt.number"), self.typed)
            if self.typed or self.call.display.scrolling
            else None
        )

    def draw_list(self, page: Page, x: int, top: int, width: int, height: int) -> None:
        self.selected = max(0, min(self.selected, len(self.items) - 1))
        self._pages = self._paginate(height)
        if len(self._pages) > 1:
            self._pages = self._paginate(max(2, height - 1))
        number = self._page_number()
        for y, line in enumerate(self._pages[number] if self._pages else [], top):
            if isinstance(line, str):
                page.heading(x, y, line, width)
            else:
                self._draw_item(page, x, y, width, line)
        if len(self._pages) > 1:
            text = self.say("list.page", page=number + 1, pages=len(self._pages))
            page.right(x + width, top + max(2, height - 1), text, palette.LABEL)

    async def press(self, key: str) -> None:
        typed, self.typed = self.typed, ""
        if key in "0123456789" or key == BACKSPACE:
            self.typed = typed[:-1] if key == BACKSPACE else (typed + key)[:4]
            if not self.call.display.scrolling:
                self._select_number(self.typed)
        elif key in (ENTER, " ") and self.items:
            if typed and not self._select_number(typed):
                self.tell("list.no_such", palette.BAD, last=len(self.items))
            elif key == ENTER or not self.call.display.scrolling:
                await self.pick(self.items[self.selected])
        elif key in (UP, DOWN) and self.items:
            self.selected = (self.selected + (1 if key == DOWN else -1)) % len(self.items)
        elif key in (HOME, END):
            self.selected = 0 if key == HOME else len(self.items) - 1
        elif key in (LEFT, PAGE_UP, "-", RIGHT, PAGE_DOWN):
            await self._turn_page(1 if key in (RIGHT, PAGE_DOWN) else -1)

    def _select_number(self, typed: str) -> bool:
        if found := bool(typed) and 1 <= int(typed) <= len(self.items):
            self.selected = int(typed) - 1
        return found

    async def _turn_page(self, step: int) -> None:
        if self._pages:
            lines = self._pages[(self._page_number() + step) % len(self._pages)]
            self.selected = next(line for line in lines if isinstance(line, int))

    def _page_number(self) -> int:
        return next((number for number, lines in enumerate(self._pages) if self.selected in lines), 0)

    def _paginate(self, height: int) -> list[list[int | str]]:
        pages: list[list[int | str]] = []
        heading = ""
        for index, item in enumerate(self.items):
            section = self.section(item)
            if not pages or len(pages[-1]) + (section != heading) >= height:
                pages.append([])
                heading = ""
            pages[-1] += [section, index] if section != heading else [index]
            heading = section
        return pages

    def _draw_item(self, page: Page, x: int, y: int, width: int, index: int) -> None:
        chosen = index == self.selected and not page.scrolling
        digits = len(str(len(self.items)))
        page.zones.append(Zone(x, y, width, 1, partial(self._click, index)))
        if chosen:
            page.put(x, y, " " * width, palette.SELECTED)
            page.focus_row = y
        end = x + width
        x = page.put(x, y, f" {index + 1:>{digits}} ", palette.SELECTED if chosen else palette.LABEL)
        columns = self.columns(self.items[index], end - x)
        gap = 2 if width > 60 else 1
        spare = end - x - sum(column.width + gap for column in columns)
        for column in columns:
            room = column.width or spare
            page.put(
                x, y, shortened(page.spell(column.text), room), palette.SELECTED if chosen else column.style
            )
            x += room + gap

    async def _click(self, index: int, _x: int, _y: int) -> None:
        self.selected = index
        await self.pick(self.items[index])
