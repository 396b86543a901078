"""Something to read, turned a page at a time."""

from collections.abc import Iterable
from functools import partial

from screens.session.call import Call
from screens.terminal.canvas import Row, blank_row
from screens.terminal.keys import BACKSPACE, DOWN, ENTER, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action, Screen

Block = Page | None  # what is kept on one page if it fits; None starts a new page


class Pager(Screen):
    gap = 1  # blank rows between blocks

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.number = 0
        self.count = 1

    def blocks(self, page: Page) -> Iterable[Block]:
        raise NotImplementedError

    def draw(self, page: Page) -> None:
        pages: list[list[Row]] = [[]]
        for block in self.blocks(page):
            rows = block.rows if block else []
            if pages[-1] and (not block or len(pages[-1]) + self.gap + len(rows) > page.height):
                pages.append([])
            pages[-1] += [blank_row(page.width)] * self.gap * bool(pages[-1]) + rows
            while len(pages[-1]) > page.height:
                pages[-1:] = pages[-1][: page.height], pages[-1][page.height :]
            page.clipped |= bool(block and block.clipped)
        self.count, self.number = len(pages), min(self.number, len(pages) - 1)
        page.blit(0, int(len(pages[self.number]) < page.height), pages[self.number])

    def status(self) -> Message:
        place = self.say("list.page", page=self.number + 1, pages=self.count) if self.count > 1 else ""
        return Message(f">>RETURN<<  {place}", palette.NOTICE)

    def actions(self) -> list[Action]:
        onward = Action(ENTER, "next_page" if self.number + 1 < self.count else "close", self._onward)
        return [onward, *([Action("-", "previous_page", partial(self._turn, -1))] if self.number else [])]

    async def press(self, key: str) -> None:
        if key in (" ", "+", RIGHT, DOWN, PAGE_DOWN):
            await self._turn(1)
        elif key in (LEFT, UP, PAGE_UP, BACKSPACE):
            await self._turn(-1)

    async def _onward(self) -> None:
        self.done = self.number + 1 >= self.count
        await self._turn(1)

    async def _turn(self, step: int) -> None:
        self.number = max(0, min(self.number + step, self.count - 1))
