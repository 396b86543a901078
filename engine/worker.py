"""One search in a process of its own: a job as JSON on stdin, the answer on stdout."""

import os
import sys
import time

import msgspec
from msgspec import Struct

from engine.flut.game import Level
from engine.flut.rules import Position
from engine.samotnik.puzzle import Jump, Puzzle


class PourJob(Struct, tag=True):
    position: Position
    seat: int
    level: Level
    pours: int = 1


class OutlookJob(Struct, tag=True):
    positions: list[tuple[Position, int]]  # each with the seat to move


class SolveJob(Struct, tag=True):
    puzzle: Puzzle
    seconds: float


class LastWinJob(Struct, tag=True):
    """From a lost position, find the latest earlier one that can still be won."""

    puzzle: Puzzle
    jumps: list[Jump]
    known: int | None  # the position after this many jumps is known to be winnable
    seconds: float


Job = PourJob | OutlookJob | SolveJob | LastWinJob


class _Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds
        self._parent = os.getppid()

    def __call__(self) -> bool:
        return time.monotonic() > self._end or os.getppid() != self._parent


def answer(job: Job) -> object:
    if isinstance(job, PourJob | OutlookJob):
        from random import Random

        from engine.flut.opponent import choose_pour, outlook

        if isinstance(job, OutlookJob):
            return [outlook(position, seat) for position, seat in job.positions]
        return choose_pour(job.position, job.seat, job.level, Random(), job.pours)
    from engine.samotnik.solver import solve

    return _last_win(job) if isinstance(job, LastWinJob) else solve(job.puzzle, _Deadline(job.seconds))


def _last_win(job: LastWinJob) -> list[Jump] | None:
    """A whole solution that follows the caller's jumps for as long as possible, by bisection."""
    from engine.samotnik.solver import solve

    best = None
    won, lost = -1 if job.known is None else job.known, len(job.jumps)
    share = job.seconds / max(1, (lost - won).bit_length())
    while lost - won > 1:
        middle = (won + lost) // 2
        played = job.jumps[:middle]
        verdict = solve(
            Puzzle(job.puzzle.fields, job.puzzle.play(played), job.puzzle.target), _Deadline(share)
        )
        if verdict.solvable:
            won, best = middle, [*played, *verdict.jumps]
        else:
            lost = middle
    return best


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.stdout.buffer.write(
        msgspec.json.encode(answer(msgspec.json.decode(sys.stdin.buffer.read(), type=Job)))
    )
