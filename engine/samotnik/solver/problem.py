"""One direction of a puzzle as the searches see it, with the pagodas that they have learnt about it."""

from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from math import isqrt
from typing import TypeVar

from engine.samotnik.bitboard import BitBoard, to_bits
from engine.samotnik.puzzle import Puzzle
from engine.samotnik.solver.classes import reachable_goals
from engine.samotnik.solver.pagoda import PagodaFinder
from engine.samotnik.solver.sieve import Sieve

_Result = TypeVar("_Result")
# Yields the work just done, in rough microseconds, so that searches can take turns without a clock.
Work = Generator[int, None, _Result]
# Ends with the positions from start to goal, or with None when it has shown that there is no way.
Search = Work[list[int] | None]

_WORK_PER_PIVOT = 80
_WORK_PER_QUESTION = 160  # to the pagoda finder, apart from its pivots
_BATCH = 2000  # positions between two chances to stop


def finish(work: Work[_Result]) -> _Result:
    """Does all of the work at once."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: _Result = finished.value
            return result


class Problem:
    """To get from any of the starts to any of the goals."""

    def __init__(self, board: BitBoard, starts: list[int], goals: list[int]) -> None:
        self.board = board
        self.starts = starts
        self.goals = goals
        self.sieve = Sieve(board)
        # As far as the sweep has come: each level with every position that may be part of a solution.
        self.whole_levels: list[Sequence[int]] = [starts]

    @property
    def jumps_needed(self) -> int:
        return self.starts[0].bit_count() - self.goals[0].bit_count()

    @cached_property
    def finder(self) -> PagodaFinder:
        return PagodaFinder(self.board, self.goals)

    def swapped(self, positions: Sequence[int]) -> list[int]:
        """The same positions as the other direction sees them."""
        return [self.board.swapped(pawns) for pawns in positions]

    def backwards(self) -> "Problem":
        """From the goals to the starts, with the holes jumping in place of the pawns."""
        return Problem(self.board, starts=self.swapped(self.goals), goals=self.swapped(self.starts))

    def advance(self, level: Sequence[int]) -> Work[list[int]]:
        """The positions one jump later that no known pagoda rules out."""
        following: set[int] = set()
        for batch in _batches(level):
            later = self.sieve.passing_after(batch)
            following |= later
            yield 3 * len(batch) + len(later) // 4
        return list(following)

    def is_in_reach(self, jumps_left: int) -> bool:
        """True if the whole levels go as far as a search from the other end with so many jumps left."""
        return jumps_left < len(self.whole_levels)

    def meet(self, levels: Sequence[Sequence[int]], opposite: "Problem") -> list[int] | None:
        """A path through these levels, and on through the whole levels of the opposite direction."""
        jumps_left = self.jumps_needed + 1 - len(levels)
        meetings = set(self.swapped(levels[-1])).intersection(opposite.whole_levels[jumps_left])
        if not meetings:
            return None
        middle = min(meetings)
        start_to_middle = self.board.trace(levels[:-1], self.board.swapped(middle))
        goal_to_middle = self.swapped(self.board.trace(opposite.whole_levels[:jumps_left], middle))
        return start_to_middle[:-1] + goal_to_middle[::-1]

    def learn(self, level: Sequence[int]) -> Work[list[int]]:
        """Seeks pagodas against a few of the positions, and returns those that still pass."""
        learnt = False
        stride = 5 * isqrt(len(level)) + 1  # one question costs as much as several hundred positions
        for pawns in level[stride // 2 :: stride]:
            if not self.sieve.passing([pawns]):
                continue
            pivots_before = self.finder.pivots
            pagoda = self.finder.refute(pawns)
            if pagoda:
                self.sieve.add(pagoda)
                learnt = True
            yield _WORK_PER_QUESTION + _WORK_PER_PIVOT * (self.finder.pivots - pivots_before)
        if not learnt:
            return list(level)
        passing = []
        for batch in _batches(level):
            passing += self.sieve.passing(batch)
            yield len(batch) // 2
        return passing


def problem_of(puzzle: Puzzle) -> Problem:
    """Forwards. It has no goals if the position class rules them all out."""
    board = BitBoard(to_bits(puzzle.fields))
    start = to_bits(puzzle.start)
    return Problem(board, [start], reachable_goals(board, start, to_bits(puzzle.target)))


def _batches(level: Sequence[int]) -> Iterator[Sequence[int]]:
    for first in range(0, len(level), _BATCH):
        yield level[first : first + _BATCH]
