"""Beam search: keeps the most promising positions after each jump, and starts again wider if that fails."""

from array import array
from collections.abc import Callable, Sequence

from engine.samotnik.bitboard import outline
from engine.samotnik.solver.problem import Problem, Search
from engine.samotnik.solver.symmetry import Symmetry, symmetries

_FIRST_WIDTH = 20
# In units of outline.
_CORNER_COST = 3
_MISSING_PAWN_COST = 4

Rank = Callable[[int], int]  # of a position; lower is better


def compact(problem: Problem) -> Rank:
    """The pawns stay close together."""
    return outline


def compact_with_goal(problem: Problem) -> Rank:
    """The pawns stay close to each other and to the goal.

    A pawn in a corner counts extra: it cannot be jumped, so it must be fetched while others are near.
    """
    goal = _only_goal(problem)
    corners = problem.board.corners & ~goal
    return lambda pawns: outline(pawns | goal) + _CORNER_COST * (pawns & corners).bit_count()


def compact_difference(problem: Problem) -> Rank:
    """The fields that differ from the goal stay close together."""
    goal = _only_goal(problem)
    return lambda pawns: outline(pawns ^ goal)


def goal_in_place(problem: Problem) -> Rank:
    """The goal's fields stay filled, and the spare pawns close together."""
    goal = _only_goal(problem)
    return lambda pawns: outline(pawns & ~goal) + _MISSING_PAWN_COST * (goal & ~pawns).bit_count()


def beam(
    problem: Problem, opposite: Problem, ranking: Callable[[Problem], Rank], learning: bool = True
) -> Search:
    """It need only reach the sweep that comes from the opposite end.

    With `learning`, it seeks pagodas against the positions that it is about to keep.
    """
    rank = ranking(problem)
    mirrors = symmetries(problem.board.fields, *problem.starts, *problem.goals)
    width = _FIRST_WIDTH
    while True:
        levels: list[Sequence[int]] = [problem.starts]
        dropped_any = False
        for jumps_left in reversed(range(problem.jumps_needed)):
            level = yield from problem.advance(levels[-1])
            if opposite.is_in_reach(jumps_left):
                levels.append(level)
                break
            if len(level) > width:
                dropped_any = True
                level.sort(key=rank)
                yield len(level) // 2
                if learning:
                    level = yield from problem.learn(level[: 2 * width])
            kept = _first_distinct(level, width, mirrors)
            levels.append(array("Q", kept))  # eight bytes a position, where a list takes forty
        path = problem.meet(levels, opposite)
        if path or not dropped_any:
            return path
        width *= 2


def _only_goal(problem: Problem) -> int:
    """No pawns at all if there are several goals, so that none of them is favoured."""
    if len(problem.goals) == 1:
        return problem.goals[0]
    return 0


def _first_distinct(ranked: list[int], width: int, mirrors: list[Symmetry]) -> list[int]:
    """Mirror images rank alike, and would fill the beam with copies."""
    if not mirrors:
        return ranked[:width]
    kept: list[int] = []
    images: set[int] = set()
    for pawns in ranked:
        if pawns in images:
            continue
        kept.append(pawns)
        if len(kept) == width:
            break
        images.update([mirror(pawns) for mirror in mirrors])
    return kept
