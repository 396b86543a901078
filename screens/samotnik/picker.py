"""Choosing a board, with a preview of each."""

from contextlib import suppress

from engine.club import journey, rights, solitaire
from engine.club.solitaire import Solve
from engine.samotnik.board import STANDARD, Board
from engine.samotnik.grades import GRADES
from engine.store.errors import StoreError
from screens.samotnik.achievements import achievements, goal_in_words, star_terms
from screens.samotnik.archive import Archive
from screens.samotnik.drawing.picker import Preview, draw_journey, draw_preview, list_area
from screens.samotnik.drawing.stars import star_marks
from screens.samotnik.editor import Editor
from screens.samotnik.onward import next_board, random_board
from screens.samotnik.ranking import StarTable
from screens.session.call import Call
from screens.text.titles import board_title
from screens.ui import palette
from screens.ui.dialogs import choose, confirm
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Action

_PROGRESS_WIDTH = 8


class Picker(ListScreen[Board]):
    name = "picker"

    def __init__(self, call: Call, current: Board) -> None:
        super().__init__(call)
        self.chosen: Board | None = None
        self._current = current
        self._key_to_select: str | None = current.key  # once the list has been read
        self._records: dict[str, Solve] = {}
        self._bad_files = 0
        self._asked_to_see: int | None = None  # the index of a board

    def read(self) -> None:
        self.items, faults = self.store.boards.boards()
        self._journey = journey.journey_of(self.call.user, self.store.boards.collection())
        self._bad_files = len(faults)
        for fault in faults:
            self.service.report(fault)
        with suppress(StoreError):  # a board can be chosen without its record
            self._records = self.store.solitaire.records()

    async def loaded(self) -> None:
        keys = [board.key for board in self.items]
        if self._key_to_select in keys:
            self.selected = keys.index(self._key_to_select)
        self._key_to_select = None

    def status(self) -> Message | None:
        if self._bad_files:
            return Message(self.say("samotnik.bad_files", n=self._bad_files), palette.NOTICE)
        if self.call.display.scrolling:
            return Message(self.say("samotnik.pick_typed"))
        if journey.is_newcomer(self.call.user) and self._selected_board().key == STANDARD:
            return Message(self.say("journey.newcomer"), palette.GOOD)
        return super().status()

    def actions(self) -> list[Action]:
        actions = [
            *super().actions(),
            Action("n", "next_board", self._choose_next),
            Action("r", "random_board", self._choose_random),
            Action("p", "past_days", self._choose_past_day),
            Action("s", "stars", self._show_stars),
        ]
        if self.call.options.editor:
            actions.append(Action("e", "editor", self._edit))
        if rights.may_remove_board(self._selected_board(), self.call.user.id):
            actions.append(Action("x", "remove", self._remove))
        return actions

    def key_label(self, label: str) -> str:
        if label.startswith("grade_"):
            return self.say(f"samotnik.{label}")
        return super().key_label(label)

    def draw(self, page: Page) -> None:
        self.draw_list(page, *list_area(page))
        draw_journey(page, self.wording, self._journey)
        # On paper a preview pushes the list out of the window, so there it waits to be asked for.
        if not page.scrolling or self._asked_to_see == self.selected:
            draw_preview(page, self._preview(self._selected_board()))

    async def press(self, key: str) -> None:
        await super().press(key)
        if key == " ":
            self._asked_to_see = self.selected

    def section(self, item: Board) -> str:
        if item.entry:
            return self.say(f"samotnik.grade_{item.entry.grade}")
        return self.say(f"samotnik.from_{item.source}")

    def columns(self, item: Board, width: int) -> list[Column]:
        return [
            Column(board_title(self.wording, item)),
            Column(self._progress_in_words(item), _PROGRESS_WIDTH, palette.NOTICE),
        ]

    async def pick(self, item: Board) -> None:
        self.chosen = item
        self.done = True

    def _selected_board(self) -> Board:
        last = len(self.items) - 1  # the list may have shrunk since it was drawn
        return self.items[min(self.selected, last)]

    def _preview(self, board: Board) -> Preview:
        goal = f"{self.say('samotnik.target')}: {goal_in_words(self.call, board.puzzle)}"
        facts = [
            Message(goal, palette.GOOD),
            *achievements(self.call, board, self._records),
            *star_terms(self.call, board),
        ]
        return Preview(board_title(self.wording, board), board.puzzle, facts)

    def _progress_in_words(self, board: Board) -> str:
        progress = solitaire.progress(self.call.user, board)
        stars = journey.stars_on(self.call.user, board)
        if stars:
            return star_marks(stars)
        if progress.solved:
            return self.say("samotnik.solved_mark")
        if progress.jumps:
            return self.say("samotnik.begun_mark")
        return ""

    async def _choose_next(self) -> None:
        await self.pick(await next_board(self, self._current))

    async def _choose_random(self) -> None:
        keys = [(str(grade), f"grade_{grade}") for grade in GRADES]
        usual = self._selected_board().grade or GRADES[0]
        key = await choose(self, self.say("journey.which_grade", grade=usual), *keys, default=str(usual))
        if key:
            await self.pick(await random_board(self, int(key)))

    async def _choose_past_day(self) -> None:
        days = Archive(self.call)
        await self.open(days)
        if days.chosen:
            await self.pick(days.chosen)

    async def _show_stars(self) -> None:
        await self.open(StarTable(self.call))

    async def _edit(self) -> None:
        editor = Editor(self.call, self._selected_board().puzzle)
        await self.open(editor)
        if editor.published:
            self._key_to_select = editor.published.key
            await self.reload()
            self.tell("editor.published", palette.GOOD)

    async def _remove(self) -> None:
        board = self._selected_board()
        if await confirm(self, self.say("editor.confirm_remove", title=board.title)):
            await self.service.write(self.store.remove_board, board)
            await self.reload()
