"""Weeds out lost positions for a search that can keep only so many, so that it wastes no room on them."""

from collections.abc import Collection

from engine.samotnik.solver.problem import Problem, finish

_ENDGAMES_PER_WIDTH = 4


class Prospects:
    def __init__(self, problem: Problem, width: int) -> None:
        self._problem = problem
        self._endgames = _endgames(problem, limit=_ENDGAMES_PER_WIDTH * width)

    def not_lost(self, level: Collection[int], jumps_left: int) -> list[int]:
        """Near the end, the positions that are known to win; before that, those that no pagoda rules out."""
        if jumps_left < len(self._endgames):
            return sorted(self._endgames[jumps_left].intersection(level))
        passing = self._problem.sieve.passing(list(level))
        return finish(self._problem.learn(passing))


def _endgames(problem: Problem, limit: int) -> list[set[int]]:
    """By the jumps left, positions that win, including all those that can be reached from the start."""
    backward = problem.backwards()
    level = backward.starts
    found = [set(problem.goals)]
    while len(level) <= limit and len(found) < problem.jumps_needed:
        level = finish(backward.advance(level))
        level = finish(backward.learn(level))
        found.append(set(backward.swapped(level)))
    return found
