"""What callers achieve in Samotnik: attempts under way, bests, streaks, records and the daily tables."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from engine.club import stars
from engine.club.accounts import BoardProgress, Finish, User
from engine.document import Document
from engine.errors import Refused
from engine.names import Person
from engine.samotnik.board import DAILY_KEY, RANDOM_KEY, Board
from engine.samotnik.puzzle import Jump, Puzzle, chains, count_moves, parse_jumps
from engine.time import Moment, check_moments

_fingerprint = lru_cache(maxsize=512)(Puzzle.fingerprint)  # counting stars asks for the whole collection's


class Solve(Struct, frozen=True):
    person: Person
    board: str
    moves: int
    at: Moment
    helped: bool = False

    def takes_record_from(self, record: "Solve | None") -> bool:
        return not self.helped and (record is None or self.moves < record.moves)


class Records(Document, frozen=True, kw_only=True):
    boards: dict[str, Solve] = field(default_factory=dict)  # by the puzzle's fingerprint

    def check(self) -> None:
        check_moments(*(solve.at for solve in self.boards.values()))


class DailyTable(Document, frozen=True, kw_only=True):
    solves: tuple[Solve, ...] = ()  # best first

    def check(self) -> None:
        check_moments(*(solve.at for solve in self.solves))

    def with_solve(self, new: Solve) -> "DailyTable":
        """Each caller keeps their best: unhelped first, then the fewest moves, then the earliest."""
        best: dict[str, Solve] = {}
        for solve in sorted((*self.solves, new), key=lambda solve: (solve.helped, solve.moves, solve.at)):
            best.setdefault(solve.person.id, solve)
        return DailyTable(solves=tuple(best.values()))


def place_in(table: Sequence[Solve], user_id: str) -> int | None:
    for place, solve in enumerate(table, 1):
        if solve.person.id == user_id:
            return place
    return None


def has_record(board: Board) -> bool:
    """Only the boards that are listed for everyone do."""
    return board.source in ("ours", "sysop", "caller")


def progress(user: User, board: Board) -> BoardProgress:
    return user.boards.get(_progress_key(board), BoardProgress())


def attempt(user: User, board: Board) -> list[Jump]:
    """The jumps that the caller has made so far."""
    try:
        jumps = parse_jumps(progress(user, board).jumps)
        board.puzzle.play(jumps)
    except (Refused, ValueError):  # only an edited file can hold illegal jumps
        return []
    return jumps


def solves(board: Board, jumps: Sequence[Jump]) -> bool:
    return bool(jumps) and board.puzzle.is_solved(board.puzzle.play(jumps))


def is_current(user: User, board: Board, shown: Sequence[Jump]) -> bool:
    """False if another call of this account has played on since this one showed these jumps."""
    expected = [] if solves(board, shown) else list(shown)  # a solved attempt is not kept
    return attempt(user, board) == expected


def streak(user: User, today: date) -> int:
    if user.streak_day and user.streak_day >= today - timedelta(days=1):
        return user.streak
    return 0


def finish_of(before: User, board: Board, jumps: Sequence[Jump], helped: bool, new_record: bool) -> Finish:
    return Finish(
        board.key, " ".join(chains(jumps)), helped, new_record, progress(before, board).fewest_moves
    )


def unseen_finish(user: User, board: Board) -> Finish | None:
    """The solve of this board whose ending the caller has missed."""
    finish = user.unseen_finish
    if not finish or finish.board != board.key or attempt(user, board):
        return None
    try:
        return finish if solves(board, parse_jumps(finish.jumps)) else None
    except (Refused, ValueError):  # the board's file has changed since
        return None


def has_unseen_daily(user: User) -> bool:
    return user.unseen_finish is not None and user.unseen_finish.board.startswith(DAILY_KEY)


def has_unseen_last_board(user: User) -> bool:
    return user.unseen_finish is not None and user.unseen_finish.board == user.last_board


def with_finish_seen(user: User, finish: Finish) -> User:
    if user.unseen_finish != finish:  # another call has solved a board meanwhile
        return user
    return replace(user, unseen_finish=None)


def with_attempt(user: User, board: Board, jumps: Sequence[Jump], helped: bool) -> User:
    """The account once the attempt stands at `jumps`."""
    if user.unseen_finish and user.unseen_finish.board == board.key:  # they have played on
        user = replace(user, unseen_finish=None)
    boards = {key: kept for key, kept in user.boards.items() if not _is_superseded(key, board)}
    boards[_progress_key(board)] = _progress_after(progress(user, board), board, jumps, helped)
    if not board.day:
        return replace(user, boards=boards, last_board=board.key)
    user = replace(user, boards=boards)
    day_is_counted = user.streak_day is not None and user.streak_day >= board.day
    if solves(board, jumps) and not day_is_counted:
        return replace(user, streak=streak(user, board.day) + 1, streak_day=board.day)
    return user


def _progress_after(old: BoardProgress, board: Board, jumps: Sequence[Jump], helped: bool) -> BoardProgress:
    pawns = board.puzzle.play(jumps)
    new = replace(old, jumps=" ".join(chains(jumps)), helped=helped)
    played_out = bool(jumps) and not board.puzzle.jumps(pawns)
    if played_out and not helped:
        new = replace(new, fewest_pawns=_fewer(len(pawns), old.fewest_pawns))
    if not solves(board, jumps):
        return new
    if not helped:
        new = replace(new, fewest_moves=_fewer(count_moves(jumps), old.fewest_moves))
    if board.entry:
        earned = stars.for_solve(count_moves(jumps), board.entry.par, helped)
        new = replace(new, stars=max(earned, stars.held(old, board)))
    # A solve clears the mark of help, except on the daily puzzle, where it stays all day.
    return replace(new, jumps="", solved=True, helped=helped and board.day is not None)


def _fewer(count: int, best: int | None) -> int:
    return min(count, best) if best else count


def _progress_key(board: Board) -> str:
    """A file's board goes by its puzzle and not its name, so that an edited file starts afresh."""
    return _fingerprint(board.puzzle) if has_record(board) else board.key


def _is_superseded(key: str, board: Board) -> bool:
    """An account keeps only its latest daily puzzle and its latest random board."""
    if board.day:
        return key.startswith(DAILY_KEY) and key < board.key
    return board.source == "random" and key.startswith(RANDOM_KEY) and key != board.key
