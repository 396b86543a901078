"""Choosing a board, with a preview of each."""

from contextlib import suppress

from engine.store import solitaire
from engine.store.boards import Board
from engine.store.folder import StoreError
from engine.store.solitaire import Solve
from screens.samotnik.achievements import achievements
from screens.samotnik.drawing.pawns import contents, draw_pawns, largest_shapes
from screens.session.call import Call
from screens.text.titles import board_title
from screens.ui import palette
from screens.ui.dialogs import confirm
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Action

_PREVIEW_ROWS = 8


class Picker(ListScreen[Board]):
    name = "picker"

    def __init__(self, call: Call, current: Board) -> None:
        super().__init__(call)
        self.chosen: Board | None = None
        self._wanted: str | None = current.key
        self._records: dict[str, Solve] = {}
        self._bad_files = 0

    def read(self) -> None:
        self.items, faults = self.store.boards.boards()
        self._bad_files = len(faults)
        for fault in faults:
            self.service.report(fault)
        with suppress(StoreError):
            self._records = self.store.solitaire.records()
        self.selected = next(
            (n for n, board in enumerate(self.items) if board.key == self._wanted), self.selected
        )
        self._wanted = None

    def status(self) -> Message | None:
        if self._bad_files:
            return Message(self.say("samotnik.bad_files", n=self._bad_files), palette.NOTICE)
        return Message(self.say("samotnik.pick_typed")) if self.call.display.scrolling else super().status()

    def actions(self) -> list[Action]:
        actions = super().actions()
        if self.call.options.editor:
            actions.append(Action("e", "editor", self._edit))
        author = self._selected().author
        if author and author.id == self.call.user.id:
            actions.append(Action("x", "remove", self._remove))
        return actions

    def draw(self, page: Page) -> None:
        board = self._selected()
        facts = achievements(self.call, board, self._records)
        if page.wide:
            self.draw_list(page, page.left, 1, 30, page.height - 1)
            x, width = page.left + 32, page.span - 32
            y = (
                self._draw_preview(
                    page, x, page.heading(x, 1, board_title(self.wording, board), width) + 1, board, 23
                )
                + 1
            )
            if not board.puzzle.target:
                y = page.paragraph(x, y, self.say("samotnik.anywhere"), width, palette.LABEL)
            for fact in facts:
                y = page.paragraph(x, y, fact, width)
            return
        top = max(4, page.height - _PREVIEW_ROWS - 1) + 8 * page.scrolling
        self.draw_list(page, page.left, 0, min(page.span, 44), top)
        if page.scrolling:
            top = page.heading(0, top + 1, board_title(self.wording, board), page.span)
        y = self._draw_preview(page, page.left, top, board, 18)
        page.fit(page.left, y, "  ".join(fact for fact in facts), page.span, palette.LABEL)

    def section(self, item: Board) -> str:
        return self.say(
            f"samotnik.grade_{item.entry.grade}" if item.entry else f"samotnik.from_{item.source}"
        )

    def columns(self, item: Board, width: int) -> list[Column]:
        own = solitaire.progress(self.call.user, item)
        mark = "solved_mark" if own.solved else "begun_mark" if own.jumps else None
        return [
            Column(board_title(self.wording, item)),
            Column(self.say(f"samotnik.{mark}") if mark else "", 8, palette.GOOD),
        ]

    async def pick(self, item: Board) -> None:
        self.chosen, self.done = item, True

    def _selected(self) -> Board:
        return self.items[min(self.selected, len(self.items) - 1)]

    def _draw_preview(self, page: Page, x: int, y: int, board: Board, pitch: int) -> int:
        shapes, puzzle = largest_shapes(page, pitch - 2, 7, playable=False), board.puzzle
        for left, label, pawns in ((x, "start", puzzle.start), (x + pitch, "target", puzzle.target)):
            page.put(left, y, self.say(f"samotnik.{label}"), palette.LABEL)
            draw_pawns(page, left, y + 1, shapes, contents(puzzle.fields, pawns))
        return y + _PREVIEW_ROWS

    async def _edit(self) -> None:
        from screens.samotnik.editor import Editor

        editor = Editor(self.call, self._selected().puzzle)
        await self.open(editor)
        if editor.published:
            self._wanted = editor.published.key
            await self.reload()
            self.tell("editor.published", palette.GOOD)

    async def _remove(self) -> None:
        board = self._selected()
        if await confirm(self, self.say("editor.confirm_remove", title=board.title)):
            await self.service.write(self.store.remove_board, board)
            await self.service.write_bulletins()
            await self.reload()
