"""Samotnik on disk: each caller's attempts, the records and the daily tables."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from msgspec.structs import replace

from engine.club import solitaire
from engine.club.accounts import Finish, User
from engine.club.events import BoardSolved
from engine.club.solitaire import DailyTable, Records, Solve
from engine.errors import Refused
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Jump, count_moves
from engine.store.errors import Damaged, TooNew
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.registry import DAILY_TABLE, RECORDS, USER
from engine.store.users import Users


class Step(NamedTuple):
    """One change to an attempt: a jump, an undo, a fresh start or the taking of help."""

    shown: Sequence[Jump]  # the jumps on the caller's screen before it
    jumps: Sequence[Jump]
    helped: bool


class Saved(NamedTuple):
    user: User
    finish: Finish | None  # if the step has solved the board

    @property
    def new_record(self) -> bool:
        return self.finish is not None and self.finish.new_record


class Solitaire:
    def __init__(self, folder: Folder, users: Users, events: Events) -> None:
        self._folder = folder
        self._users = users
        self._events = events

    def records(self) -> dict[str, Solve]:
        deleted = self._users.renamed().deleted
        records = self._folder.read(RECORDS) or Records()
        return {key: solve for key, solve in records.boards.items() if solve.person.id not in deleted}

    def daily(self, day: date) -> tuple[Solve, ...]:
        return self._daily_table(day).solves

    def save(self, user_id: str, board: Board, step: Step, now: datetime) -> Saved:
        """Help sticks to a board until it has been solved with it."""
        with self._folder.transaction() as transaction:
            before = self._users.get(user_id)
            if not solitaire.is_current(before, board, step.shown):
                raise Refused("played_elsewhere")
            helped = step.helped or solitaire.progress(before, board).helped
            user = solitaire.with_attempt(before, board, step.jumps, helped)
            finish = None
            if solitaire.solves(board, step.jumps):
                solve = Solve(user.person, board.title, count_moves(step.jumps), now, helped)
                new_record = False
                with suppress(Damaged, TooNew):  # a broken table must not cost the caller the solve
                    new_record = self._enter(board, solve)
                finish = solitaire.finish_of(before, board, step.jumps, helped, new_record)
                user = replace(user, unseen_finish=finish)
                self._events.emit(BoardSolved(user_id, board.key))
            transaction.write(USER, user, user_id)
        return Saved(user, finish)

    def forget_record(self, board: Board) -> None:
        with self._folder.transaction() as transaction:
            records = self.records()
            if records.pop(board.puzzle.fingerprint(), None):
                transaction.write(RECORDS, Records(boards=records))

    def _enter(self, board: Board, solve: Solve) -> bool:
        """True for a new record."""
        with self._folder.transaction() as transaction:
            if board.day:
                transaction.write(DAILY_TABLE, self._daily_table(board.day).with_solve(solve), board.day)
                return False
            records = self.records()
            fingerprint = board.puzzle.fingerprint()
            if not solve.takes_record_from(records.get(fingerprint)):
                return False
            transaction.write(RECORDS, Records(boards={**records, fingerprint: solve}))
            return True

    def _daily_table(self, day: date) -> DailyTable:
        return self._folder.read(DAILY_TABLE, day) or DailyTable()
