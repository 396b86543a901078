"""Exhaustive search from both ends, a level at a time, which drops only what a pagoda rules out."""

from array import array

from engine.samotnik.solver.problem import Problem, Search


def sweep(forward: Problem, backward: Problem) -> Search:
    for _ in range(forward.jumps_needed):
        narrower = min(forward, backward, key=lambda problem: len(problem.whole_levels[-1]))
        level = yield from narrower.advance(narrower.whole_levels[-1])
        level = yield from narrower.learn(level)
        if not level:
            return None
        narrower.whole_levels.append(array("Q", level))  # eight bytes a position, where a list takes forty
    return forward.meet(forward.whole_levels, backward)
