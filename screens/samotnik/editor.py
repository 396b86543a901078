"""Making a board, having the solver test it, and publishing it."""

from collections import deque
from collections.abc import Collection

from msgspec.structs import replace

from engine.club import rights
from engine.errors import Refused
from engine.fields import Field
from engine.samotnik.board import MAX_TITLE, Board
from engine.samotnik.puzzle import SIDE, Pawns, Puzzle, count_moves, parse_path
from engine.samotnik.solver import Verdict
from engine.service.jobs import SolveJob
from screens.samotnik.achievements import goal_in_words
from screens.samotnik.board import BoardScreen
from screens.samotnik.drawing.board import BoardView
from screens.samotnik.drawing.pawns import square_of
from screens.samotnik.drawing.shapes import Piece
from screens.session.call import Call
from screens.terminal.keys import TAB
from screens.ui import palette
from screens.ui.animation import wait_for
from screens.ui.dialogs import ask_text, confirm
from screens.ui.frame import Message
from screens.ui.screen import Action

_STEPS_KEPT = 100
_WHOLE_SQUARE = frozenset(Field(x, y) for x in range(SIDE) for y in range(SIDE))


class Editor(BoardScreen):
    """Edits the start or the target. The target is marked on both."""

    name = "editor"

    def __init__(self, call: Call, original: Puzzle) -> None:
        super().__init__(call)
        self.published: Board | None = None
        self._original = original
        self._puzzle = original
        self._earlier: deque[Puzzle] = deque(maxlen=_STEPS_KEPT)  # for undo, the latest last
        self._edits_target = False

    # What is shown.

    def title(self) -> str:
        side = self.say("samotnik.target" if self._edits_target else "samotnik.start")
        return self.say("title.editor", side=side)

    def fields(self) -> Collection[Field]:
        return self._puzzle.fields

    def reachable(self) -> Collection[Field]:
        return _WHOLE_SQUARE

    def view(self) -> BoardView:
        puzzle = self._puzzle
        pawns = puzzle.target if self._edits_target else puzzle.start
        counts = [
            Message(self.say("editor.start_pawns", n=len(puzzle.start)), palette.STRONG),
            Message(self.say("editor.fields", n=len(puzzle.fields)), palette.STRONG),
        ]
        return BoardView(
            square=square_of(puzzle, pawns, is_at_rest=False),
            counts=counts,
            goal_heading=self.say("samotnik.target"),
            goal_piece=Piece.GOAL if puzzle.target else Piece.ANY_HOLE,
            goal=goal_in_words(self.call, puzzle),
            vacant=() if self._edits_target else _WHOLE_SQUARE - puzzle.fields,
        )

    def status(self) -> Message:
        return Message(self.say("editor.how_target" if self._edits_target else "editor.how_start"))

    # What the keys do.

    def actions(self) -> list[Action]:
        return [
            Action("s", "edit_start" if self._edits_target else "edit_target", self._switch_square),
            Action("t", "test", self._test),
            Action("p", "publish", self._publish),
            Action("u", "undo", self._undo),
            Action("w", "wipe", self._wipe),
            Action("l", "fill", self._fill),
        ]

    async def press(self, key: str) -> None:
        if key == TAB:
            await self._switch_square()
        else:
            await super().press(key)

    async def submit(self, text: str) -> None:
        try:
            fields = parse_path(text)
        except ValueError:
            raise Refused("not_a_field") from None
        for field in fields:  # all of them are changed, or none
            self._check_editable(field)
        for field in fields:
            await self.click(field)

    async def pick(self, field: Field) -> None:
        self._check_editable(field)
        if self._edits_target:
            self._set_pawns(self._puzzle.target ^ {field})
        else:
            self._change_to(_with_start_field_turned(self._puzzle, field))

    async def back(self) -> None:
        is_unchanged = self._puzzle == self._original
        if is_unchanged or await confirm(self, self.say("editor.confirm_discard")):
            self.done = True

    def _check_editable(self, field: Field) -> None:
        """Only the start square decides which fields there are."""
        editable = self._puzzle.fields if self._edits_target else _WHOLE_SQUARE
        if field not in editable:
            raise Refused("no_field", field=field)

    def _set_pawns(self, pawns: Pawns) -> None:
        if self._edits_target:
            self._change_to(replace(self._puzzle, target=pawns))
        else:
            self._change_to(replace(self._puzzle, start=pawns))

    def _change_to(self, puzzle: Puzzle) -> None:
        if puzzle != self._puzzle:
            self._earlier.append(self._puzzle)
            self._puzzle = puzzle

    async def _undo(self) -> None:
        if not self._earlier:
            raise Refused("nothing_changed")
        self._puzzle = self._earlier.pop()

    async def _switch_square(self) -> None:
        self._edits_target = not self._edits_target

    async def _wipe(self) -> None:
        self._set_pawns(frozenset())
        self.tell("editor.can_undo")

    async def _fill(self) -> None:
        self._set_pawns(self._puzzle.fields)
        self.tell("editor.can_undo")

    async def _test(self) -> bool:
        """Tells the caller whether the puzzle can be solved, and returns that."""
        rights.check_is_a_task(self._puzzle)
        job = SolveJob(self._puzzle, self.service.limits.search_seconds)
        verdict = await wait_for(self, self.call.search(job, Verdict), "samotnik.searching")
        if verdict.solvable:
            self.tell("editor.solvable", palette.GOOD, n=count_moves(verdict.jumps))
            return True
        if verdict.proof:
            self.tell(f"proof.{verdict.proof}", palette.BAD)
        else:
            self.tell("samotnik.unknown", palette.BAD)
        return False

    async def _publish(self) -> None:
        author = self.call.user.person
        await self.service.read(self.store.boards.check_room, author)
        if not await self._test():
            return
        self.message = None  # or the verdict would hide the hint
        title = await ask_text(self, "title", MAX_TITLE, self.say("editor.title_hint"))
        if title:
            self.published = await self.service.write(self.store.boards.publish, author, title, self._puzzle)
            self.done = True


def _with_start_field_turned(puzzle: Puzzle, field: Field) -> Puzzle:
    """A field goes round: off the board, free, a pawn, and off again."""
    if field not in puzzle.fields:
        return replace(puzzle, fields=puzzle.fields | {field})
    if field not in puzzle.start:
        return replace(puzzle, start=puzzle.start | {field})
    return Puzzle(puzzle.fields - {field}, puzzle.start - {field}, puzzle.target - {field})
