"""Something to read, turned a page at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from screens.session.call import Call
from screens.terminal.canvas import blank_row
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


class _Piece(NamedTuple):
    """A block on its page, or those of its rows that the page has room for."""

    block: Page
    rows: range
    top: int

    @property
    def bottom(self) -> int:
        return self.top + len(self.rows)

    def draw(self, page: Page, margin: int) -> None:
        block, rows = self.block, self.rows
        page.blit(0, margin + self.top, block.rows[rows.start : rows.stop])
        shift = margin + self.top - rows.start
        page.zones += [zone._replace(y=zone.y + shift) for zone in block.zones if zone.y in rows]
        page.mentions += [one._replace(y=one.y + shift) for one in block.mentions if one.y in rows]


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
        pages = self._paginate(blocks, page.height)
        self.count = len(pages)
        self.number = min(self.number, self.count - 1)
        pieces = pages[self.number]
        margin = 1 if pieces and pieces[-1].bottom < page.height else 0
        for piece in pieces:
            piece.draw(page, margin)

    def status(self) -> Message | None:
        if self.count == 1:
            return None
        return Message(self.place(), palette.LABEL)

    def place(self) -> str:
        return self.say("list.page", page=self.number + 1, pages=self.count)

    def actions(self) -> list[Action]:
        actions = [Action(ENTER, "close" if self._on_last_page() else "next_page", self._onward)]
        if self.number > 0:
            actions.append(Action("-", "previous_page", partial(self.turn, -1)))
        return actions

    async def press(self, key: str) -> None:
        if key in (" ", "+", RIGHT, DOWN, PAGE_DOWN):
            await self.turn(1)
        elif key in (LEFT, UP, PAGE_UP, BACKSPACE):
            await self.turn(-1)

    def _paginate(self, blocks: list[Block], height: int) -> list[list[_Piece]]:
        pages: list[list[_Piece]] = []
        pieces: list[_Piece] = []  # of the page that is being filled
        for block in blocks:
            if pieces and block and pieces[-1].bottom + self.gap + len(block.rows) <= height:
                pieces.append(_Piece(block, range(len(block.rows)), pieces[-1].bottom + self.gap))
                continue
            if pieces:
                pages.append(pieces)
                pieces = []
            if block and block.rows:
                rows = range(len(block.rows))
                parts = [[_Piece(block, rows[first : first + height], 0)] for first in rows[::height]]
                *full_pages, pieces = parts
                pages += full_pages
        return [*pages, pieces]

    def _on_last_page(self) -> bool:
        return self.number + 1 >= self.count

    async def _onward(self) -> None:
        self.done = self._on_last_page()
        await self.turn(1)

    async def turn(self, step: int) -> None:
        self.number = max(0, min(self.number + step, self.count - 1))
