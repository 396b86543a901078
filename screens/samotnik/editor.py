"""Drawing a board, having the solver test it, and publishing it."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field
from engine.samotnik.puzzle import Puzzle, count_moves, parse_path
from engine.samotnik.solver import Verdict
from engine.service.jobs import SolveJob
from engine.store.boards import MAX_TITLE, Board
from screens.samotnik.board import TwoSquares
from screens.samotnik.drawing.pawns import GRID, contents
from screens.session.call import Call
from screens.terminal.keys import TAB
from screens.ui import palette
from screens.ui.animation import wait_for
from screens.ui.dialogs import ask_text, confirm
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action

_ALL_FIELDS = frozenset(field for row in GRID for field in row)


class Editor(TwoSquares):
    name = "editor"

    def __init__(self, call: Call, model: Puzzle) -> None:
        super().__init__(call)
        self.published: Board | None = None
        self._model = self._puzzle = model
        self._on_target = False

    def title(self) -> str:
        return self.say(
            "title.editor", side=self.say("samotnik.target" if self._on_target else "samotnik.start")
        )

    def fields(self) -> Collection[Field]:
        return self._puzzle.fields

    def reachable(self) -> Collection[Field]:
        return _ALL_FIELDS

    def draw(self, page: Page) -> None:
        puzzle = self._puzzle
        start, target = contents(puzzle.fields, puzzle.start), contents(puzzle.fields, puzzle.target)
        notes = [
            Message(self.say("editor.start_pawns", n=len(puzzle.start)), palette.STRONG),
            Message(self.say("editor.target_pawns", n=len(puzzle.target)), palette.STRONG),
            *([] if puzzle.target else [Message(self.say("samotnik.anywhere"), palette.LABEL)]),
        ]
        if self._on_target:
            self.draw_squares(page, target, start, self.say("samotnik.start"), notes)
        else:
            self.draw_squares(page, start, target, self.say("samotnik.target"), notes)

    def status(self) -> Message:
        return Message(self.say("editor.how_target" if self._on_target else "editor.how_start"))

    def actions(self) -> list[Action]:
        return [
            Action("s", "edit_start" if self._on_target else "edit_target", self._switch),
            Action("t", "test", self._test),
            Action("p", "publish", self._publish),
            Action("w", "wipe", partial(self._fill, False)),
            Action("l", "fill", partial(self._fill, True)),
        ]

    async def press(self, key: str) -> None:
        await (self._switch() if key == TAB else super().press(key))

    async def submit(self, text: str) -> None:
        try:
            fields = parse_path(text)
        except ValueError:
            raise Refused("not_a_field") from None
        for field in fields:
            if field not in (self._puzzle.fields if self._on_target else _ALL_FIELDS):
                raise Refused("no_field", field=field)
        for field in fields:
            await self.click(field)

    async def pick(self, field: Field) -> None:
        """On the start square a field goes round: empty, pawn, off the board."""
        fields, start, target = self._puzzle.fields, self._puzzle.start, self._puzzle.target
        if self._on_target:
            if field not in fields:
                raise Refused("no_field", field=field)
            self._puzzle = Puzzle(fields, start, target ^ {field})
        elif field in start:
            self._puzzle = Puzzle(fields - {field}, start - {field}, target - {field})
        else:
            self._puzzle = Puzzle(fields | {field}, start | {field} if field in fields else start, target)

    async def back(self) -> None:
        self.done = self._puzzle == self._model or await confirm(self, self.say("editor.confirm_discard"))

    async def _switch(self) -> None:
        self._on_target = not self._on_target

    async def _fill(self, with_pawns: bool) -> None:
        pawns = self._puzzle.fields if with_pawns else frozenset()
        self._puzzle = replace(self._puzzle, **{"target" if self._on_target else "start": pawns})

    async def _test(self) -> bool:
        if self._puzzle.is_solved(self._puzzle.start):
            raise Refused("nothing_to_do")
        job = SolveJob(self._puzzle, self.service.limits.search_seconds)
        verdict = await wait_for(self, self.call.search(job, Verdict), "samotnik.searching")
        if verdict.solvable:
            self.tell("editor.solvable", palette.GOOD, n=count_moves(verdict.jumps))
        else:
            self.tell(f"proof.{verdict.proof}" if verdict.proof else "samotnik.unknown", palette.BAD)
        return bool(verdict.solvable)

    async def _publish(self) -> None:
        author = self.call.user.person
        await self.service.read(self.store.boards.check_room, author)
        if not await self._test():
            return
        self.message = None
        if title := await ask_text(self, "title", MAX_TITLE, self.say("editor.title_hint")):
            self.published = await self.service.write(self.store.boards.publish, author, title, self._puzzle)
            self.done = True
