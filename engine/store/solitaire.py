"""Samotnik on disk: each caller's attempts, the records and the daily tables."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from msgspec.structs import replace

from engine.club import solitaire
from engine.club.accounts import BoardProgress, Finish, User
from engine.club.events import BoardSolved
from engine.club.notices import Notice
from engine.club.solitaire import DailyTable, Records, Solve
from engine.errors import Refused
from engine.samotnik.board import ARCHIVE_KEY, RANDOM_KEY, STANDARD, Board
from engine.samotnik.puzzle import Jump, count_moves
from engine.store.boards import Boards
from engine.store.errors import Damaged, StoreError, TooNew
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.inboxes import Inboxes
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
    def __init__(
        self, folder: Folder, users: Users, boards: Boards, events: Events, inboxes: Inboxes
    ) -> None:
        self._folder = folder
        self._users = users
        self._boards = boards
        self._events = events
        self._inboxes = inboxes

    def records(self) -> dict[str, Solve]:
        deleted = self._users.renamed().deleted
        records = self._folder.read(RECORDS) or Records()
        return {key: solve for key, solve in records.boards.items() if solve.person.id not in deleted}

    def daily(self, day: date) -> tuple[Solve, ...]:
        return self._daily_table(day).solves

    def daily_tables(self, days: Sequence[date]) -> dict[date, tuple[Solve, ...]]:
        """Of those days that have one. One that cannot be read is passed over, for `check` to name."""
        stored = set(self._folder.keys(DAILY_TABLE))
        tables = {}
        for day in days:
            if str(day) in stored:
                with suppress(StoreError):
                    tables[day] = self.daily(day)
        return tables

    def moves_waiting(self, user: User) -> int:
        """In the attempt on the caller's last board."""
        if user.last_board.startswith((ARCHIVE_KEY, RANDOM_KEY)):  # slow to make again, and never edited
            return len(user.boards.get(user.last_board, BoardProgress()).jumps.split())
        board = self._boards.get(user.last_board) or self._boards.get(STANDARD)
        return count_moves(solitaire.attempt(user, board)) if board else 0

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
                stars_before = self._stars_of(before)
                if self._stars_of(user) > stars_before:
                    user = replace(user, last_star=now)
                self._events.emit(BoardSolved(user_id, board.key, stars_before))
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
            if not solitaire.has_record(board):
                return False
            records = self.records()
            fingerprint = board.puzzle.fingerprint()
            old = records.get(fingerprint)
            if not solve.takes_record_from(old):
                return False
            if old and old.person.id != solve.person.id:
                self._inboxes.send(old.person.id, Notice("record_lost", sender=solve.person, text=board.key))
            transaction.write(RECORDS, Records(boards={**records, fingerprint: solve}))
            return True

    def _stars_of(self, user: User) -> int:
        from engine.club import journey  # a door's first screen can do without it

        return journey.journey_of(user, self._boards.collection()).stars

    def _daily_table(self, day: date) -> DailyTable:
        return self._folder.read(DAILY_TABLE, day) or DailyTable()
