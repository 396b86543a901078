"""Beam search: keeps the most promising positions after each jump, and starts again wider if that fails."""

from array import array
from collections.abc import Callable, Sequence

from engine.samotnik.solver.bitboard import outline
from engine.samotnik.solver.game import Game, Search
from engine.samotnik.solver.symmetry import Symmetry, symmetries

_FIRST_WIDTH = 20

Rank = Callable[[int], int]  # lower is better


def _goal(game: Game) -> int:
    return game.goals[0] if len(game.goals) == 1 else 0


def compact(game: Game) -> Rank:
    return outline


def compact_with_goal(game: Game) -> Rank:
    """A pawn in a corner counts extra: it cannot be jumped, so it must be fetched while others are near."""
    goal = _goal(game)
    corners = game.board.corners & ~goal
    return lambda pawns: outline(pawns | goal) + 3 * (pawns & corners).bit_count()


def compact_difference(game: Game) -> Rank:
    goal = _goal(game)
    return lambda pawns: outline(pawns ^ goal)


def goal_in_place(game: Game) -> Rank:
    goal = _goal(game)
    return lambda pawns: outline(pawns & ~goal) + 4 * (goal & ~pawns).bit_count()


def beam(game: Game, ranking: Callable[[Game], Rank], learning: bool = True) -> Search:
    rank = ranking(game)
    mirrors = symmetries(game.board.fields, *game.starts, *game.goals)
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
            levels.append(array("Q", _distinct(level, width, mirrors)))
        for goal in set(game.goals).intersection(levels[-1]):
            return game.board.trace(levels[:-1], goal)
        if complete:
            return None
        width *= 2


def _distinct(ranked: list[int], width: int, mirrors: list[Symmetry]) -> list[int]:
    """Mirror images rank alike, and would fill the beam with copies."""
    if not mirrors:
        return ranked[:width]
    kept: list[int] = []
    images: set[int] = set()
    for pawns in ranked:
        if pawns not in images:
            kept.append(pawns)
            if len(kept) == width:
                break
            images.update([mirror(pawns) for mirror in mirrors])
    return kept
