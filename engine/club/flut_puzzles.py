"""What is kept of the daily Flut puzzle: each caller's attempts and streak, and each day's solvers."""

from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import replace

from engine.club.accounts import PuzzleAttempt, User
from engine.document import Document
from engine.names import Person
from engine.time import Moment, check_moments

_DAY = timedelta(days=1)
# A call from before midnight may still solve yesterday's puzzle, whose streak builds on the day before.
_KEPT = 2 * _DAY


class Solver(Struct, frozen=True):
    person: Person
    tries: int
    at: Moment


class Solvers(Document, frozen=True, kw_only=True):
    solvers: tuple[Solver, ...] = ()  # the fewest tries first, then the earliest

    def check(self) -> None:
        check_moments(*(solver.at for solver in self.solvers))

    def with_solver(self, new: Solver) -> "Solvers":
        """Only a caller's first solve counts."""
        if any(solver.person.id == new.person.id for solver in self.solvers):
            return self
        ranked = sorted((*self.solvers, new), key=lambda solver: (solver.tries, solver.at))
        return Solvers(solvers=tuple(ranked))


def attempt_on(user: User, day: date) -> PuzzleAttempt:
    return user.flut_puzzles.get(day, PuzzleAttempt())


def streak(user: User, today: date) -> int:
    """Yesterday's stands until today is over."""
    return attempt_on(user, today).streak or attempt_on(user, today - _DAY).streak


def with_attempt(user: User, day: date, attempt: PuzzleAttempt) -> User:
    attempts = {other: kept for other, kept in user.flut_puzzles.items() if other >= day - _KEPT}
    attempts[day] = attempt
    # The next day's is solved already if another call got there first, after midnight.
    while day in attempts and attempts[day].solved:
        day_before = attempts.get(day - _DAY, PuzzleAttempt())
        attempts[day] = replace(attempts[day], streak=day_before.streak + 1)
        day += _DAY
    return replace(user, flut_puzzles=attempts)
