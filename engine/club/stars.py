"""Stars for the boards of our collection: one for a solve, two for one near par, three for par."""

from engine.club.accounts import BoardProgress
from engine.samotnik.board import Board

SOLVED, NEAR_PAR, AT_PAR = 1, 2, 3
MOST = AT_PAR

# Solves stored in format 1 hold no stars. They are judged by the par that their caller saw, if it was higher.
_PARS_IN_FORMAT_1: dict[str, int] = {}


def near_par(par: int) -> int:
    """The most moves that earn two stars: a quarter over par, rounded up."""
    return par + (par + 3) // 4


def for_solve(moves: int, par: int, helped: bool) -> int:
    if helped or moves > near_par(par):
        return SOLVED
    return AT_PAR if moves <= par else NEAR_PAR


def held(progress: BoardProgress, board: Board) -> int:
    """Stars are stored when they are earned, so a better par takes none away."""
    if not board.entry or not progress.solved:
        return 0
    if progress.stars:
        return progress.stars
    if not progress.fewest_moves:
        return SOLVED
    par = _PARS_IN_FORMAT_1.get(board.entry.name, board.entry.par)
    return for_solve(progress.fewest_moves, par, helped=False)
