"""Finds a solution to a puzzle, or proves that there is none.

Three quick proofs come first: counting pawns, `classes` and `pagoda`. Then several searches take turns, since
no one of them is quick on every kind of puzzle: `beam` guesses well, and `sweep` leaves nothing out. They
share a `problem`, which gathers the pagodas that they find in a `sieve`. `par` is a search of its own, for
the fewest moves, and `odds` measures how hard a puzzle is; both weed their levels with `prospects`.

A "level" is the positions after a given number of jumps. Nothing here has a clock or a disk: turns are
counted in work done, and the caller says when to stop.
"""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from engine.samotnik.bitboard import to_jumps
from engine.samotnik.puzzle import Jump, Puzzle
from engine.samotnik.solver.beam import beam, compact, compact_difference, compact_with_goal, goal_in_place
from engine.samotnik.solver.problem import Problem, Search, problem_of
from engine.samotnik.solver.sweep import sweep

_HEAD_START = 15_000  # in units of work

Proof = Literal["too_few_pawns", "position_class", "pagoda", "exhausted"]
"""Why there is no solution.

too_few_pawns: every jump takes a pawn, and the start has no more pawns than the target.
position_class: start and target differ in a three-colour count that no jump changes.
pagoda: fields can be given values so that no jump raises the total, and the target is worth more.
exhausted: every line of play was followed until it was lost.
"""


class Verdict(Struct, frozen=True):
    solvable: bool | None  # None: out of time
    jumps: tuple[Jump, ...] = ()
    proof: Proof | None = None


class _Runner(Struct):
    search: Search
    share: int  # of the work, compared with the other searches
    spent: float = 0.0  # work done, divided by the share


def solve(puzzle: Puzzle, out_of_time: Callable[[], bool]) -> Verdict:
    if puzzle.is_solved(puzzle.start):
        return Verdict(solvable=True)
    pawns_at_the_end = max(1, len(puzzle.target))
    if len(puzzle.start) <= pawns_at_the_end:
        return Verdict(solvable=False, proof="too_few_pawns")
    problem = problem_of(puzzle)
    if not problem.goals:
        return Verdict(solvable=False, proof="position_class")
    if problem.finder.refute(problem.starts[0]):
        return Verdict(solvable=False, proof="pagoda")
    return _take_turns(_runners(problem), out_of_time)


def _runners(forward: Problem) -> list[_Runner]:
    backward = forward.backwards()
    # This beam settles most puzzles that have a solution, so it goes alone for a while. It gets a problem
    # of its own, where the pagodas of the others do not slow it down.
    unsieved = Problem(forward.board, forward.starts, forward.goals)
    quick_beam = beam(unsieved, backward, compact_with_goal, learning=False)
    return [
        _Runner(quick_beam, share=2, spent=-_HEAD_START),
        # Most puzzles that get this far are lost, and only the sweep can prove that.
        _Runner(sweep(forward, backward), share=14),
        _Runner(_turned_forwards(backward, beam(backward, forward, compact_difference)), share=1),
        _Runner(_turned_forwards(backward, beam(backward, forward, compact_with_goal)), share=1),
        _Runner(beam(forward, backward, goal_in_place), share=1),
        _Runner(beam(forward, backward, compact), share=1),
    ]


def _turned_forwards(backward: Problem, search: Search) -> Search:
    path = yield from search
    if path is None:
        return None
    return backward.swapped(path[::-1])


def _take_turns(runners: list[_Runner], out_of_time: Callable[[], bool]) -> Verdict:
    """The search that is furthest behind its share goes next. The first to finish gives the verdict."""
    while not out_of_time():
        runner = min(runners, key=lambda runner: runner.spent)
        try:
            runner.spent += next(runner.search) / runner.share
        except StopIteration as finished:
            path = finished.value
            if path is None:
                return Verdict(solvable=False, proof="exhausted")
            return Verdict(solvable=True, jumps=to_jumps(path))
    return Verdict(solvable=None)
