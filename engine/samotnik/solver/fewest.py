"""The search behind a par: fewest moves, where a chain of jumps by one pawn is one move."""

from typing import NamedTuple

from engine.samotnik.puzzle import Jump, Puzzle, count_moves
from engine.samotnik.solver.bitboard import ROW, Board, outline, single_bits, to_bits, to_jumps
from engine.samotnik.solver.classes import reachable_goals
from engine.samotnik.solver.game import Game, finish
from engine.samotnik.solver.symmetry import symmetries

# For each position, the fewest moves that reach it, and its links: the fields where the last of those moves
# can go on. A longer way there never helps, since the most that it can save later is one move.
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
        """A bit for each full region."""
        corners, across, down, blocks = self._anchors
        pairs = pawns & pawns >> 1
        return pawns & corners | pairs & across | pawns & pawns >> ROW & down | pairs & pairs >> ROW & blocks


class ParSearch:
    """Keeps up to `width` positions after each jump. What it learns about the puzzle serves every pass.

    Forwards, Merson's bound is sharp and makes for proofs. Backwards, the long chains that end a short
    solution come first, where a beam can see them.
    """

    def __init__(self, puzzle: Puzzle, width: int, backwards: bool) -> None:
        self._board, self._width, self._backwards = Board(to_bits(puzzle.fields)), width, backwards
        self._start, self._target = to_bits(puzzle.start), to_bits(puzzle.target)
        game = Game(self._board, [self._start], reachable_goals(self._board, self._start, self._target))
        self._game = game.backwards() if backwards else game
        self._regions = _Regions(self._board, self._target)
        self._symmetries = symmetries(self._board.fields, self._start, self._target)
        self._endgames = _endgames(self._game, 4 * width)

    def improve(self, known: tuple[Jump, ...], move_weight: int) -> Par:
        """Optimal if no level was too wide. Where one is, a move counts as `move_weight` of outline."""
        game, to_beat = self._game, count_moves(known)
        levels: list[_Level] = [dict.fromkeys(game.starts, (0, 0))]
        complete = True
        for jumps_left in reversed(range(game.length)):
            level = self._advance(levels[-1])
            if jumps_left < len(self._endgames):
                hopeful = sorted(self._endgames[jumps_left].intersection(level))
            else:
                hopeful = finish(game.learn(game.sieve.passing(list(level))))
            ranks = {}
            for position in hopeful:
                moves, links = level[position]
                at_least = moves + self._moves_to_come(position, links)
                if at_least < to_beat:
                    ranks[position] = at_least * move_weight + self._outline(position)
            levels.append(self._distinct(sorted(ranks, key=ranks.__getitem__), level))
            complete &= len(levels[-1]) < self._width
        if not levels[-1]:
            return Par(known, complete)
        path = self._trace(levels)
        return Par(to_jumps(game.swapped(path) if self._backwards else path[::-1]), complete)

    def _moves_to_come(self, position: int, links: int) -> int:
        full = self._regions.full
        if self._backwards:  # the move under way may be the one that opened a region
            return max(0, (full(self._start) & ~full(self._board.fields ^ position)).bit_count() - 1)
        return min(full(position ^ link).bit_count() for link in single_bits(links))

    def _outline(self, position: int) -> int:
        return outline(position ^ self._game.goals[0] if self._backwards else position | self._target)

    def _distinct(self, ranked: list[int], level: _Level) -> _Level:
        """The best of a level, leaving out mirror images."""
        kept: _Level = {}
        images: set[tuple[int, int, int]] = set()
        for position in ranked:
            moves, links = level[position]
            if (position, moves, links) not in images:
                kept[position] = moves, links
                if len(kept) == self._width:
                    break
                images.update((image(position), moves, image(links)) for image in self._symmetries)
        return kept

    def _ends(self, before: int, after: int) -> tuple[int, int]:
        """Where this jump joins the one searched before it, and where the next can join it."""
        landing, lifted = after & ~before, before & ~after
        first = lifted & -lifted
        source = first if landing > lifted else lifted ^ first
        return (landing, source) if self._backwards else (source, landing)

    def _advance(self, level: _Level) -> _Level:
        following: _Level = {}
        for position, (moves, links) in level.items():
            for later in self._board.after((position,)):
                joint, link = self._ends(position, later)
                cost = moves if joint & links else moves + 1
                best = following.get(later)
                if best is None or cost < best[0]:
                    following[later] = cost, link
                elif cost == best[0]:
                    following[later] = cost, link | best[1]
        return following

    def _trace(self, levels: list[_Level]) -> list[int]:
        """The cheapest path, from the last level to the first."""
        path = [min(levels[-1], key=levels[-1].__getitem__)]
        moves, links = levels[-1][path[0]]
        for level in reversed(levels[:-1]):
            for position in sorted(level.keys() & self._board.before(path[-1])):
                joint, link = self._ends(position, path[-1])
                earlier_moves, earlier_links = level[position]
                chained = joint & earlier_links
                if link & links and earlier_moves + (not chained) == moves:
                    path.append(position)
                    moves, links = earlier_moves, chained or earlier_links
                    break
        return path


def _endgames(game: Game, limit: int) -> list[set[int]]:
    """By the jumps left, positions that win, including all those that can be reached from the start."""
    backward = game.backwards()
    level = backward.starts
    found = [set(game.goals)]
    while len(level) <= limit and len(found) < game.length:
        level = finish(backward.learn(finish(backward.advance(level))))
        found.append(set(backward.swapped(level)))
    return found
