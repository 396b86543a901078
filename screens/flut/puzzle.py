"""The daily Flut puzzle's board: find the one winning pour, and then win against the best defence."""

from datetime import date

from engine.club import flut_puzzles, puzzle_attempts
from engine.club.accounts import PuzzleAttempt
from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.flut.puzzle import Play, Puzzle, Reply, parse_pours, pours_as_text
from engine.flut.rules import seat_letter
from engine.names import Person
from engine.service.jobs import DefenceJob
from engine.store.flut_puzzles import daily_puzzle
from screens.flut.board import BoardScreen
from screens.flut.drawing.board import Forecast
from screens.flut.drawing.signs import Mark
from screens.flut.drawing.sprites import seat_style
from screens.flut.ending import show_final_board
from screens.flut.puzzle_results import PuzzleSolved, PuzzleSolvers, grade
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.screen import Action, Screen


async def open_puzzle(parent: Screen) -> None:
    """Today's board, or its ending once it is solved."""
    day: date | None = parent.store.schedule.day(parent.service.now())
    while day:
        puzzle = await parent.service.read(daily_puzzle, day)
        if not flut_puzzles.attempt_on(parent.call.user, day).solved:
            await parent.open(PuzzleBoard(parent.call, puzzle))
        if not flut_puzzles.attempt_on(parent.call.user, day).solved:
            return
        ending = PuzzleSolved(parent.call, puzzle)
        await parent.open(ending)
        day = ending.next_day


class PuzzleTable(BoardScreen):
    """Stays on its puzzle's day, so that midnight takes nobody's board away. Guests play at it too."""

    def __init__(self, call: Call, puzzle: Puzzle, player: Person, attempt: PuzzleAttempt) -> None:
        defence = Person("", call.wording.say("puzzle.defence"), player.realm)  # only for its name
        seats = [Seat(defence), Seat(defence)]
        seats[puzzle.play.seat - 1] = Seat(player)
        super().__init__(call, puzzle.play.position, seats)
        self._puzzle = puzzle
        self._seat = puzzle.play.seat
        self._has_used_arrows = False  # until then the cursor would only hide the last pour
        self._show(attempt)

    async def defend(self, job: DefenceJob) -> Reply:
        raise NotImplementedError

    async def save(self, attempt: PuzzleAttempt) -> PuzzleAttempt:
        """Returns it as it is kept."""
        raise NotImplementedError

    def _show(self, attempt: PuzzleAttempt) -> None:
        self._attempt = attempt
        self._play: Play = puzzle_attempts.play_of(self._puzzle, attempt)
        self.position = self._play.position
        _, last_pour = self._play.pours[-1]
        self.marks = {last_pour: Mark.POURED}
        self.cursor = last_pour  # where a stray Enter is refused, and so costs no try

    # What is shown.

    def title(self) -> str:
        return self.say("puzzle.title", day=self._puzzle.day)

    def status(self) -> Message:
        if self._attempt.solved:
            return Message(self.say("puzzle.won"), palette.GOOD)
        if self._attempt.has_slipped:
            key = "puzzle.lost" if self._is_over() else "puzzle.slipped"
            return Message(self.say(key, bucket=self._wrong_pour()), palette.BAD)
        if self._attempt.pours:
            return Message(self.say("puzzle.go_on"), palette.GOOD)
        return Message(self.say("puzzle.find", letter=seat_letter(self._seat)), palette.GOOD)

    def awaited(self) -> list[int]:
        return [] if self._is_over() else [self._seat]

    def seat_note(self, seat: int) -> Message:
        if seat in self.position.winners():
            return Message(self.say("flut.winner"), palette.GOOD)
        if seat in self.awaited():
            return Message(self.say("flut.to_pour"), palette.GOOD)
        pours = [field for poured_by, field in self._play.pours if poured_by == seat]
        return Message(self.say("flut.poured", bucket=pours[-1]), palette.LABEL)

    def notes(self) -> list[Message]:
        day = self._puzzle.day
        notes = [Message(grade(self.wording, day), palette.NOTICE)]
        if self._attempt.tries > 1:
            notes.append(Message(self.say("puzzle.try", n=self._attempt.tries), palette.NOTICE))
        if self._attempt == PuzzleAttempt():
            notes.append(Message(self.say("puzzle.task")))
        if not self._is_over():
            choices = pours_as_text(sorted(self.position.legal_pours(self._seat)))
            notes.append(Message(self.say("puzzle.choices", buckets=choices), seat_style(self._seat)))
        return notes

    def shows_cursor(self) -> bool:
        return self._has_used_arrows and not self._is_over() and super().shows_cursor()

    def forecast(self) -> Forecast | None:
        return None if self._is_over() else self.forecast_for(self._seat)

    # What the keys do.

    def actions(self) -> list[Action]:
        actions = []
        if self._attempt.has_slipped:
            actions.append(Action("u", "try_once_more", self._take_back))
        return actions

    def move_cursor(self, dx: int, dy: int) -> None:
        self._has_used_arrows = True
        super().move_cursor(dx, dy)

    async def pick(self, field: Field) -> None:
        if self._is_over():
            return
        before = self._play
        before.after(field)  # refuses a forbidden pour
        reply = await self.defend(DefenceJob(before, field))
        attempt = await self.save(puzzle_attempts.after_pour(self._puzzle, self._attempt, field, reply))
        animated = True
        for seat, poured in before.after(field, *reply.pours).pours[len(before.pours) :]:
            animated = await self.flood(seat, poured, animated)
        self._show(attempt)

    async def _take_back(self) -> None:
        wrong_pour = self._wrong_pour()
        attempt = puzzle_attempts.taken_back(self._attempt)
        await self.save(attempt)
        self._show(attempt)
        self.tell("puzzle.taken_back", bucket=wrong_pour, n=attempt.tries)

    def _wrong_pour(self) -> Field:
        return parse_pours(self._attempt.lost_pours)[0]

    def _is_over(self) -> bool:
        return bool(self.position.winners())


class PuzzleBoard(PuzzleTable):
    """For a caller with an account, whose every pour is stored."""

    name = "puzzle"

    def __init__(self, call: Call, puzzle: Puzzle) -> None:
        super().__init__(call, puzzle, call.user.person, flut_puzzles.attempt_on(call.user, puzzle.day))

    async def loaded(self) -> None:
        stored = flut_puzzles.attempt_on(self.call.user, self._puzzle.day)
        if stored != self._attempt:  # another call of this account has played on
            self._show(stored)
        if stored.solved:
            self.done = True

    def notes(self) -> list[Message]:
        notes = super().notes()
        if streak := flut_puzzles.streak(self.call.user, self._puzzle.day):
            notes.append(Message(self.say("samotnik.streak", n=streak), palette.LABEL))
        return notes

    def actions(self) -> list[Action]:
        actions = super().actions()
        if not self._is_over():
            actions.append(Action("v", "preview", self.switch_preview))
        actions.append(Action("s", "solvers", lambda: self.open(PuzzleSolvers(self.call, self._puzzle.day))))
        return actions

    async def pick(self, field: Field) -> None:
        await super().pick(field)
        if self._attempt.solved:
            await show_final_board(self)
            self.done = True

    async def defend(self, job: DefenceJob) -> Reply:
        return await self.call.search(job, Reply)

    async def save(self, attempt: PuzzleAttempt) -> PuzzleAttempt:
        save = self.store.flut_puzzles.save
        user_id, day = self.call.user.id, self._puzzle.day
        try:
            user = await self.service.write(save, user_id, day, self._attempt, attempt, self.service.now())
        except Refused:
            await self.reload()
            raise
        self.call.account = user
        return flut_puzzles.attempt_on(user, day)
