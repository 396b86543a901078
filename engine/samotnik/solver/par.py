"""The search behind a par: fewest moves, where a chain of jumps by one pawn is one move.

It is a beam search that drops whatever cannot beat a known solution. If it never has to drop anything else,
its result is optimal. It gives a par to a board that is made while a caller waits.
"""

from typing import NamedTuple

from engine.bits import single_bits
from engine.samotnik.bitboard import ROW, BitBoard, outline, to_bits, to_jumps
from engine.samotnik.puzzle import Jump, Puzzle, count_moves
from engine.samotnik.solver.problem import problem_of
from engine.samotnik.solver.prospects import Prospects
from engine.samotnik.solver.symmetry import symmetries

# For each position, the fewest moves that reach it, and its links: the fields where the last of those moves
# can go on. A longer way there never helps, since the most that it can save later is one move.
_Level = dict[int, tuple[int, int]]

# The shapes of Merson's regions, at the top left of the square.
_SINGLE = 0b1
_PAIR_ACROSS = 0b11
_PAIR_DOWN = _SINGLE | (_SINGLE << ROW)
_BLOCK = _PAIR_ACROSS | (_PAIR_ACROSS << ROW)
REGION_SHAPES = (_SINGLE, _PAIR_ACROSS, _PAIR_DOWN, _BLOCK)

_QUICK_WIDTH = 40
_QUICK_MOVE_WEIGHT = 6


class Par(NamedTuple):
    jumps: tuple[Jump, ...]
    optimal: bool


class Regions:
    """Merson's bound on the moves still needed.

    No pawn can jump into a full corner, edge pair or 2x2 block, or over one from outside, so each that has
    to be opened costs a move of its own. A region is known by its anchor, the field at its top left.
    """

    def __init__(self, board: BitBoard, target: int) -> None:
        self._anchors = dict.fromkeys(REGION_SHAPES, 0)
        unclaimed = board.fields
        for shape in self._anchors:
            for anchor in single_bits(region_anchors(board, shape)):
                region = shape * anchor
                fits = region & unclaimed == region
                must_be_opened = region & target != region
                if fits and must_be_opened:
                    self._anchors[shape] |= anchor
                    unclaimed ^= region

    def full(self, pawns: int) -> int:
        """The anchors of the regions that are full."""
        singles, pairs_across, pairs_down, blocks = self._anchors.values()
        two_across = pawns & (pawns >> 1)
        two_down = pawns & (pawns >> ROW)
        four = two_across & (two_across >> ROW)
        return (pawns & singles) | (two_across & pairs_across) | (two_down & pairs_down) | (four & blocks)


class ParSearch:
    """Keeps up to `width` positions after each jump. What it learns about the puzzle serves every pass.

    Forwards, Merson's bound is sharp and makes for proofs. Backwards, the long chains that end a short
    solution come first, where a beam can see them.
    """

    def __init__(self, puzzle: Puzzle, width: int, backwards: bool) -> None:
        problem = problem_of(puzzle)
        if backwards:
            problem = problem.backwards()
        self._problem = problem
        self._board = problem.board
        self._width = width
        self._backwards = backwards
        self._start = to_bits(puzzle.start)
        self._target = to_bits(puzzle.target)
        self._regions = Regions(self._board, self._target)
        self._symmetries = symmetries(self._board.fields, self._start, self._target)
        self._prospects = Prospects(problem, width)

    def improve(self, known: tuple[Jump, ...], move_weight: int) -> Par:
        """Optimal if no level was too wide. Where one is, a move counts as `move_weight` of outline."""
        to_beat = count_moves(known)
        levels: list[_Level] = [dict.fromkeys(self._problem.starts, (0, 0))]
        optimal = True
        for jumps_left in reversed(range(self._problem.jumps_needed)):
            level = self._advance(levels[-1])
            ranks = {}
            for position in self._prospects.not_lost(level, jumps_left):
                moves, links = level[position]
                at_least = moves + self._moves_to_come(position, links)
                if at_least < to_beat:
                    ranks[position] = at_least * move_weight + self._outline(position)
            kept = self._first_distinct(sorted(ranks, key=ranks.__getitem__), level)
            if len(kept) == self._width:
                optimal = False
            levels.append(kept)
        if not levels[-1]:
            return Par(known, optimal)
        last_to_first = self._trace(levels)
        if self._backwards:
            return Par(to_jumps(self._problem.swapped(last_to_first)), optimal)
        return Par(to_jumps(last_to_first[::-1]), optimal)

    def _moves_to_come(self, position: int, links: int) -> int:
        """A lower bound."""
        full = self._regions.full
        if self._backwards:
            opened = full(self._start) & ~full(self._board.swapped(position))
            return max(0, opened.bit_count() - 1)  # the move under way may be the one that opened a region
        # The pawn that moved last may go on, and so open its region for nothing.
        return min(full(position ^ link).bit_count() for link in single_bits(links))

    def _outline(self, position: int) -> int:
        if self._backwards:
            return outline(position ^ self._problem.goals[0])
        return outline(position | self._target)

    def _first_distinct(self, ranked: list[int], level: _Level) -> _Level:
        """The best of a level, leaving out mirror images."""
        kept: _Level = {}
        images: set[tuple[int, int, int]] = set()
        for position in ranked:
            moves, links = level[position]
            if (position, moves, links) in images:
                continue
            kept[position] = (moves, links)
            if len(kept) == self._width:
                break
            images.update((mirror(position), moves, mirror(links)) for mirror in self._symmetries)
        return kept

    def _ends(self, before: int, after: int) -> tuple[int, int]:
        """The jump's joint, where it chains to the one searched before, and its link for the next."""
        landing = after & ~before
        lifted = before & ~after
        source = lifted & -lifted  # the first of the two in reading order
        if landing < source:  # it went up or to the left
            source = lifted ^ source
        if self._backwards:
            return landing, source
        return source, landing

    def _advance(self, level: _Level) -> _Level:
        following: _Level = {}
        for position, (moves, links) in level.items():
            for later in self._board.after((position,)):
                joint, link = self._ends(position, later)
                cost = moves if joint & links else moves + 1
                if later not in following:
                    following[later] = (cost, link)
                    continue
                known_cost, known_links = following[later]
                if cost < known_cost:
                    following[later] = (cost, link)
                elif cost == known_cost:
                    following[later] = (cost, link | known_links)
        return following

    def _trace(self, levels: list[_Level]) -> list[int]:
        """The cheapest path, from the last level to the first."""
        last = levels[-1]
        end = min(last, key=last.__getitem__)
        path = [end]
        moves, links = last[end]
        for level in reversed(levels[:-1]):
            for position in sorted(level.keys() & self._board.before(path[-1])):
                joint, link = self._ends(position, path[-1])
                earlier_moves, earlier_links = level[position]
                cost = earlier_moves + 1
                if joint & earlier_links:
                    cost = earlier_moves
                    earlier_links = joint  # the chain holds only if the jump before this one ends there
                if cost == moves and link & links:
                    path.append(position)
                    moves, links = earlier_moves, earlier_links
                    break
        return path


def quick_par(puzzle: Puzzle, known: tuple[Jump, ...]) -> Par:
    """The best that a fraction of a second finds, given one solution."""
    par = ParSearch(puzzle, _QUICK_WIDTH, backwards=True).improve(known, _QUICK_MOVE_WEIGHT)
    if par.optimal:
        return par
    return ParSearch(puzzle, _QUICK_WIDTH, backwards=False).improve(par.jumps, _QUICK_MOVE_WEIGHT)


def region_anchors(board: BitBoard, shape: int) -> int:
    """Wherever this shape makes one of Merson's regions. They may overlap."""
    anchors = 0
    for anchor in single_bits(board.fields):
        region = shape * anchor  # the shape, shifted there
        if region & board.fields == region and not _can_be_jumped_from_outside(board, region):
            anchors |= anchor
    return anchors


def _can_be_jumped_from_outside(board: BitBoard, region: int) -> bool:
    return any(jump.over & region and not (jump.source | jump.landing) & region for jump in board.jumps)
