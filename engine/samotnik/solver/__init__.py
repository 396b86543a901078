"""Finds a solution or proves that there is none. Has no clock and no disk: the caller says when to stop."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from engine.samotnik.puzzle import Jump, Puzzle
from engine.samotnik.solver.beam import beam, compact, compact_difference, compact_with_goal, goal_in_place
from engine.samotnik.solver.bitboard import Board, to_bits, to_jumps
from engine.samotnik.solver.classes import reachable_goals
from engine.samotnik.solver.game import Game, Search
from engine.samotnik.solver.sweep import sweep

_HEAD_START = 15_000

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


def solve(puzzle: Puzzle, out_of_time: Callable[[], bool]) -> Verdict:
    if puzzle.is_solved(puzzle.start):
        return Verdict(True)
    board, start, target = Board(to_bits(puzzle.fields)), to_bits(puzzle.start), to_bits(puzzle.target)
    if len(puzzle.start) <= max(1, len(puzzle.target)):
        return Verdict(False, proof="too_few_pawns")
    goals = reachable_goals(board, start, target)
    if not goals:
        return Verdict(False, proof="position_class")
    forward = Game(board, [start], goals)
    if forward.finder.refute(start):
        return Verdict(False, proof="pagoda")
    return _take_turns(_workers(forward), out_of_time)


def _workers(forward: Game) -> dict[Search, int]:
    """Each with its share of the time. No one of them is quick on every kind of puzzle."""
    backward = forward.backwards()
    return {
        beam(Game(forward.board, forward.starts, forward.goals), compact_with_goal, learning=False): 2,
        sweep(forward, backward): 5,
        _unswapped(backward, beam(backward, compact_difference)): 1,
        _unswapped(backward, beam(backward, compact_with_goal)): 1,
        beam(forward, goal_in_place): 1,
        beam(forward, compact): 1,
    }


def _unswapped(backward: Game, search: Search) -> Search:
    path = yield from search
    return path and backward.swapped(path[::-1])


def _take_turns(shares: dict[Search, int], out_of_time: Callable[[], bool]) -> Verdict:
    # The first search goes alone for a while, since it settles most puzzles that have a solution.
    spent = dict.fromkeys(shares, 0.0)
    spent[next(iter(shares))] = -_HEAD_START
    while not out_of_time():
        search = min(spent, key=spent.__getitem__)
        try:
            spent[search] += next(search) / shares[search]
        except StopIteration as end:
            return Verdict(True, to_jumps(end.value)) if end.value else Verdict(False, proof="exhausted")
    return Verdict(None)
