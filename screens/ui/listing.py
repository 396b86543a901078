"""A numbered list to pick from by arrows, number or mouse, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from string import digits
from typing import Generic, NamedTuple, TypeVar

from screens.session.call import Call
from screens.terminal.canvas import Style
from screens.terminal.keys import BACKSPACE, DOWN, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from screens.text.words import shortened_by_words
from screens.ui import palette
from screens.ui.frame import Message, Prompt
from screens.ui.page import Page, Zone
from screens.ui.screen import Action, Screen

Item = TypeVar("Item")
ListPage = list[int | str]  # each line is an item's index or a heading
_MOST_DIGITS = 4
_FEWEST_TOUCHED_ROWS = 6
_ITEM_STEPS = {UP: -1, DOWN: 1}
_PAGE_STEPS = {LEFT: -1, PAGE_UP: -1, "-": -1, RIGHT: 1, PAGE_DOWN: 1}


class Column(NamedTuple):
    text: str
    width: int = 0  # 0: all that the others leave
    style: Style = palette.TEXT
    is_sentence: bool = False  # cut after a word with three dots, since one dot would seem to end it


class ListScreen(Screen, Generic[Item]):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.items: Sequence[Item] = ()
        self.selected = 0
        self.typed = ""
        self._pages: list[ListPage] = []

    def columns(self, item: Item, width: int) -> list[Column]:
        raise NotImplementedError

    async def pick(self, item: Item) -> None:
        raise NotImplementedError

    def section(self, item: Item) -> str:
        """The heading that the item stands under."""
        return ""

    def actions(self) -> list[Action]:
        if len(self._pages) > 1:
            return [Action("+", "more", partial(self._turn_page, 1))]
        return []

    def status(self) -> Message | None:
        return Message(self.say("list.pick")) if self.items else None

    def prompt(self) -> Prompt | None:
        if self.items and (self.typed or self.call.display.scrolling):
            return Prompt(self.say("prompt.number"), self.typed)
        return None

    def draw_list(self, page: Page, x: int, top: int, width: int, height: int) -> None:
        self.selected = max(0, min(self.selected, len(self.items) - 1))
        if page.kind.is_touched:  # its rows are shown twice as high
            height = max(min(height, _FEWEST_TOUCHED_ROWS), height // 2 + 1)
        self._pages = self._paginate(height)
        if not self._pages:
            return
        if len(self._pages) > 1:
            height = max(2, height - 1)  # the last row says which page this is
            self._pages = self._paginate(height)
        page.has_list = len(self.items) > 1
        number = self._page_number()
        self._draw_lines(page, x, top, width, height, self._pages[number])
        if len(self._pages) > 1:
            place = self.say("list.page", page=number + 1, pages=len(self._pages))
            page.right(x + width, top + height, place, palette.LABEL)

    def draw_column_heads(
        self, page: Page, x: int, y: int, width: int, heads: Callable[[int], list[Column]]
    ) -> None:
        """Above a list of that `width`. Like `columns`, `heads` is given the room beside the numbers."""
        indent = len(f" {len(self.items)} ")
        _draw_columns(
            page, x + indent, y, width - indent, heads(width - indent), _gap(width), palette.HEADING
        )

    async def press(self, key: str) -> None:
        typed, self.typed = self.typed, ""  # any other key starts the number afresh
        if key in digits:
            self._type((typed + key)[:_MOST_DIGITS])
        elif key == BACKSPACE:
            self._type(typed[:-1])
        elif key in _PAGE_STEPS:
            await self._turn_page(_PAGE_STEPS[key])
        elif not self.items:
            return
        elif key in (ENTER, " "):
            await self._accept(key, typed)
        elif key in _ITEM_STEPS:
            self.selected = (self.selected + _ITEM_STEPS[key]) % len(self.items)
        elif key == HOME:
            self.selected = 0
        elif key == END:
            self.selected = len(self.items) - 1

    def _type(self, number: str) -> None:
        self.typed = number
        if self._has_item(number) and not self.call.display.scrolling:
            self.selected = int(number) - 1

    async def _accept(self, key: str, number: str) -> None:
        if self._has_item(number):
            self.selected = int(number) - 1
        elif number:
            self.tell("list.no_such", palette.BAD, last=len(self.items))
            return
        if key == ENTER or not self.call.display.scrolling:
            await self.pick(self.items[self.selected])

    def _has_item(self, number: str) -> bool:
        return number != "" and 1 <= int(number) <= len(self.items)

    async def _turn_page(self, step: int) -> None:
        if self._pages:
            lines = self._pages[(self._page_number() + step) % len(self._pages)]
            self.selected = next(line for line in lines if isinstance(line, int))

    def _page_number(self) -> int:
        for number, lines in enumerate(self._pages):
            if self.selected in lines:
                return number
        return 0

    def _paginate(self, height: int) -> list[ListPage]:
        """A heading stays with its first item, and is repeated at the top of each page."""
        pages: list[ListPage] = []
        heading = ""
        for index, item in enumerate(self.items):
            section = self.section(item)
            lines_needed = 1 if section == heading else 2
            if not pages or len(pages[-1]) + lines_needed > height:
                pages.append([])
                heading = ""
            if section != heading:
                pages[-1].append(section)
                heading = section
            pages[-1].append(index)
        return pages

    def _draw_lines(self, page: Page, x: int, top: int, width: int, height: int, lines: ListPage) -> None:
        """A blank row parts the sections, if there is room."""
        headings = [line for line in lines if isinstance(line, str)]
        is_roomy = len(lines) + len(headings) <= height
        y = top
        for line in lines:
            if isinstance(line, str):
                if is_roomy and y > top:
                    y += 1
                page.heading(x, y, line, width)
            else:
                self._draw_item(page, x, y, width, line)
            y += 1

    def _draw_item(self, page: Page, x: int, y: int, width: int, index: int) -> None:
        is_selected = index == self.selected and not page.scrolling
        page.zones.append(Zone(x, y, width, 1, partial(self._click, index)))
        if is_selected:
            page.put(x, y, " " * width, palette.SELECTED)
            page.focus_row = y
        end = x + width
        number = str(index + 1).rjust(len(str(len(self.items))))
        x = page.put(x, y, f" {number} ", palette.SELECTED if is_selected else palette.LABEL)
        columns = self.columns(self.items[index], end - x)
        _draw_columns(page, x, y, end - x, columns, _gap(width), palette.SELECTED if is_selected else None)

    async def _click(self, index: int, _x: int, _y: int) -> None:
        self.selected = index
        await self.pick(self.items[index])


def _gap(list_width: int) -> int:
    return 2 if list_width > 60 else 1


def _draw_columns(
    page: Page, x: int, y: int, width: int, columns: list[Column], gap: int, one_style: Style | None
) -> None:
    spare = width - sum(column.width + gap for column in columns)
    for column in columns:
        room = column.width or spare
        text = shortened_by_words(page.spell(column.text), room) if column.is_sentence else column.text
        page.fit(x, y, text, room, column.style if one_style is None else one_style)
        x += room + gap
