"""Exhaustive search from both ends, a level at a time, which drops only what a pagoda rules out."""

from array import array
from collections.abc import Sequence

from engine.samotnik.solver.game import Game, Search


def sweep(forward: Game, backward: Game) -> Search:
    ahead: list[Sequence[int]] = [forward.starts]
    behind: list[Sequence[int]] = [backward.starts]
    for _ in range(forward.length):
        game, levels = (forward, ahead) if len(ahead[-1]) <= len(behind[-1]) else (backward, behind)
        level = yield from game.advance(levels[-1])
        level = yield from game.learn(level)
        if not level:
            return None
        levels.append(array("Q", level))
    for middle in set(ahead[-1]).intersection(backward.swapped(behind[-1])):
        rest = forward.board.trace(behind[:-1], forward.board.fields ^ middle)
        return forward.board.trace(ahead[:-1], middle) + backward.swapped(rest[-2::-1])
    return None
