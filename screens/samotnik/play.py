"""Playing a Samotnik board. Every jump is stored before it is shown."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field
from engine.samotnik.puzzle import Jump, chains, count_moves, parse_path
from engine.store import solitaire, topics
from engine.store.boards import STANDARD, Board
from engine.store.folder import StoreError
from engine.store.solitaire import Solve
from engine.store.topics import Topic
from screens.samotnik.advice import Adviser
from screens.samotnik.board import TwoSquares
from screens.samotnik.pawns import CHOSEN, LANDING, contents
from screens.samotnik.picker import Picker, achievements
from screens.session.call import Call
from screens.text.titles import board_title
from screens.ui import palette
from screens.ui.animation import animate, pause, wait_for
from screens.ui.dialogs import agree
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action

_WATCH_SECONDS = 0.5


class Samotnik(TwoSquares):
    name = "samotnik"
    prompt_label = "jump"
    board: Board

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.jumps: list[Jump] = []
        self._undone: list[Jump] = []
        self._pawns: frozenset[Field] = frozenset()
        self._chosen: Field | None = None
        self._landings: list[Field] = []
        self._helped = False
        self._records: dict[str, Solve] = {}
        self._notes: list[Message] = []
        self._state = Message("")

    def first_board(self) -> Board:
        board = self.store.boards.get(self.call.user.last_board) or self.store.boards.get(STANDARD)
        assert board, "Standard ships with us"
        return board

    async def run(self) -> None:
        self._set_up(await self.service.read(self.first_board))
        await super().run()

    def read(self) -> None:
        with suppress(StoreError):
            self._records = self.store.solitaire.records()

    async def loaded(self) -> None:
        self._describe()

    def watched(self) -> list[Topic]:
        return [topics.RECORDS]

    def title(self) -> str:
        return f"Samotnik: {board_title(self.wording, self.board)}"

    def fields(self) -> Collection[Field]:
        return self.board.puzzle.fields

    def draw(self, page: Page) -> None:
        puzzle = self.board.puzzle
        board = contents(puzzle.fields, self._pawns)
        if self._chosen:
            board |= {self._chosen: CHOSEN, **dict.fromkeys(self._landings, LANDING)}
        self.draw_squares(
            page, board, contents(puzzle.fields, puzzle.target), self.say("samotnik.target"), self._notes
        )

    def status(self) -> Message:
        if self._chosen:
            return Message(
                self.say("samotnik.can_land", field=self._chosen, fields=", ".join(map(str, self._landings))),
                palette.GOOD,
            )
        return self._state

    def actions(self) -> list[Action]:
        return [
            Action("n", "new_board", self._new_board),
            Action("t", "try_again", self._try_again),
            Action("u", "undo", self._undo),
            Action("r", "redo", self._redo),
            Action("h", "hint", self._hint),
            Action("w", "watch_solution", self._watch),
        ]

    def further_notes(self) -> list[Message]:
        return achievements(self.call, self.board, self._records)

    def what_next(self) -> str:
        return self.say("samotnik.what_next")

    async def submit(self, text: str) -> None:
        try:
            path = parse_path(text)
        except ValueError:
            raise Refused("not_a_path") from None
        if len(path) > 1:
            await self._jump([Jump(*pair) for pair in pairwise(path)])
        elif path:
            await self.pick(path[0])

    async def pick(self, field: Field) -> None:
        puzzle, chosen = self.board.puzzle, self._chosen
        if field not in puzzle.fields:
            raise Refused("no_field", field=field)
        if chosen and field not in self._pawns:
            return await self._jump([Jump(chosen, field)])
        self._chosen = None
        if field not in self._pawns:
            raise Refused("no_pawn", field=field)
        self._landings = puzzle.landings(self._pawns, field)
        if not self._landings:
            raise Refused("pawn_stuck", field=field)
        self._chosen = None if field == chosen else field

    def _set_up(self, board: Board) -> None:
        self.board, self._adviser, self._undone = board, Adviser(self.call, board), []
        self._helped = solitaire.progress(self.call.user, board).helped
        self.cursor = min(sorted(board.puzzle.fields), key=lambda field: abs(field.x - 3) + abs(field.y - 3))
        self._show(solitaire.attempt(self.call.user, board))

    def _show(self, jumps: Sequence[Jump]) -> None:
        self.jumps, self._pawns, self._chosen = list(jumps), self.board.puzzle.play(jumps), None
        self._describe()

    def _describe(self) -> None:
        puzzle, moves = self.board.puzzle, count_moves(self.jumps)
        self._notes = [
            *([] if puzzle.target else [Message(self.say("samotnik.anywhere"), palette.LABEL)]),
            Message(self.say("samotnik.pawns", n=len(self._pawns)), palette.STRONG),
            Message(self.say("samotnik.moves", n=moves), palette.STRONG),
            *([Message(self.say("samotnik.helped"), palette.NOTICE)] if self._helped else []),
            *self.further_notes(),
        ]
        if puzzle.is_solved(self._pawns):
            self._state = Message(f"{self.say('samotnik.solved', n=moves)} {self.what_next()}", palette.GOOD)
        elif not puzzle.jumps(self._pawns):
            self._state = Message(self.say("samotnik.stuck"), palette.BAD)
        else:
            self._state = Message(self.say("samotnik.how", example=puzzle.jumps(puzzle.start)[0]))

    async def _store(self, jumps: Sequence[Jump]) -> None:
        user = self.call.user.id
        self.call.account, new_record = await self.service.write(
            self.store.solitaire.save, user, self.board, jumps, self._helped, self.service.now()
        )
        self._show(jumps)
        if new_record:
            solved = self.say("samotnik.solved", n=count_moves(jumps))
            self.message = Message(f"{solved} {self.say('samotnik.new_record')}", palette.GOOD)
            await self.service.write_bulletins()

    async def _jump(self, jumps: list[Jump]) -> None:
        self._check_unsolved()
        self.board.puzzle.play(self.jumps + jumps)  # a chain is taken whole or not at all
        await self._store(self.jumps + jumps)
        self._undone = []

    def _check_unsolved(self) -> None:
        if self.board.puzzle.is_solved(self._pawns):
            raise Refused("already_solved")

    async def _go_back(self, kept: int) -> None:
        undone = self.jumps[kept:] + self._undone
        await self._store(self.jumps[:kept])
        self._undone = undone

    async def _undo(self) -> None:
        if not self.jumps:
            raise Refused("nothing_to_undo")
        await self._go_back(len(self.jumps) - 1)

    async def _redo(self) -> None:
        if not self._undone:
            raise Refused("nothing_to_redo")
        await self._store(self.jumps + self._undone[:1])
        del self._undone[0]

    async def _try_again(self) -> None:
        """Redo can bring the attempt back, so a slip of the finger loses nothing."""
        was_solved = self.board.puzzle.is_solved(self._pawns)
        if was_solved:
            self._helped = solitaire.progress(self.call.user, self.board).helped
        await self._go_back(0)
        if was_solved:
            self._undone = []

    async def _new_board(self) -> None:
        picker = Picker(self.call, self.board)
        await self.open(picker)
        if board := picker.chosen:
            self._set_up(board)
            await self.call.update_user(lambda user: replace(user, last_board=board.key))

    async def _way_on(self) -> Sequence[Jump]:
        """The rest of a solution, once the caller stands where there is one; else empty."""
        self._check_unsolved()
        verdict = await wait_for(self, self._adviser.way_on(self.jumps), "samotnik.searching")
        if verdict.solvable is False and not self.jumps:
            self.tell(f"proof.{verdict.proof}", palette.BAD)
            return ()
        if verdict.solvable is not None:
            self._helped = True
            await self._store(self.jumps)
        if verdict.solvable:
            return verdict.jumps
        kept = (
            await wait_for(self, self._adviser.last_winnable(self.jumps), "samotnik.searching")
            if self.jumps
            else None
        )
        state = "lost" if verdict.solvable is False else "unknown"
        if kept is None or kept == len(self.jumps):
            self.tell(f"samotnik.{state}", palette.BAD)
        elif await agree(self, self.say(f"samotnik.{state}_go_back", n=len(self.jumps) - kept)):
            self._helped = True
            await self._go_back(kept)
            return await self._way_on()
        return ()

    async def _hint(self) -> None:
        if jumps := await self._way_on():
            self._chosen, self._landings, self.cursor = jumps[0].source, [jumps[0].landing], jumps[0].landing
            self.tell("samotnik.hint", palette.GOOD, jump=jumps[0])

    async def _watch(self) -> None:
        rest, played = await self._way_on(), self.jumps
        if rest and (self.call.display.scrolling or not self.call.preferences.animation):
            self._undone = list(rest)
            self.tell(
                "samotnik.step_through", moves=" ".join(chains(rest)) if self.call.display.scrolling else ""
            )
        elif rest:
            steps = [partial(self._demonstrate, [*played, *rest[:n]], rest[n]) for n in range(len(rest))]
            if await animate(
                self, [*steps, partial(self._demonstrate, [*played, *rest], None)], _WATCH_SECONDS, 120
            ):
                await pause(self, 1)
            self._show(played)
            self._undone = list(rest)
            self.tell("samotnik.step_through", moves="")

    def _demonstrate(self, jumps: list[Jump], coming: Jump | None) -> None:
        self._show(jumps)
        if coming:
            self._chosen, self._landings = coming.source, [coming.landing]
        self.tell("samotnik.watching", jump=coming or "")
