"""Something to read, turned a page at a time."""

from collections.abc import Iterable, Iterator
from functools import partial

from screens.session.call import Call
from screens.terminal.canvas import Row, blank_row
from screens.terminal.keys import BACKSPACE, DOWN, ENTER, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action, Screen

Block = Page | None  # what is kept on one page if it fits; None starts a new page


def whole_pages(pages: Iterable[Page]) -> Iterator[Block]:
    """For blocks that are laid out as pages already: each starts in the first row of a page of its own."""
    for page in pages:
        page.rows += [blank_row(page.width)] * (page.height - len(page.rows))
        yield page


class Pager(Screen):
    gap = 1  # blank rows between blocks

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.number = 0
        self.count = 1

    def blocks(self, page: Page) -> Iterable[Block]:
        raise NotImplementedError

    def draw(self, page: Page) -> None:
        blocks = list(self.blocks(page))
        if any(block and block.clipped for block in blocks):
            page.clipped = True
        pages = self._paginate(blocks, page.width, page.height)
        self.count = len(pages)
        self.number = min(self.number, self.count - 1)
        rows = pages[self.number]
        top = 1 if len(rows) < page.height else 0
        page.blit(0, top, rows)

    def status(self) -> Message | None:
        if self.count == 1:
            return None
        return Message(self.place(), palette.LABEL)

    def place(self) -> str:
        return self.say("list.page", page=self.number + 1, pages=self.count)

    def actions(self) -> list[Action]:
        actions = [Action(ENTER, "close" if self._on_last_page() else "next_page", self._onward)]
        if self.number > 0:
            actions.append(Action("-", "previous_page", partial(self._turn, -1)))
        return actions

    async def press(self, key: str) -> None:
        if key in (" ", "+", RIGHT, DOWN, PAGE_DOWN):
            await self._turn(1)
        elif key in (LEFT, UP, PAGE_UP, BACKSPACE):
            await self._turn(-1)

    def _paginate(self, blocks: list[Block], width: int, height: int) -> list[list[Row]]:
        pages: list[list[Row]] = []
        rows: list[Row] = []  # of the page that is being filled
        for block in blocks:
            if rows and block and len(rows) + self.gap + len(block.rows) <= height:
                rows += [blank_row(width)] * self.gap + block.rows
                continue
            if rows:
                pages.append(rows)
            rows = list(block.rows) if block else []
            while len(rows) > height:
                pages.append(rows[:height])
                rows = rows[height:]
        return [*pages, rows]

    def _on_last_page(self) -> bool:
        return self.number + 1 >= self.count

    async def _onward(self) -> None:
        self.done = self._on_last_page()
        await self._turn(1)

    async def _turn(self, step: int) -> None:
        self.number = max(0, min(self.number + step, self.count - 1))
