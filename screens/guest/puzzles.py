"""Today's two puzzles for a guest. The attempt lives only in the screen, until the guest has an account."""

from engine.club.accounts import PuzzleAttempt
from engine.club.attempt import Attempt
from engine.flut.puzzle import Puzzle, Reply
from engine.names import TELNET_REALM, Person
from engine.samotnik.board import Board
from engine.service.jobs import DefenceJob
from engine.service.logins import neighbourhood
from engine.store.solitaire import Step
from screens.flut.puzzle import PuzzleTable
from screens.guest.base import GuestScreen
from screens.samotnik.position import JumpingScreen
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.screen import Action


class GuestFlutPuzzle(GuestScreen, PuzzleTable):
    name = "guest_puzzle"

    def __init__(self, call: Call, puzzle: Puzzle) -> None:
        guest = Person("", call.wording.say("guest.name"), TELNET_REALM)
        super().__init__(call, puzzle, guest, PuzzleAttempt())

    def status(self) -> Message:
        if self._attempt.solved:
            return Message(self.say("guest.solved"), palette.GOOD)
        return super().status()

    def notes(self) -> list[Message]:
        return [*super().notes(), self.welcome()]

    def actions(self) -> list[Action]:
        return [self.login_action(), *super().actions()]

    async def defend(self, job: DefenceJob) -> Reply:
        """Guests from one address share one place among the searches."""
        source = neighbourhood(self.call.line.address, self.service.limits)
        return await self.service.workers.run(job, Reply, f"guests from {source}")

    async def save(self, attempt: PuzzleAttempt) -> PuzzleAttempt:
        return attempt

    async def keep_progress(self) -> None:
        if self._attempt != PuzzleAttempt():
            save, user_id, day = self.store.flut_puzzles.save, self.call.user.id, self._puzzle.day
            now = self.service.now()
            self.call.account = await self.service.write(
                save, user_id, day, PuzzleAttempt(), self._attempt, now
            )


class GuestSamotnik(GuestScreen, JumpingScreen):
    name = "guest_puzzle"

    def __init__(self, call: Call, board: Board, title: str) -> None:
        super().__init__(call)
        self.board = board
        self.notes = [self.welcome()]
        self._title = title
        self.centre_cursor()
        self._show(Attempt(board))

    def title(self) -> str:
        return self._title

    def status(self) -> Message:
        if self.picked:
            return self.where_to_land()
        if self.attempt.is_solved:
            return Message(self.say("guest.solved"), palette.GOOD)
        return self.how_to_go_on()

    def actions(self) -> list[Action]:
        return [
            self.login_action(),
            Action("t", "try_again", self._try_again),
            Action("u", "undo", self._undo),
        ]

    async def advance(self, attempt: Attempt) -> None:
        before, new_jumps = self.pawns, attempt.jumps[len(self.attempt.jumps) :]
        self._show(attempt)
        await self.move_pawns(before, new_jumps)

    async def keep_progress(self) -> None:
        if self.attempt.jumps:
            step = Step(shown=(), jumps=self.attempt.jumps, helped=False)
            save = self.store.solitaire.save
            saved = await self.service.write(save, self.call.user.id, self.board, step, self.service.now())
            self.call.account = saved.user

    def _show(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.show_position(attempt.jumps)

    async def _undo(self) -> None:
        self._show(self.attempt.undone())

    async def _try_again(self) -> None:
        self._show(Attempt(self.board))
