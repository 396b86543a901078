"""Exhaustive search from both ends, a level at a time, which drops only what a pagoda rules out."""

from array import array
from collections.abc import Sequence

from engine.samotnik.solver.problem import Problem, Search, Work


def sweep(forward: Problem, backward: Problem) -> Search:
    from_start: list[Sequence[int]] = [forward.starts]
    from_goal: list[Sequence[int]] = [backward.starts]
    for _ in range(forward.jumps_needed):
        if len(from_start[-1]) <= len(from_goal[-1]):
            yield from _add_level(forward, from_start)
        else:
            yield from _add_level(backward, from_goal)
        if not from_start[-1] or not from_goal[-1]:
            return None

    # The last levels of both ends now have the same number of pawns.
    meetings = set(from_start[-1]).intersection(backward.swapped(from_goal[-1]))
    if not meetings:
        return None
    board = forward.board
    middle = meetings.pop()
    start_to_middle = board.trace(from_start[:-1], middle)
    goal_to_middle = backward.swapped(board.trace(from_goal[:-1], board.swapped(middle)))
    return start_to_middle[:-1] + goal_to_middle[::-1]


def _add_level(problem: Problem, levels: list[Sequence[int]]) -> Work[None]:
    level = yield from problem.advance(levels[-1])
    level = yield from problem.learn(level)
    levels.append(array("Q", level))  # eight bytes a position, where a list takes forty
