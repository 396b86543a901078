"""The search behind a par: fewest moves, where a chain of jumps by one pawn is one move."""

from typing import NamedTuple

from engine.samotnik.puzzle import Jump, Puzzle, count_moves
from engine.samotnik.solver.bitboard import ROW, Board, outline, single_bits, to_bits, to_jumps
from engine.samotnik.solver.classes import reachable_goals
from engine.samotnik.solver.game import Game, finish

# For each position, the fewest moves that reach it, and the pawns that can have made the last of them.
# A longer way there never helps: the most that it can save later is one move.
_Level = dict[int, tuple[int, int]]


class Par(NamedTuple):
    jumps: tuple[Jump, ...]
    optimal: bool


class _Regions:
    """Merson's bound. No pawn can jump into a full corner, edge pair or 2x2 block, or over one from outside,
    so each that has to be opened costs a move of its own."""

    def __init__(self, board: Board, target: int) -> None:
        free = board.fields
        self._anchors = []
        for shape in (1, 0b11, 1 | 1 << ROW, 0b11 | 0b11 << ROW):
            anchors = 0
            for anchor in single_bits(board.fields):
                region = shape * anchor
                crossed = any(
                    jump.over & region and not (jump.source | jump.landing) & region for jump in board.jumps
                )
                if not (region & ~free or crossed) and region & ~target:
                    anchors |= anchor
                    free ^= region
            self._anchors.append(anchors)

    def full(self, pawns: int) -> int:
        corners, across, down, blocks = self._anchors
        pairs = pawns & pawns >> 1
        return (
            pawns & corners | pairs & across | pawns & pawns >> ROW & down | pairs & pairs >> ROW & blocks
        ).bit_count()


class ParSearch:
    """Keeps up to `width` positions after each jump. What it learns about the puzzle serves every pass."""

    def __init__(self, puzzle: Puzzle, width: int) -> None:
        self._board, self._target = Board(to_bits(puzzle.fields)), to_bits(puzzle.target)
        start = to_bits(puzzle.start)
        self._game = Game(self._board, [start], reachable_goals(self._board, start, self._target))
        self._regions, self._width = _Regions(self._board, self._target), width
        self._endgames = _endgames(self._game, 4 * width)

    def improve(self, known: tuple[Jump, ...], move_weight: int) -> Par:
        """Optimal if no level was too wide. Where one is, a move counts as `move_weight` of outline."""
        game, to_beat = self._game, count_moves(known)
        levels: list[_Level] = [{game.starts[0]: (0, 0)}]
        complete = True
        for jumps_left in reversed(range(game.length)):
            level = _advance(self._board, levels[-1])
            if jumps_left < len(self._endgames):
                hopeful = sorted(self._endgames[jumps_left].intersection(level))
            else:
                hopeful = finish(game.learn(game.sieve.passing(list(level))))
            ranks = {}
            for pawns in hopeful:
                moves, movers = level[pawns]
                at_least = moves + min(self._regions.full(pawns ^ mover) for mover in single_bits(movers))
                if at_least < to_beat:
                    ranks[pawns] = at_least * move_weight + outline(pawns | self._target)
            complete &= len(ranks) <= self._width
            kept = sorted(ranks, key=ranks.__getitem__)[: self._width]
            levels.append({pawns: level[pawns] for pawns in kept})
        if not levels[-1]:
            return Par(known, complete)
        end = min(levels[-1], key=levels[-1].__getitem__)
        return Par(to_jumps(_trace(self._board, levels, end)), complete)


def _endgames(game: Game, limit: int) -> list[set[int]]:
    """By the jumps left, positions that win, including all those that can be reached from the start."""
    backward = game.backwards()
    level = backward.starts
    endgames = [set(game.goals)]
    while len(level) <= limit and len(endgames) < game.length:
        level = finish(backward.learn(finish(backward.advance(level))))
        endgames.append(set(backward.swapped(level)))
    return endgames


def _source(before: int, after: int) -> int:
    landing, lifted = after & ~before, before & ~after
    first = lifted & -lifted
    return first if landing > lifted else lifted ^ first


def _advance(board: Board, level: _Level) -> _Level:
    following: _Level = {}
    for pawns, (moves, movers) in level.items():
        for later in board.after((pawns,)):
            cost = moves if _source(pawns, later) & movers else moves + 1
            best = following.get(later)
            if best is None or cost < best[0]:
                following[later] = cost, later & ~pawns
            elif cost == best[0]:
                following[later] = cost, later & ~pawns | best[1]
    return following


def _trace(board: Board, levels: list[_Level], end: int) -> list[int]:
    path = [end]
    moves, movers = levels[-1][end]
    for level in reversed(levels[:-1]):
        for pawns in board.before(path[-1]):
            if pawns in level and path[-1] & ~pawns & movers:
                earlier_moves, earlier_movers = level[pawns]
                chained = _source(pawns, path[-1]) & earlier_movers
                if earlier_moves + (not chained) == moves:
                    path.append(pawns)
                    moves, movers = earlier_moves, chained or earlier_movers
                    break
    return path[::-1]
