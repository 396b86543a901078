"""Playing a Samotnik board. Every jump is stored before it is shown."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.club import journey, rights, solitaire
from engine.club.accounts import Finish
from engine.club.attempt import Attempt
from engine.club.solitaire import Solve
from engine.fields import Field
from engine.samotnik.board import STANDARD, Board
from engine.samotnik.puzzle import Jump, chains, parse_jumps
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.solitaire import Step
from engine.store.topics import Topic
from screens.samotnik.achievements import achievements
from screens.samotnik.advice import Adviser
from screens.samotnik.onward import next_board, next_in_words
from screens.samotnik.position import JumpingScreen
from screens.samotnik.solved import Onward, Solved
from screens.session.call import Call
from screens.text.titles import board_title
from screens.ui import palette
from screens.ui.animation import pause, wait_for
from screens.ui.dialogs import agree
from screens.ui.frame import Message
from screens.ui.screen import Action

_WATCHED_JUMP_SECONDS = 0.3  # for which the pawn is shown picked
_LAST_LOOK_SECONDS = 0.7  # at a solved board
_ONLY_WHILE_UNSOLVED = ("redo", "hint", "watch_solution")


class Samotnik(JumpingScreen):
    name = "samotnik"

    def __init__(self, call: Call, board: Board | None = None) -> None:
        """With no `board`, it opens the one that the caller played last."""
        super().__init__(call)
        self._wanted = board
        self._records: dict[str, Solve] = {}
        self._finish: Finish | None = None  # a solve whose ending is still to be shown
        self._state = Message("")

    # Reading.

    def first_board(self) -> Board:
        boards = self.store.boards
        board = self._wanted or boards.get(self.call.user.last_board) or boards.get(STANDARD)
        assert board, "Standard ships with us"
        return board

    async def run(self) -> None:
        self.set_up(await self.service.read(self.first_board))
        self._finish = solitaire.unseen_finish(self.call.user, self.board)
        if self._finish:
            self._show(Attempt(self.board, tuple(parse_jumps(self._finish.jumps)), (), self._finish.helped))
            await self._show_ending()
        if not self.done:
            await super().run()

    def read(self) -> None:
        with suppress(StoreError):  # a board can be played without its record
            self._records = self.store.solitaire.records()

    async def loaded(self) -> None:
        if not solitaire.is_current(self.call.user, self.board, self.attempt.jumps):
            self._show(Attempt.stored(self.call.user, self.board))
            self.tell("refused.played_elsewhere")
        self._describe()

    def watched(self) -> list[Topic]:
        return [topics.RECORDS]

    def set_up(self, board: Board) -> None:
        self.board = board
        self.centre_cursor()
        self._adviser = Adviser(self.call, board)
        self._show(Attempt.stored(self.call.user, board))

    # What is shown.

    def title(self) -> str:
        return f"Samotnik: {board_title(self.wording, self.board)}"

    def status(self) -> Message:
        if not self.picked:
            return self._state
        return self.where_to_land()

    def board_notes(self) -> list[Message]:
        notes = achievements(self.call, self.board, self._records)
        if self.board.key == STANDARD and journey.is_newcomer(self.call.user):
            notes.append(Message(self.say("samotnik.newcomer"), palette.GOOD))
        return notes

    def _show(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.show_position(attempt.jumps)
        self._describe()

    def _describe(self) -> None:
        self.notes = self.board_notes()
        if self.attempt.helped:
            self.notes.insert(0, Message(self.say("samotnik.helped"), palette.NOTICE))
        self._state = self._state_of_attempt()

    def _state_of_attempt(self) -> Message:
        puzzle = self.board.puzzle
        if self._finish:
            return Message("")  # the ending is about to say it
        if puzzle.is_solved(self.pawns):
            return Message(self.say("samotnik.solved"), palette.GOOD)
        return self.how_to_go_on()

    # Jumping, and going back.

    def actions(self) -> list[Action]:
        return [
            *self.other_boards(),
            Action("t", "try_again", self._try_again),
            Action("h", "hint", self._hint),  # this early, since a narrow key bar drops the last ones
            Action("u", "undo", self._undo),
            Action("r", "redo", self._redo),
            Action("w", "watch_solution", self._watch_solution),
            self._next_action(),
        ]

    async def pick(self, field: Field) -> None:
        if self.board.puzzle.is_solved(self.pawns):
            await (await self.onward()).action.run()
        else:
            await super().pick(field)

    async def advance(self, attempt: Attempt) -> None:
        before, new_jumps = self.pawns, attempt.jumps[len(self.attempt.jumps) :]
        await self._save(attempt)
        is_watching = await self.move_pawns(before, new_jumps)
        if not self._finish:
            return
        if is_watching and self.moves_are_shown():
            await pause(self, _LAST_LOOK_SECONDS)
        await self._show_ending()

    async def _save(self, attempt: Attempt) -> None:
        step = Step(shown=self.attempt.jumps, jumps=attempt.jumps, helped=attempt.helped)
        save = self.store.solitaire.save
        saved = await self.service.write(save, self.call.user.id, self.board, step, self.service.now())
        self.call.account = saved.user
        self._finish = saved.finish
        self._show(attempt)

    async def _undo(self) -> None:
        await self._save(self.attempt.undone())

    async def _redo(self) -> None:
        await self.advance(self.attempt.redone())

    async def _try_again(self) -> None:
        await self._save(self.attempt.begun_again(self.call.user))

    # The ending, and other boards.

    def other_boards(self) -> list[Action]:
        return [Action("n", "new_board", self._choose_board)]

    def _next_action(self) -> Action:
        return Action("x", "next_board", self._play_next)

    async def onward(self) -> Onward:
        """What Enter does after a solve."""
        return Onward(self._next_action(), await next_in_words(self, self.board))

    async def _play_next(self) -> None:
        await self.change_to(await next_board(self, self.board))

    async def change_to(self, board: Board) -> None:
        self.set_up(board)
        await self.call.update_user(lambda user: replace(user, last_board=board.key))

    async def _show_ending(self) -> None:
        finish, self._finish = self._finish, None
        assert finish, "the board has just been solved"
        self._describe()
        onward = await self.onward()
        others = [action for action in self.actions() if action.label not in _ONLY_WHILE_UNSOLVED]
        ending = Solved(self.call, self.title(), self.board, finish, onward, others)
        await self.open(ending)
        if ending.chosen:
            await ending.chosen.run()
        else:
            self.done = True

    async def _choose_board(self) -> None:
        from screens.samotnik.picker import Picker  # with all behind it, it would slow the first board

        picker = Picker(self.call, self.board)
        await self.open(picker)
        if picker.chosen:
            await self.change_to(picker.chosen)

    # Help from the solver.

    async def _hint(self) -> None:
        rest = await self._rest_of_solution()
        if rest:
            self.show_coming_jump(rest[0])
            self.cursor = rest[0].landing
            self.tell("samotnik.hint", palette.GOOD, jump=rest[0])

    async def _watch_solution(self) -> None:
        """Afterwards the board stands where it stood, and Redo steps through the solution."""
        at_par = self._adviser.rest_at_par(self.attempt.jumps)
        if at_par:
            await self._save(self.attempt.advised(solvable=True))
        rest = at_par or await self._rest_of_solution()
        if not rest:
            return
        if self.moves_are_shown():
            await self._demonstrate(rest)
        self._show(self.attempt.shown(rest))
        in_writing = " ".join(chains(rest)) if self.call.display.scrolling else ""
        if at_par:
            self.tell("journey.was_par", moves=in_writing)
        elif self.board.par:
            self.tell("journey.par_from_start", moves=in_writing)
        else:
            self.tell("samotnik.step_through", moves=in_writing)

    async def _demonstrate(self, rest: Sequence[Jump]) -> None:
        jumps = list(self.attempt.jumps)
        for jump in rest:
            self.show_coming_jump(jump)
            self.tell("samotnik.watching", jump=jump)
            if not await pause(self, _WATCHED_JUMP_SECONDS):
                return
            before = self.pawns
            jumps.append(jump)
            self.show_position(jumps)
            await self.move_pawns(before, [jump])
        await pause(self, _LAST_LOOK_SECONDS)

    async def _rest_of_solution(self) -> Sequence[Jump]:
        """From where the caller stands, or agrees to go back to. Empty if there is none."""
        jumps = self.attempt.jumps
        rights.check_unsolved(self.board, jumps)
        verdict = await wait_for(self, self._adviser.rest_of_solution(jumps), "samotnik.searching")
        advised = self.attempt.advised(verdict.solvable)
        if advised != self.attempt:
            await self._save(advised)
        is_lost = verdict.solvable is False  # None means that the search could not tell
        if verdict.solvable:
            return verdict.jumps
        if is_lost and not jumps:
            self.tell(f"proof.{verdict.proof}", palette.BAD)
        elif await self._offer_to_go_back("lost" if is_lost else "unknown"):
            return await self._rest_of_solution()
        return ()

    async def _offer_to_go_back(self, outlook: str) -> bool:
        """To the last position that is known to win. True if the caller has gone there."""
        jumps = self.attempt.jumps
        jumps_kept = None
        if jumps:
            jumps_kept = await wait_for(self, self._adviser.last_winnable(jumps), "samotnik.searching")
        if jumps_kept is None or jumps_kept == len(jumps):
            self.tell(f"samotnik.{outlook}", palette.BAD)
            return False
        if not await agree(self, self.say(f"samotnik.{outlook}_go_back", n=len(jumps) - jumps_kept)):
            return False
        await self._save(self.attempt.led_back_to(jumps_kept))
        return True
