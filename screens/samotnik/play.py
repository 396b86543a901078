"""Playing a Samotnik board. Every jump is stored before it is shown."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from engine.club import rights, solitaire
from engine.club.solitaire import Solve
from engine.errors import Refused
from engine.fields import Field
from engine.samotnik.board import STANDARD, Board
from engine.samotnik.puzzle import Jump, chains, count_moves, parse_path
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.solitaire import Step
from engine.store.topics import Topic
from screens.samotnik.achievements import achievements
from screens.samotnik.advice import Adviser
from screens.samotnik.board import BoardScreen
from screens.samotnik.drawing.board import BoardView
from screens.samotnik.drawing.pawns import Piece, square_of
from screens.samotnik.picker import Picker
from screens.session.call import Call
from screens.text.titles import board_title
from screens.ui import palette
from screens.ui.animation import animate, pause, wait_for
from screens.ui.dialogs import agree
from screens.ui.frame import Message
from screens.ui.screen import Action

# The pace at which a solution is played to a caller who watches it.
_JUMP_SECONDS = 0.5
_END_SECONDS = 1
_LONGEST_SOLUTION_SECONDS = 120


class Samotnik(BoardScreen):
    name = "samotnik"
    prompt_label = "jump"
    solved_advice = "samotnik.what_next"  # what the message line suggests after a solve
    board: Board

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.jumps: list[Jump] = []
        self._pawns: frozenset[Field] = frozenset()  # after `jumps`
        self._to_redo: list[Jump] = []
        self._picked: Field | None = None  # the pawn that is about to jump
        self._landings: list[Field] = []  # where it can land
        self._helped = False
        self._records: dict[str, Solve] = {}
        # Put into words once for each change, since the board is drawn at every key.
        self._notes: list[Message] = []
        self._state = Message("")

    # Reading.

    def first_board(self) -> Board:
        board = self.store.boards.get(self.call.user.last_board) or self.store.boards.get(STANDARD)
        assert board, "Standard ships with us"
        return board

    async def run(self) -> None:
        self._set_up(await self.service.read(self.first_board))
        await super().run()

    def read(self) -> None:
        with suppress(StoreError):  # a board can be played without its record
            self._records = self.store.solitaire.records()

    async def loaded(self) -> None:
        if not solitaire.is_current(self.call.user, self.board, self.jumps):
            self._take_up_stored_attempt()
            self.tell("refused.played_elsewhere")
        self._describe()

    def watched(self) -> list[Topic]:
        return [topics.RECORDS]

    def _set_up(self, board: Board) -> None:
        self.board = board
        self.centre_cursor()
        self._adviser = Adviser(self.call, board)
        self._take_up_stored_attempt()

    def _take_up_stored_attempt(self) -> None:
        self._to_redo = []
        self._helped = solitaire.progress(self.call.user, self.board).helped
        self._show(solitaire.attempt(self.call.user, self.board))

    # What is shown.

    def title(self) -> str:
        return f"Samotnik: {board_title(self.wording, self.board)}"

    def fields(self) -> Collection[Field]:
        return self.board.puzzle.fields

    def view(self) -> BoardView:
        puzzle = self.board.puzzle
        board = square_of(puzzle.fields, self._pawns)
        if self._picked:
            board[self._picked] = Piece.CHOSEN
            board.update(dict.fromkeys(self._landings, Piece.LANDING))
        target = square_of(puzzle.fields, puzzle.target)
        return BoardView(board, target, self.say("samotnik.target"), self._notes)

    def status(self) -> Message:
        if not self._picked:
            return self._state
        landings = ", ".join(str(field) for field in self._landings)
        return Message(self.say("samotnik.can_land", field=self._picked, fields=landings), palette.GOOD)

    def further_notes(self) -> list[Message]:
        return [Message(line) for line in achievements(self.call, self.board, self._records)]

    def _show(self, jumps: Sequence[Jump]) -> None:
        self.jumps = list(jumps)
        self._pawns = self.board.puzzle.play(jumps)
        self._picked = None
        self._describe()

    def _show_coming_jump(self, jump: Jump) -> None:
        self._picked = jump.source
        self._landings = [jump.landing]

    def _describe(self) -> None:
        self._notes = self._notes_on_attempt() + self.further_notes()
        self._state = self._state_of_attempt()

    def _notes_on_attempt(self) -> list[Message]:
        notes = []
        if not self.board.puzzle.target:
            notes.append(Message(self.say("samotnik.anywhere"), palette.LABEL))
        notes.append(Message(self.say("samotnik.pawns", n=len(self._pawns)), palette.STRONG))
        notes.append(Message(self.say("samotnik.moves", n=count_moves(self.jumps)), palette.STRONG))
        if self._helped:
            notes.append(Message(self.say("samotnik.helped"), palette.NOTICE))
        return notes

    def _state_of_attempt(self) -> Message:
        puzzle = self.board.puzzle
        if self._is_solved():
            return self._solved_message(self.solved_advice)
        if not puzzle.jumps(self._pawns):
            return Message(self.say("samotnik.stuck"), palette.BAD)
        return Message(self.say("samotnik.how", example=puzzle.jumps(puzzle.start)[0]))

    def _solved_message(self, second_sentence: str) -> Message:
        solved = self.say("samotnik.solved", n=count_moves(self.jumps))
        return Message(f"{solved} {self.say(second_sentence)}", palette.GOOD)

    # Jumping, and going back.

    def actions(self) -> list[Action]:
        return [Action("n", "new_board", self._choose_board), *self.board_actions()]

    def board_actions(self) -> list[Action]:
        return [
            Action("t", "try_again", self._try_again),
            Action("u", "undo", self._undo),
            Action("r", "redo", self._redo),
            Action("h", "hint", self._hint),
            Action("w", "watch_solution", self._watch_solution),
        ]

    async def submit(self, text: str) -> None:
        try:
            path = parse_path(text)
        except ValueError:
            raise Refused("not_a_path") from None
        if len(path) > 1:
            await self._jump([Jump(source, landing) for source, landing in pairwise(path)])
        elif path:
            await self.pick(path[0])

    async def pick(self, field: Field) -> None:
        if field not in self.board.puzzle.fields:
            raise Refused("no_field", field=field)
        if field in self._pawns:
            self._pick_pawn(field)
        elif self._picked:
            await self._jump([Jump(self._picked, field)])
        else:
            raise Refused("no_pawn", field=field)

    def _pick_pawn(self, field: Field) -> None:
        """Picking a pawn again puts it down."""
        was_picked = field == self._picked
        self._picked = None
        self._landings = self.board.puzzle.landings(self._pawns, field)
        if not self._landings:
            raise Refused("pawn_stuck", field=field)
        if not was_picked:
            self._picked = field

    async def _jump(self, jumps: list[Jump]) -> None:
        rights.check_unsolved(self.board, self.jumps)
        self.board.puzzle.play(self.jumps + jumps)  # a chain is taken whole or not at all
        await self._save(self.jumps + jumps)
        self._to_redo = []

    async def _save(self, jumps: Sequence[Jump]) -> None:
        """Stores the attempt as standing at `jumps`, and then shows it."""
        step = Step(shown=self.jumps, jumps=jumps, helped=self._helped)
        save = self.store.solitaire.save
        saved = await self.service.write(save, self.call.user.id, self.board, step, self.service.now())
        self.call.account = saved.user
        self._show(jumps)
        if saved.new_record:
            self.message = self._solved_message("samotnik.new_record")

    def _is_solved(self) -> bool:
        return self.board.puzzle.is_solved(self._pawns)

    async def _go_back_to(self, jumps_kept: int) -> None:
        taken_back = self.jumps[jumps_kept:]
        await self._save(self.jumps[:jumps_kept])
        self._to_redo = taken_back + self._to_redo

    async def _undo(self) -> None:
        rights.check_undo(self.jumps)
        await self._go_back_to(len(self.jumps) - 1)

    async def _redo(self) -> None:
        if not self._to_redo:
            raise Refused("nothing_to_redo")
        await self._save([*self.jumps, self._to_redo[0]])
        del self._to_redo[0]

    async def _try_again(self) -> None:
        """Redo can bring an unfinished attempt back, so a slip of the finger loses nothing."""
        if not self._is_solved():
            await self._go_back_to(0)
            return
        self._helped = solitaire.progress(self.call.user, self.board).helped
        await self._save([])
        self._to_redo = []

    async def _choose_board(self) -> None:
        picker = Picker(self.call, self.board)
        await self.open(picker)
        board = picker.chosen
        if board:
            self._set_up(board)
            await self.call.update_user(lambda user: replace(user, last_board=board.key))

    # Help from the solver.

    async def _hint(self) -> None:
        rest = await self._rest_of_solution()
        if rest:
            self._show_coming_jump(rest[0])
            self.cursor = rest[0].landing
            self.tell("samotnik.hint", palette.GOOD, jump=rest[0])

    async def _watch_solution(self) -> None:
        """Afterwards the board stands where it stood, and Redo steps through the solution."""
        rest = await self._rest_of_solution()
        if not rest:
            return
        in_writing = ""
        if self.call.display.scrolling:
            in_writing = " ".join(chains(rest))
        elif self.call.preferences.animation:
            await self._demonstrate(rest)
        self._to_redo = list(rest)
        self.tell("samotnik.step_through", moves=in_writing)

    async def _demonstrate(self, rest: Sequence[Jump]) -> None:
        played = self.jumps
        solution = [*played, *rest]
        counts = range(len(played), len(solution) + 1)
        steps = [partial(self._show_part_of, solution, count) for count in counts]
        watched_to_the_end = await animate(self, steps, _JUMP_SECONDS, _LONGEST_SOLUTION_SECONDS)
        if watched_to_the_end:
            await pause(self, _END_SECONDS)
        self._show(played)

    def _show_part_of(self, solution: list[Jump], count: int) -> None:
        self._show(solution[:count])
        if count < len(solution):
            self._show_coming_jump(solution[count])
            self.tell("samotnik.watching", jump=solution[count])
        else:
            self.tell("samotnik.watching", jump="")

    async def _rest_of_solution(self) -> Sequence[Jump]:
        """From where the caller stands, or agrees to go back to. Empty if there is none."""
        rights.check_unsolved(self.board, self.jumps)
        verdict = await wait_for(self, self._adviser.rest_of_solution(self.jumps), "samotnik.searching")
        is_lost = verdict.solvable is False  # None means that the search could not tell
        if is_lost and not self.jumps:
            self.tell(f"proof.{verdict.proof}", palette.BAD)
            return ()
        if verdict.solvable or is_lost:  # to be told either is help
            self._helped = True
            await self._save(self.jumps)
        if verdict.solvable:
            return verdict.jumps
        if await self._offer_to_go_back("lost" if is_lost else "unknown"):
            return await self._rest_of_solution()
        return ()

    async def _offer_to_go_back(self, outlook: str) -> bool:
        """To the last position that is known to win. True if the caller has gone there."""
        jumps_kept = None
        if self.jumps:
            jumps_kept = await wait_for(self, self._adviser.last_winnable(self.jumps), "samotnik.searching")
        if jumps_kept is None or jumps_kept == len(self.jumps):
            self.tell(f"samotnik.{outlook}", palette.BAD)
            return False
        if not await agree(self, self.say(f"samotnik.{outlook}_go_back", n=len(self.jumps) - jumps_kept)):
            return False
        self._helped = True
        await self._go_back_to(jumps_kept)
        return True
