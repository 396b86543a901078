"""One direction of a puzzle as the searches see it, with the pagodas that they have learnt about it."""

from collections.abc import Generator, Sequence
from functools import cached_property
from math import isqrt
from typing import TypeVar

from engine.samotnik.solver.bitboard import Board
from engine.samotnik.solver.pagoda import PagodaFinder
from engine.samotnik.solver.sieve import Sieve

_Result = TypeVar("_Result")
# Yields the work just done, in rough microseconds, so that searches can take turns without a clock.
Work = Generator[int, None, _Result]
# Ends with the positions from start to goal, or with None when it has shown that there is no way.
Search = Work[list[int] | None]

_PIVOT_WORK = 80
_BATCH = 2000


def finish(work: Work[_Result]) -> _Result:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


class Game:
    def __init__(self, board: Board, starts: list[int], goals: list[int]) -> None:
        self.board, self.starts, self.goals = board, starts, goals
        self.length = starts[0].bit_count() - goals[0].bit_count()
        self.sieve = Sieve()

    @cached_property
    def finder(self) -> PagodaFinder:
        return PagodaFinder(self.board, self.goals)

    def swapped(self, positions: Sequence[int]) -> list[int]:
        return [self.board.fields ^ pawns for pawns in positions]

    def backwards(self) -> "Game":
        """With pawns and empty fields swapped, a jump is the undoing of a jump."""
        return Game(self.board, self.swapped(self.goals), self.swapped(self.starts))

    def advance(self, level: Sequence[int]) -> Work[list[int]]:
        """The positions one jump later that no known pagoda rules out."""
        seen: set[int] = set()
        following = []
        for first in range(0, len(level), _BATCH):
            batch = level[first : first + _BATCH]
            fresh = self.board.after(batch) - seen
            seen |= fresh
            following += self.sieve.passing(list(fresh))
            yield 2 * len(batch) + len(fresh) // 2
        return following

    def _sift(self, level: Sequence[int]) -> Work[list[int]]:
        passing = []
        for first in range(0, len(level), _BATCH):
            batch = level[first : first + _BATCH]
            passing += self.sieve.passing(batch)
            yield len(batch) // 2
        return passing

    def learn(self, level: Sequence[int]) -> Work[list[int]]:
        """Seeks pagodas against a few of the positions, and returns those that still pass."""
        learnt = False
        stride = 5 * isqrt(len(level)) + 1  # one question costs as much as several hundred positions
        for pawns in level[stride // 2 :: stride]:
            if self.sieve.passing([pawns]):
                pivots = self.finder.pivots
                if pagoda := self.finder.refute(pawns):
                    self.sieve.add(pagoda)
                    learnt = True
                yield (self.finder.pivots - pivots + 2) * _PIVOT_WORK
        return (yield from self._sift(level)) if learnt else list(level)
