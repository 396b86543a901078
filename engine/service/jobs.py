"""The searches that a worker can be asked for. A job travels as JSON, and so does what its `answer` returns.

A job may be stopped at any line and begun again, so it must change nothing outside itself.
Each imports its own search, so that the screens that only ask for one do not have to load it.
A new one derives from `Job`, and is named in `main` together with the module of its search.
"""

import time
from random import Random, random
from typing import TYPE_CHECKING

from msgspec import Struct, field

from engine.fields import Field
from engine.flut.coach.findings import Chances, Findings
from engine.flut.game import Game, Level
from engine.flut.puzzle import Play, Reply
from engine.flut.rules import Position
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Jump, Puzzle

if TYPE_CHECKING:
    from engine.samotnik.solver import Verdict

_ANALYSIS_SECONDS = 1.5
_HARD_SECONDS_PER_BUCKET = 0.001
_LADDER_SECONDS = {7: 0.02, 8: 0.07, 9: 0.2, 10: 1.0}  # the other levels take next to none


class Job(Struct, tag=True):
    def answer(self) -> object:
        raise NotImplementedError

    def expected_seconds(self) -> float:
        """Its processor time, roughly, if that is known. It then skips the lanes for quicker jobs."""
        return 0


class PourJob(Job):
    """Choose a pour for a seat, as the computer would at this level."""

    position: Position
    seat: int
    level: Level
    pours: int = 1  # 2 if the seat pours again right after this one
    last_pour: Field | None = None
    seed: float = field(default_factory=random)  # so a job that is stopped and run again thinks the same

    def answer(self) -> Field:
        from engine.flut.opponent import choose_pour

        rng = Random(self.seed)
        return choose_pour(self.position, self.seat, self.level, rng, self.pours, self.last_pour)

    def expected_seconds(self) -> float:
        if self.level == "hard":
            return _HARD_SECONDS_PER_BUCKET * len(self.position.cells)
        if isinstance(self.level, int):
            return _LADDER_SECONDS.get(self.level, 0)
        return 0


class OutlookJob(Job):
    """Estimate each seat's chances in each position."""

    positions: list[tuple[Position, int]]  # each with the seat to move

    @classmethod
    def for_game(cls, game: Game) -> "OutlookJob":
        seats_to_move = [move.seat for move in game.moves]
        seats_to_move.append(1)  # nobody moves in the last position, so any seat will do
        return cls(list(zip(game.history(), seats_to_move, strict=True)))

    def answer(self) -> list[list[float]]:
        from engine.flut.opponent import outlook

        return [outlook(position, seat) for position, seat in self.positions]


class DefenceJob(Job):
    """Judge a pour in the daily Flut puzzle, and reply to it."""

    play: Play
    field: Field

    def answer(self) -> Reply:
        from engine.flut.opponent import Defence

        return Defence(self.play).reply(self.play, self.field)


class AnalysisJob(Job):
    """Find the pours that decided a finished game."""

    game: Game
    chances: list[Chances]  # what the game's `OutlookJob` answered
    pupil: int | None  # the seat of the caller who asks

    def answer(self) -> Findings:
        from engine.flut.coach.analysis import analyse

        return analyse(self.game, self.chances, self.pupil)

    def expected_seconds(self) -> float:
        return _ANALYSIS_SECONDS


class BestLineJob(Job):
    """Play a lesson's position out, with perfect play by both seats."""

    position: Position
    seat: int  # to move

    def answer(self) -> list[tuple[int, Field]]:
        from engine.flut.coach.best_line import best_line

        return best_line(self.position, self.seat)


class SolveJob(Job):
    """Solve a puzzle or prove that it has no solution, within `seconds`."""

    puzzle: Puzzle
    seconds: float

    def answer(self) -> "Verdict":
        from engine.samotnik.solver import solve

        deadline = time.monotonic() + self.seconds
        return solve(self.puzzle, lambda: time.monotonic() > deadline)


class LastWinJob(Job):
    """From a lost position, find the latest earlier one that can still be won."""

    puzzle: Puzzle
    jumps: list[Jump]
    known: int  # the position after this many jumps is known to be winnable; -1 if none is
    seconds: float

    def answer(self) -> list[Jump]:
        """A whole solution that follows the caller's jumps for as long as possible, or an empty list."""
        best: list[Jump] = []
        won = self.known
        lost = len(self.jumps)
        halvings = max(1, (lost - won).bit_length())
        while lost - won > 1:
            middle = (won + lost) // 2
            played = self.jumps[:middle]
            verdict = SolveJob(self.puzzle.after(played), self.seconds / halvings).answer()
            if verdict.solvable:
                won = middle
                best = [*played, *verdict.jumps]
            else:
                lost = middle
        return best


class RandomBoardJob(Job):
    """Make a fresh Samotnik board of a grade, 1 to 5. `store.boards.get` finds it again by its key."""

    grade: int
    seed: int  # not negative; the board's title shows a number about twenty times as large

    def answer(self) -> Board:
        from engine.samotnik.random_boards import fresh_board

        return fresh_board(self.grade, self.seed)


def main() -> None:
    """What a worker process runs. It loads the searches first, so that no job is stopped inside an import."""
    import engine.flut.coach.analysis
    import engine.flut.coach.best_line
    import engine.flut.opponent
    import engine.samotnik.random_boards
    import engine.samotnik.solver  # noqa: F401
    from engine.service.worker_loop import serve

    flut_jobs = PourJob | OutlookJob | DefenceJob | AnalysisJob | BestLineJob
    serve(flut_jobs | SolveJob | LastWinJob | RandomBoardJob)
