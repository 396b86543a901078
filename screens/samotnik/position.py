"""What playing and reviewing share: a position on a board, its counts and target, and jumps that move."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from engine.club.attempt import Attempt
from engine.errors import Refused
from engine.fields import Field
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Jump, Pawns, count_moves, parse_path
from screens.samotnik.achievements import goal_in_words
from screens.samotnik.board import BoardScreen
from screens.samotnik.drawing.board import BoardView, Tray
from screens.samotnik.drawing.pawns import square_of
from screens.samotnik.drawing.shapes import Piece
from screens.samotnik.jumping import JumpFrame, jump_frames
from screens.session.bursts import input_within
from screens.session.call import Call
from screens.terminal.keys import ESCAPE
from screens.ui import palette
from screens.ui.frame import Message


class PositionScreen(BoardScreen):
    board: Board

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.pawns: Pawns = frozenset()
        self.picked: Field | None = None  # the pawn that is about to jump
        self.landings: list[Field] = []  # where it can land
        self.notes: list[Message] = []
        self._frame: JumpFrame | None = None  # while a jump moves
        self._counts: list[Message] = []
        self._goal = ""

    def fields(self) -> Collection[Field]:
        return self.board.puzzle.fields

    def show_position(self, jumps: Sequence[Jump]) -> None:
        """Puts it into words once for each change, since the board is drawn far more often."""
        self.pawns = self.board.puzzle.play(jumps)
        self.picked = None
        self._goal = goal_in_words(self.call, self.board.puzzle)
        self._counts = [
            Message(self.say("samotnik.pawns", n=len(self.pawns)), palette.STRONG),
            Message(self.say("samotnik.moves", n=count_moves(jumps)), palette.STRONG),
        ]

    def show_coming_jump(self, jump: Jump) -> None:
        self.picked = jump.source
        self.landings = [jump.landing]

    def moves_are_shown(self) -> bool:
        return self.call.preferences.animation and not self.call.display.scrolling

    async def move_pawns(self, before: Pawns, jumps: Sequence[Jump]) -> bool:
        """Plays jumps that are already made. False if a key cuts in; that key is kept, whichever it is."""
        call = self.call
        if not self.moves_are_shown():
            return True
        key = await input_within(call, 0)
        try:
            for frame in jump_frames(self.board.puzzle, before, jumps, smooth=call.display.kind.is_modern):
                if key:
                    break
                self._frame = frame
                await self.paint()
                key = await input_within(call, frame.seconds)
        finally:
            self._frame = None
        if key:
            call.keyboard.put_back(key)
        return key is None

    def view(self) -> BoardView:
        puzzle = self.board.puzzle
        last_pawns = len(puzzle.target) or 1
        view = BoardView(
            square=self._square(),
            counts=self._counts,
            goal_heading=self.say("samotnik.target"),
            goal_piece=Piece.GOAL if puzzle.target else Piece.ANY_HOLE,
            goal=self._goal,
            notes=self.notes,
            tray=Tray(taken=len(puzzle.start) - len(self.pawns), needed=len(puzzle.start) - last_pawns),
        )
        if self._frame:
            return view._replace(square=self._frame.square, flight=self._frame.flight)
        return view

    def _square(self) -> dict[Field, Piece]:
        puzzle = self.board.puzzle
        square = square_of(puzzle, self.pawns)
        if self.picked:
            square[self.picked] = Piece.CHOSEN
            for field in self.landings:
                square[field] = Piece.GOAL_LANDING if field in puzzle.target else Piece.LANDING
        return square


class JumpingScreen(PositionScreen):
    """Turns what a caller or a guest types or points at into jumps."""

    prompt_label = "jump"
    attempt: Attempt

    async def advance(self, attempt: Attempt) -> None:
        """To an attempt that has more jumps."""
        raise NotImplementedError

    def where_to_land(self) -> Message:
        landings = ", ".join(str(field) for field in self.landings)
        return Message(self.say("samotnik.can_land", field=self.picked, fields=landings), palette.GOOD)

    def how_to_go_on(self) -> Message:
        puzzle = self.board.puzzle
        if not puzzle.jumps(self.pawns):
            return Message(self.say("samotnik.stuck"), palette.BAD)
        example = puzzle.jumps(puzzle.start)[0]  # always the same, so that the line is not sent again
        return Message(self.say("samotnik.how", example=example))

    async def run_key(self, key: str) -> None:
        if key == ESCAPE and (self.picked or self.typed):
            self.picked = None
            self.typed = ""
        else:
            await super().run_key(key)

    async def submit(self, text: str) -> None:
        try:
            path = parse_path(text)
        except ValueError:
            raise Refused("not_a_path") from None
        if len(path) > 1:
            chain = [Jump(source, landing) for source, landing in pairwise(path)]
            await self.advance(self.attempt.jumped(chain))
        elif path:
            await self.pick(path[0])

    async def pick(self, field: Field) -> None:
        if field not in self.board.puzzle.fields:
            raise Refused("no_field", field=field)
        if field in self.pawns:
            self._pick_pawn(field)
        elif self.picked:
            await self.advance(self.attempt.jumped([Jump(self.picked, field)]))
        else:
            raise Refused("no_pawn", field=field)

    def _pick_pawn(self, field: Field) -> None:
        """Picking a pawn again puts it down."""
        was_picked = field == self.picked
        self.picked = None
        self.landings = self.board.puzzle.landings(self.pawns, field)
        if not self.landings:
            raise Refused("pawn_stuck", field=field)
        if not was_picked:
            self.picked = field
