"""One search in a process of its own: a job as JSON on stdin, its answer on stdout.

Each job imports its own search, so that a worker loads no more than it needs.
"""

import os
import sys
import time
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from engine.fields import Field
from engine.flut.game import Level
from engine.flut.rules import Position
from engine.samotnik.puzzle import Jump, Puzzle

if TYPE_CHECKING:
    from engine.samotnik.solver import Verdict


class PourJob(Struct, tag=True):
    position: Position
    seat: int
    level: Level
    pours: int = 1

    def answer(self) -> Field:
        from random import Random

        from engine.flut.opponent import choose_pour

        return choose_pour(self.position, self.seat, self.level, Random(), self.pours)


class OutlookJob(Struct, tag=True):
    positions: list[tuple[Position, int]]  # each with the seat to move

    def answer(self) -> list[list[float]]:
        from engine.flut.opponent import outlook

        return [outlook(position, seat) for position, seat in self.positions]


class SolveJob(Struct, tag=True):
    puzzle: Puzzle
    seconds: float

    def answer(self) -> "Verdict":
        from engine.samotnik.solver import solve

        end, parent = time.monotonic() + self.seconds, os.getppid()
        return solve(self.puzzle, lambda: time.monotonic() > end or os.getppid() != parent)


class LastWinJob(Struct, tag=True):
    """From a lost position, find the latest earlier one that can still be won."""

    puzzle: Puzzle
    jumps: list[Jump]
    known: int  # the position after this many jumps is known to be winnable; -1 if none is
    seconds: float

    def answer(self) -> list[Jump]:
        """A whole solution that follows the caller's jumps for as long as possible, or an empty list."""
        best: list[Jump] = []
        won, lost = self.known, len(self.jumps)
        share = self.seconds / max(1, (lost - won).bit_length())
        while lost - won > 1:
            middle = (won + lost) // 2
            played = self.jumps[:middle]
            verdict = SolveJob(self.puzzle.after(played), share).answer()
            if verdict.solvable:
                won, best = middle, [*played, *verdict.jumps]
            else:
                lost = middle
        return best


Job = PourJob | OutlookJob | SolveJob | LastWinJob


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    sys.stdout.buffer.write(msgspec.json.encode(job.answer()))
