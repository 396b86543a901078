"""The daily Flut puzzle on disk: the calendar that we ship, each caller's attempts and each day's solvers."""

from contextlib import suppress
from datetime import date, datetime
from functools import cache
from pathlib import Path

import engine.flut
from engine.club import flut_puzzles
from engine.club.accounts import PuzzleAttempt, User
from engine.club.events import DeedDone
from engine.club.flut_puzzles import Solver, Solvers
from engine.errors import Refused
from engine.flut.puzzle import Puzzle, puzzle_for
from engine.store.errors import Damaged, TooNew
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.registry import PUZZLE_SOLVERS, USER
from engine.store.users import Users


def daily_puzzle(day: date) -> Puzzle:
    """Needs no data folder."""
    return puzzle_for(day, calendar())


@cache
def calendar() -> list[str]:
    return Path(engine.flut.__file__).with_name("puzzles.txt").read_text("ascii").splitlines()


class FlutPuzzles:
    def __init__(self, folder: Folder, users: Users, events: Events) -> None:
        self._folder = folder
        self._users = users
        self._events = events

    def solvers(self, day: date) -> list[Solver]:
        deleted = self._users.renamed().deleted
        return [solver for solver in self._table(day).solvers if solver.person.id not in deleted]

    def save(
        self, user_id: str, day: date, shown: PuzzleAttempt, attempt: PuzzleAttempt, now: datetime
    ) -> User:
        """Goes on only from the attempt that the caller was `shown`, so two calls cannot share one try."""
        with self._folder.transaction() as transaction:
            before = self._users.get(user_id)
            if flut_puzzles.attempt_on(before, day) != shown:
                raise Refused("played_elsewhere")
            user = flut_puzzles.with_attempt(before, day, attempt)
            transaction.write(USER, user, user_id)
            if attempt.solved:
                self._events.emit(DeedDone(user_id))
                with suppress(Damaged, TooNew):  # a broken table must not cost the caller the solve
                    table = self._table(day).with_solver(Solver(user.person, attempt.tries, now))
                    transaction.write(PUZZLE_SOLVERS, table, day)
        return user

    def _table(self, day: date) -> Solvers:
        return self._folder.read(PUZZLE_SOLVERS, day) or Solvers()
