"""Hints and solutions for one puzzle, from the solver in a worker process."""

from collections.abc import Sequence

from engine.samotnik.board import Board
from engine.samotnik.puzzle import Jump, parse_jumps
from engine.samotnik.solver import Verdict
from engine.service.jobs import LastWinJob, SolveJob
from screens.session.call import Call

_NOT_EVEN_THE_START = -1  # is known to win


class Adviser:
    def __init__(self, call: Call, board: Board) -> None:
        self._search = call.search
        self._seconds = call.service.limits.search_seconds
        self._puzzle = board.puzzle
        self._last_found: list[Jump] = []  # a whole solution, so that following a hint needs no search
        # A board's own solution reaches par. Watch shows it; for a hint it is the last resort.
        self._boards_own = parse_jumps(board.known_solution)

    def rest_at_par(self, jumps: Sequence[Jump]) -> list[Jump]:
        """Empty unless the caller has kept to the board's own solution so far. Hints then follow it too."""
        if not _goes_on_from(self._boards_own, jumps):
            return []
        self._last_found = self._boards_own
        return self._boards_own[len(jumps) :]

    async def rest_of_solution(self, jumps: Sequence[Jump]) -> Verdict:
        if _goes_on_from(self._last_found, jumps):
            return Verdict(True, tuple(self._last_found[len(jumps) :]))
        verdict = await self._search(SolveJob(self._puzzle.after(jumps), self._seconds), Verdict)
        if verdict.solvable is None and _goes_on_from(self._boards_own, jumps):
            verdict = Verdict(True, tuple(self._boards_own[len(jumps) :]))
        if verdict.solvable:
            self._last_found = [*jumps, *verdict.jumps]
        return verdict

    async def last_winnable(self, jumps: Sequence[Jump]) -> int | None:
        """How many of these losing jumps can stand; None if no position on the way is known to win."""
        solutions = [solution for solution in (self._last_found, self._boards_own) if solution]
        known = max((_jumps_in_common(solution, jumps) for solution in solutions), default=None)
        search_after = _NOT_EVEN_THE_START if known is None else known
        job = LastWinJob(self._puzzle, list(jumps), search_after, self._seconds)
        better = await self._search(job, list[Jump])
        if not better:
            return known
        self._last_found = better
        return _jumps_in_common(better, jumps)


def _goes_on_from(solution: Sequence[Jump], jumps: Sequence[Jump]) -> bool:
    return len(solution) > len(jumps) and _jumps_in_common(solution, jumps) == len(jumps)


def _jumps_in_common(solution: Sequence[Jump], jumps: Sequence[Jump]) -> int:
    """Counted from the start, until the two part."""
    count = 0
    for planned, played in zip(solution, jumps, strict=False):
        if planned != played:
            break
        count += 1
    return count
