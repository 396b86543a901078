"""A caller's way through our collection of Samotnik boards: how far they are, and what comes next."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.club import solitaire, stars
from engine.club.accounts import User
from engine.samotnik.board import DAILY_KEY, Board


class Journey(NamedTuple):
    solved: int
    boards: int
    stars: int

    @property
    def most_stars(self) -> int:
        return self.boards * stars.MOST


def stars_on(user: User, board: Board) -> int:
    return stars.held(solitaire.progress(user, board), board)


def journey_of(user: User, boards: Sequence[Board]) -> Journey:
    held = [stars_on(user, board) for board in boards if board.entry]
    solved = [count for count in held if count]
    return Journey(len(solved), len(held), sum(held))


def is_newcomer(user: User) -> bool:
    """One who has solved nothing yet but puzzles of the day."""
    return not any(kept.solved for key, kept in user.boards.items() if not key.startswith(DAILY_KEY))


def next_board(user: User, boards: Sequence[Board], current: Board) -> Board:
    """The next that is unsolved; else the next that lacks a star; else simply the next.

    The search goes on from the current board and wraps round, so nobody is held up by one hard board.
    A newcomer who is not yet among the first boards starts from the beginning.
    """
    keys = [board.key for board in boards]
    is_lost = is_newcomer(user) and not _is_of_first_grade(current)
    start = 0 if is_lost or current.key not in keys else keys.index(current.key) + 1
    others = [board for board in (*boards[start:], *boards[:start]) if board.key != current.key]
    unsolved = [board for board in others if not solitaire.progress(user, board).solved]
    lacking_stars = [board for board in others if board.entry and stars_on(user, board) < stars.MOST]
    return (unsolved or lacking_stars or others)[0]


def _is_of_first_grade(board: Board) -> bool:
    return board.entry is not None and board.entry.grade == 1
