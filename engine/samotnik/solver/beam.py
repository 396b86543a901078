"""Beam search: keeps the most promising positions after each jump, and starts again wider if that fails."""

from array import array
from collections.abc import Callable, Sequence

from engine.samotnik.solver.bitboard import ROW, outline
from engine.samotnik.solver.game import Game, Search

_FIRST_WIDTH = 20

Rank = Callable[[int], int]  # lower is better


def compact_with_goal(goal: int) -> Rank:
    # `outline` is written out here because this is the solver's innermost loop.
    return lambda pawns: ((both := pawns | goal) ^ both << 1).bit_count() + (both ^ both << ROW).bit_count()


def compact_difference(goal: int) -> Rank:
    return lambda pawns: outline(pawns ^ goal)


def goal_in_place(goal: int) -> Rank:
    return lambda pawns: outline(pawns & ~goal) + 4 * (goal & ~pawns).bit_count()


def beam(game: Game, ranking: Callable[[int], Rank], learning: bool = True) -> Search:
    rank = ranking(game.goals[0] if len(game.goals) == 1 else 0)
    width = _FIRST_WIDTH
    while True:
        levels: list[Sequence[int]] = [game.starts]
        complete = True
        for _ in range(game.length):
            level = yield from game.advance(levels[-1])
            if len(level) > width:
                complete = False
                level.sort(key=rank)
                yield len(level) // 2
                if learning:
                    level = yield from game.learn(level[: 2 * width])
            levels.append(array("Q", level[:width]))
        for goal in set(game.goals).intersection(levels[-1]):
            return game.board.trace(levels[:-1], goal)
        if complete:
            return None
        width *= 2
