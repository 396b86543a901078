"""Flut's course. Each lesson is a position to win against perfect play; a wrong pour is played out."""

from collections.abc import Sequence
from functools import partial

from engine.club import schooling
from engine.fields import Field
from engine.flut.coach.course import PUPIL, RIVAL, lessons
from engine.flut.game import Seat
from engine.flut.rules import Position, seat_letter
from engine.names import Person
from engine.service.jobs import BestLineJob
from screens.flut.board import BoardScreen, first_aim
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.ui import palette
from screens.ui.animation import pause
from screens.ui.frame import Message, Prompt
from screens.ui.screen import Action

Pour = tuple[int, Field]  # with its seat

_SECONDS_BETWEEN_POURS = 0.9
_MOST_POURS_TOLD = 6
_NO_ACCOUNT = ""


class Course(BoardScreen):
    name = "lesson"
    needs_notes = True

    def __init__(self, call: Call) -> None:
        coach = Person(_NO_ACCOUNT, call.wording.say("lesson.coach"), call.user.realm)
        super().__init__(call, lessons()[0].position, (Seat(call.user.person), Seat(coach)))
        self.is_finished = False  # the caller has solved the last lesson, and wants to go on
        self._begin(schooling.next_lesson(call.user) or 0)

    def _begin(self, index: int) -> None:
        self._index = index
        self._lesson = lessons()[index]
        self._to_solve = self._lesson.position  # where the caller is to pour, and returns after a wrong pour
        self._winning_pour = self._lesson.winning_pour
        self._replies: list[Pour] = []  # to the caller's last right pour
        self._wrong_line: list[Pour] = []  # a wrong pour and what came of it, while that is on show
        self.position = self._to_solve
        self.marks = {}
        self.cursor = first_aim(self._to_solve, PUPIL)

    def _is_solved(self) -> bool:
        return self._to_solve.winners() == [PUPIL]

    def _awaits_a_pour(self) -> bool:
        return not self._is_solved() and not self._wrong_line

    def _is_at_the_start(self) -> bool:
        return self._to_solve == self._lesson.position

    def _is_last(self) -> bool:
        return self._index == len(lessons()) - 1

    # What is shown.

    def title(self) -> str:
        return self.say("title.lesson", n=self._index + 1, of=len(lessons()))

    def notes(self) -> list[Message]:
        if self._wrong_line:
            return [Message(self._why_it_was_wrong(), palette.NOTICE)]
        if self._is_solved():
            return [Message(self._text("moral"), palette.GOOD)]
        return [Message(self._text("title"), palette.HEADING), Message(self._text("idea"), palette.NOTICE)]

    def status(self) -> Message:
        if self._wrong_line:
            key = "lesson.lost" if self.position.winners() == [RIVAL] else "lesson.drawn"
            return Message(self.say(key, score=self._score_in_words(RIVAL, PUPIL)), palette.BAD)
        if self._is_solved():
            key = "lesson.all_solved" if self._is_last() else "lesson.solved"
            return Message(self.say(key, score=self._score_in_words(PUPIL, RIVAL)), palette.GOOD)
        return Message(self._what_to_do(), palette.GOOD)

    def _what_to_do(self) -> str:
        if self._is_at_the_start() and self._lesson.is_guided:
            return self.say("lesson.pour", bucket=self._winning_pour)
        if self._is_at_the_start():
            return self.say("lesson.find")
        if self._lesson.is_guided:
            task = self.say("lesson.pour_next", bucket=self._winning_pour)
        else:
            task = self.say("lesson.go_on")
        if not self._replies:
            return task
        _, reply = self._replies[-1]
        return f"{self.say('lesson.right', bucket=reply)} {task}"

    def _why_it_was_wrong(self) -> str:
        _, wrong_pour = self._wrong_line[0]
        line = _line_in_words(self._to_solve, self._wrong_line)
        if self._is_at_the_start() and wrong_pour == self._lesson.tempting_pour:
            return f"{self._text('trap')} ({line})"
        return self.say("lesson.played_out", bucket=wrong_pour, moves=line)

    def _text(self, part: str) -> str:
        return self.say(f"course.{self._lesson.name}_{part}")

    def _score_in_words(self, first: int, second: int) -> str:
        return f"{self.position.score(first)}:{self.position.score(second)}"

    def seat_note(self, seat: int) -> Message:
        if seat == PUPIL:
            solved = schooling.solved_lessons(self.call.user)
            count = sum(lesson.name in solved for lesson in lessons())
            return Message(self.say("lesson.progress", solved=count, of=len(lessons())), palette.LABEL)
        return Message("")

    def shows_letters(self) -> bool:
        return True  # the notes speak of A and B

    def shows_cursor(self) -> bool:
        is_playing_out = self.position != self._to_solve
        return self._awaits_a_pour() and not is_playing_out and super().shows_cursor()

    def prompt(self) -> Prompt | None:
        return super().prompt() if self._awaits_a_pour() else None

    # What the keys do.

    def actions(self) -> list[Action]:
        hint = Action("t", "hint", self._hint)
        skip = Action("+", "next_lesson", partial(self._turn_by, 1))
        if self._wrong_line:
            return [Action(ENTER, "try_again", self._take_back), hint, skip]
        if self._is_solved() and self._is_last():
            return [Action(ENTER, "first_rival", self._finish)]
        if self._is_solved():
            return [Action(ENTER, "next_lesson", partial(self._turn_by, 1))]
        return [hint, skip, Action("-", "previous_lesson", partial(self._turn_by, -1))]

    def press_quickly(self, key: str) -> bool:
        return self._awaits_a_pour() and super().press_quickly(key)

    async def press(self, key: str) -> None:
        """A caller who begins another pour need not press Enter first."""
        if self._wrong_line:
            await self._take_back()
            if key == " ":  # it goes on, as Enter does
                return
        if not self._is_solved():
            await super().press(key)

    async def pick(self, field: Field) -> None:
        if not self._awaits_a_pour():  # a click, which stands for Enter
            await self.run_key(ENTER)
            return
        after = self._to_solve.pour(PUPIL, field)  # the real rules explain a forbidden pour
        # The search takes a moment at most, so no key stops it, and pours that are typed ahead count.
        line = [(PUPIL, field), *await self.call.search(BestLineJob(after, RIVAL), list[Pour])]
        if _played_out(self._to_solve, line).winners() == [PUPIL]:
            await self._accept(line)
        else:
            await self._show_pours(line)
            self._wrong_line = line

    async def _accept(self, line: list[Pour]) -> None:
        """Plays the winning line as far as the caller's next pour."""
        own_turns = [index for index, (seat, _) in enumerate(line) if seat == PUPIL and index > 0]
        pours = line
        if own_turns:
            pours = line[: own_turns[0]]
            _, self._winning_pour = line[own_turns[0]]
        else:
            await self.call.update_user(partial(schooling.having_solved, lesson=self._lesson))
        await self._show_pours(pours)
        self._to_solve = self.position
        self._replies = pours[1:]

    async def _show_pours(self, pours: Sequence[Pour]) -> None:
        """A key skips to the end."""
        animated = self.call.preferences.animation and not self.call.display.scrolling
        for number, (seat, field) in enumerate(pours, 1):
            animated = await self.flood(seat, field, animated)
            if animated and number < len(pours):
                self.tell("lesson.pours", letter=seat_letter(seat), bucket=field)
                animated = await pause(self, _SECONDS_BETWEEN_POURS)
        self.message = None

    async def _take_back(self) -> None:
        self._wrong_line = []
        self.position = self._to_solve
        self.marks = {}

    async def _hint(self) -> None:
        if self._wrong_line:
            await self._take_back()
        self.cursor = self._winning_pour
        self.tell("lesson.hint", bucket=self._winning_pour)

    async def _turn_by(self, step: int) -> None:
        self.typed = ""
        self._begin((self._index + step) % len(lessons()))

    async def _finish(self) -> None:
        self.is_finished = True
        self.done = True


def _played_out(position: Position, line: Sequence[Pour]) -> Position:
    for seat, field in line:
        position = position.pour(seat, field)
    return position


def _line_in_words(position: Position, line: Sequence[Pour]) -> str:
    """As in `A:c3+2, B:d4+6`, where a pour that filled buckets says how many."""
    words = []
    for seat, field in line[:_MOST_POURS_TOLD]:
        after = position.pour(seat, field)
        gain = after.score(seat) - position.score(seat)
        pour = f"{seat_letter(seat)}:{field}"
        words.append(f"{pour}+{gain}" if gain else pour)
        position = after
    if len(line) > _MOST_POURS_TOLD:
        words.append("...")
    return ", ".join(words)
