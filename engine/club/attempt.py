"""One go at a Samotnik board: its jumps, those that were taken back, and whether it has had help."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.club import rights, solitaire
from engine.club.accounts import User
from engine.errors import Refused
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Jump


class Attempt(Struct, frozen=True):
    """Each change gives a new one, or raises `Refused`."""

    board: Board
    jumps: tuple[Jump, ...] = ()
    to_redo: tuple[Jump, ...] = ()
    helped: bool = False  # outlasts a solve, so that undo and redo cannot wash it off

    @classmethod
    def stored(cls, user: User, board: Board) -> "Attempt":
        jumps = tuple(solitaire.attempt(user, board))
        return cls(board, jumps, helped=solitaire.progress(user, board).helped)

    @property
    def is_solved(self) -> bool:
        return solitaire.solves(self.board, self.jumps)

    def jumped(self, chain: Sequence[Jump]) -> "Attempt":
        """A chain is taken whole or not at all."""
        rights.check_unsolved(self.board, self.jumps)
        jumps = (*self.jumps, *chain)
        self.board.puzzle.play(jumps)
        return replace(self, jumps=jumps, to_redo=())

    def undone(self) -> "Attempt":
        rights.check_undo(self.jumps)
        return self._back_to(len(self.jumps) - 1)

    def redone(self) -> "Attempt":
        if not self.to_redo:
            raise Refused("nothing_to_redo")
        return replace(self, jumps=(*self.jumps, self.to_redo[0]), to_redo=self.to_redo[1:])

    def begun_again(self, user: User) -> "Attempt":
        """Redo can bring an unfinished attempt back, so a slip of the finger loses nothing."""
        if self.is_solved:
            return Attempt(self.board, helped=solitaire.progress(user, self.board).helped)
        return self._back_to(0)

    # Help from the solver.

    def advised(self, solvable: bool | None) -> "Attempt":
        """To learn that one's position is won or lost is help. "Unknown" is none, nor is a hopeless board."""
        board_is_hopeless = solvable is False and not self.jumps
        if solvable is None or board_is_hopeless:
            return self
        return replace(self, helped=True)

    def led_back_to(self, jumps_kept: int) -> "Attempt":
        """To a position that the solver knows to win."""
        return replace(self._back_to(jumps_kept), helped=True)

    def shown(self, rest: Sequence[Jump]) -> "Attempt":
        """Redo steps through a solution that the caller has watched."""
        return replace(self, to_redo=tuple(rest), helped=True)

    def _back_to(self, jumps_kept: int) -> "Attempt":
        taken_back = self.jumps[jumps_kept:]
        return replace(self, jumps=self.jumps[:jumps_kept], to_redo=taken_back + self.to_redo)
