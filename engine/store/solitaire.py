"""What callers have done in Samotnik: attempts under way, bests, records and the daily tables."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from engine.document import Document
from engine.errors import Refused
from engine.names import Person
from engine.samotnik.puzzle import Jump, chains, count_moves, parse_jumps
from engine.store.boards import Board
from engine.store.folder import Change, Damaged, Folder, TooNew
from engine.store.users import BoardProgress, User, Users, user_file
from engine.time import Moment

RECORDS = "samotnik/records.json"
_DAILY = "daily/"


class Solve(Struct, frozen=True):
    person: Person
    board: str
    moves: int
    at: Moment
    helped: bool = False


class Records(Document, frozen=True, kw_only=True):
    boards: dict[str, Solve] = field(default_factory=dict)  # by the puzzle's fingerprint


class DailyTable(Document, frozen=True, kw_only=True):
    solves: tuple[Solve, ...] = ()  # best first


class Saved(NamedTuple):
    user: User
    new_record: bool


def daily_file(day: date) -> str:
    return f"samotnik/{day}.json"


def progress(user: User, board: Board) -> BoardProgress:
    return user.boards.get(_slot(board), BoardProgress())


def attempt(user: User, board: Board) -> list[Jump]:
    with suppress(Refused, ValueError):  # only an edited user file can hold illegal jumps
        jumps = parse_jumps(progress(user, board).jumps)
        board.puzzle.play(jumps)
        return jumps
    return []


def streak(user: User, today: date) -> int:
    return user.streak if user.streak_day and user.streak_day >= today - timedelta(days=1) else 0


def _slot(board: Board) -> str:
    """By the puzzle and not its name, so that an edited file starts afresh."""
    return board.key if board.day else board.puzzle.fingerprint()


class Solitaire:
    def __init__(self, folder: Folder, users: Users) -> None:
        self._folder = folder
        self._users = users

    def records(self) -> dict[str, Solve]:
        deleted = self._users.renamed().deleted
        records = self._folder.read(RECORDS, Records) or Records()
        return {key: solve for key, solve in records.boards.items() if solve.person.id not in deleted}

    def daily(self, day: date) -> tuple[Solve, ...]:
        return (self._folder.read(daily_file(day), DailyTable) or DailyTable()).solves

    def save(self, user_id: str, board: Board, jumps: Sequence[Jump], helped: bool, now: datetime) -> Saved:
        """Store the attempt as it now stands. Help sticks to a board until it has been solved with it."""
        pawns = board.puzzle.play(jumps)
        solved = bool(jumps) and board.puzzle.is_solved(pawns)
        new_record = False
        with self._folder.change() as change:
            user = self._users.get(user_id)
            old = progress(user, board)
            helped = helped or old.helped
            new = replace(old, jumps=" ".join(chains(jumps)), helped=helped)
            if jumps and not helped and not board.puzzle.jumps(pawns):
                new = replace(new, fewest_pawns=min(len(pawns), old.fewest_pawns or len(pawns)))
            if solved:
                solve = Solve(user.person, board.title, count_moves(jumps), now, helped)
                new = replace(new, jumps="", solved=True, helped=helped and bool(board.day))
                if not helped:
                    new = replace(new, fewest_moves=min(solve.moves, old.fewest_moves or solve.moves))
                with suppress(Damaged, TooNew):  # a broken table must not cost the caller the solve
                    if board.day:
                        user = _with_streak(user, board.day)
                        self._enter_daily(change, board.day, solve)
                    elif not helped:
                        new_record = self._enter_record(change, board, solve)
            boards = {slot: kept for slot, kept in user.boards.items() if not _is_older_daily(slot, board)}
            last = user.last_board if board.day else board.key
            user = replace(user, boards={**boards, _slot(board): new}, last_board=last)
            change.write(user_file(user_id), user)
        return Saved(user, new_record)

    def forget_record(self, board: Board) -> None:
        with self._folder.change() as change:
            records = self.records()
            if records.pop(_slot(board), None):
                change.write(RECORDS, Records(boards=records))

    def _enter_record(self, change: Change, board: Board, solve: Solve) -> bool:
        records = self.records()
        best = records.get(_slot(board))
        if best and best.moves <= solve.moves:
            return False
        change.write(RECORDS, Records(boards={**records, _slot(board): solve}))
        return True

    def _enter_daily(self, change: Change, day: date, solve: Solve) -> None:
        best: dict[str, Solve] = {}
        for entry in sorted(
            (*self.daily(day), solve), key=lambda entry: (entry.helped, entry.moves, entry.at)
        ):
            best.setdefault(entry.person.id, entry)
        change.write(daily_file(day), DailyTable(solves=tuple(best.values())))


def _is_older_daily(slot: str, board: Board) -> bool:
    return bool(board.day) and slot.startswith(_DAILY) and slot < board.key


def _with_streak(user: User, day: date) -> User:
    if user.streak_day and user.streak_day >= day:
        return user
    return replace(user, streak=streak(user, day) + 1, streak_day=day)
