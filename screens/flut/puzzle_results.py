"""What follows the daily Flut puzzle: its ending, and the table of the day's solvers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime

from engine.club import flut_puzzles, puzzle_attempts
from engine.club.flut_puzzles import Solver
from engine.flut.puzzle import Puzzle, other_seat
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.flut.drawing.sprites import seat_style
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.caller_table import Line, head_block, line_blocks
from screens.ui.choices import as_choices
from screens.ui.ending import GOLD, Bar, Card, Fact, draw_card
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.people_pager import PeoplePager
from screens.ui.places import MenuPlace
from screens.ui.screen import Action, Screen

_SUNDAY = 6


def grade(wording: Wording, day: date) -> str:
    return wording.say("puzzle.grade", n=day.weekday() + 1)


class PuzzleSolved(Screen):
    name = "puzzle_solved"

    def __init__(self, call: Call, puzzle: Puzzle) -> None:
        super().__init__(call)
        self.next_day: date | None = None  # whose puzzle to open once this screen has closed
        self._puzzle = puzzle
        self._attempt = flut_puzzles.attempt_on(call.user, puzzle.day)
        self._solvers: Sequence[Solver] = ()

    def read(self) -> None:
        with suppress(StoreError):  # a damaged table must not cost the caller the ending
            self._solvers = self.store.flut_puzzles.solvers(self._puzzle.day)

    def watched(self) -> list[Topic]:
        return [topics.puzzle_solvers(self._puzzle.day)]

    def alarm(self) -> datetime:
        return self.store.schedule.midnight_after(self.service.now())

    def title(self) -> str:
        return self.say("puzzle.title", day=self._puzzle.day)

    def status(self) -> Message:
        if self._today() > self._puzzle.day:
            return Message(self.say("puzzle.midnight"), palette.NOTICE)
        if self._puzzle.day.weekday() == _SUNDAY:
            return Message(self.say("puzzle.tomorrow_easy"))
        return Message(self.say("puzzle.tomorrow_harder"))

    def actions(self) -> list[Action]:
        solvers = Action("s", "solvers", lambda: self.open(PuzzleSolvers(self.call, self._puzzle.day)))
        actions = [Action(ENTER, "done", self.back), solvers]
        if self._today() > self._puzzle.day:
            actions.append(Action("x", "flut_puzzle", self._open_todays))
        elif self.call.user.streak_day != self._today():
            actions.append(Action("x", "daily", lambda: self.go(MenuPlace.DAILY_PUZZLE)))
        return actions

    def draw(self, page: Page) -> None:
        tries = self._attempt.tries
        headline = self.say("puzzle.first_try") if tries == 1 else self.say("puzzle.solved_in", n=tries)
        card = Card(
            word=self.say("solved.word"),
            inks=GOLD,
            picture="endings.win",
            headline=Message(headline, palette.GOOD),
            bars=self._bars(),
            facts=list(self._facts()),
            choices=as_choices(self, self.actions()),
        )
        draw_card(page, card)

    def _bars(self) -> list[Bar]:
        final = puzzle_attempts.play_of(self._puzzle, self._attempt).position
        own = self._puzzle.play.seat
        names = {own: self.say("solved.you"), other_seat(own): self.say("puzzle.defence")}
        return [Bar(name, final.score(seat), seat_style(seat)) for seat, name in names.items()]

    def _facts(self) -> Iterator[Fact]:
        winning_pour, _, _ = self._attempt.pours.partition(" ")
        yield Fact(self.say("puzzle.winning_pour"), winning_pour)
        yield Fact(self.say("solved.streak"), self.say("solved.days", n=self._attempt.streak), palette.NOTICE)
        for place, solver in enumerate(self._solvers, 1):
            if solver.person.id == self.call.user.id:
                yield Fact(self.say("solved.place"), self.say("solved.of", n=place, of=len(self._solvers)))

    def _today(self) -> date:
        return self.store.schedule.day(self.service.now())

    async def _open_todays(self) -> None:
        self.next_day = self._today()
        self.done = True


class PuzzleSolvers(PeoplePager):
    name = "puzzle_solvers"
    gap = 0

    def __init__(self, call: Call, day: date) -> None:
        super().__init__(call)
        self._day = day
        self._solvers: Sequence[Solver] = ()

    def read(self) -> None:
        self._solvers = self.store.flut_puzzles.solvers(self._day)

    def watched(self) -> list[Topic]:
        return [topics.puzzle_solvers(self._day)]

    def title(self) -> str:
        return self.say("puzzle.solvers_title")

    def blocks(self, page: Page) -> Iterator[Page]:
        streak = self.say("samotnik.streak", n=flut_puzzles.streak(self.call.user, self._day))
        summary = [Message(streak, palette.NOTICE), Message(grade(self.wording, self._day))]
        yield head_block(page, "pawn_pictures.sunrise", summary, str(self._day))
        if not self._solvers:
            yield page.text_block(self.say("samotnik.no_solvers"))
        lines = [self._line(*entry) for entry in enumerate(self._solvers, 1)]
        yield from line_blocks(page, self.wording, lines, self.call.user.id)

    def _line(self, place: int, solver: Solver) -> Line:
        tries = self.say("puzzle.tries", n=solver.tries)
        return Line(place, solver.person, tries, solver.tries)
