"""Exhaustive search from both ends, a level at a time, which drops only what a pagoda rules out."""

from array import array

from engine.samotnik.solver.problem import Problem, Search, Work

_LEVELS_FORESEEN = 2
_SHARE_OF_WORK_PAST_THE_PEAK = 0.1


def sweep(forward: Problem, backward: Problem) -> Search:
    for _ in range(forward.jumps_needed):
        cheaper = min(forward, backward, key=_width_to_come)
        step = _next_level(cheaper)
        # Levels swell and then shrink. Once they shrink the verdict is near, so the beams had better wait.
        level = yield from (_with_more_turns(step) if _growth(cheaper) < 1 else step)
        if not level:
            return None
        cheaper.whole_levels.append(array("Q", level))  # eight bytes a position, where a list takes forty
    return forward.meet(forward.whole_levels, backward)


def _next_level(problem: Problem) -> Work[list[int]]:
    level = yield from problem.advance(problem.whole_levels[-1])
    return (yield from problem.learn(level))


def _width_to_come(problem: Problem) -> float:
    """A wide level near its peak is a better way on than a narrow one that trebles with each jump."""
    return len(problem.whole_levels[-1]) * _growth(problem) ** _LEVELS_FORESEEN


def _growth(problem: Problem) -> float:
    """With the latest jump."""
    latest = problem.whole_levels[-2:]
    return len(latest[-1]) / len(latest[0])


def _with_more_turns(step: Work[list[int]]) -> Work[list[int]]:
    """Turns go by the work that a search reports, so this reports less."""
    while True:
        try:
            yield round(next(step) * _SHARE_OF_WORK_PAST_THE_PEAK)
        except StopIteration as finished:
            level: list[int] = finished.value
            return level
