"""Hints and solutions for one puzzle, from the solver in a worker process."""

from collections.abc import Sequence

from engine.samotnik.puzzle import Jump, parse_jumps
from engine.samotnik.solver import Verdict
from engine.service.jobs import LastWinJob, SolveJob
from engine.store.boards import Board
from screens.session.call import Call


class Adviser:
    def __init__(self, call: Call, board: Board) -> None:
        self._search = call.search
        self._seconds = call.service.limits.search_seconds
        self._puzzle = board.puzzle
        self._found: list[Jump] = []  # the last whole solution, so that following a hint needs no search
        # A board's own solution reaches par. Showing it would give the record away, so it is the last resort.
        self._reserve = parse_jumps(board.known_solution)

    async def rest_of_solution(self, jumps: Sequence[Jump]) -> Verdict:
        if _shared(self._found, jumps) == len(jumps) < len(self._found):
            return Verdict(True, tuple(self._found[len(jumps) :]))
        verdict = await self._search(SolveJob(self._puzzle.after(jumps), self._seconds), Verdict)
        if verdict.solvable is None and _shared(self._reserve, jumps) == len(jumps) < len(self._reserve):
            verdict = Verdict(True, tuple(self._reserve[len(jumps) :]))
        if verdict.solvable:
            self._found = [*jumps, *verdict.jumps]
        return verdict

    async def last_winnable(self, jumps: Sequence[Jump]) -> int | None:
        """How many of these losing jumps can stand; None if no position on the way is known to win."""
        best = max(self._found, self._reserve, key=lambda line: _shared(line, jumps) if line else -1)
        known = _shared(best, jumps) if best else -1
        job = LastWinJob(self._puzzle, list(jumps), known, self._seconds)
        if line := await self._search(job, list[Jump]):
            best = self._found = line
        return _shared(best, jumps) if best else None


def _shared(line: Sequence[Jump], jumps: Sequence[Jump]) -> int:
    return next(
        (n for n, (one, other) in enumerate(zip(line, jumps, strict=False)) if one != other),
        min(len(line), len(jumps)),
    )
