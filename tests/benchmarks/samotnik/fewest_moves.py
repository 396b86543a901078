"""The exact search for the fewest moves, which proves a par optimal. It needs a C compiler, `cc`.

Two breadth-first searches, from the start and from the goals, advance a whole move at a time until they
meet. Mirror images count once. A position is dropped only if a pagoda proves it lost, or if Merson's bound
shows that it needs too many moves. So if the sides do not meet within a number of moves, no solution is that
short. This file steers and finds the pagodas; `fewest_moves.c` makes the moves and keeps the positions.
"""

import ctypes
import subprocess
from ctypes import c_int16, c_int64, c_size_t, c_uint64
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from engine.bits import single_bits
from engine.samotnik.bitboard import to_bits, to_field
from engine.samotnik.puzzle import Jump, Puzzle
from engine.samotnik.solver.par import REGION_SHAPES, region_anchors
from engine.samotnik.solver.problem import problem_of
from engine.samotnik.solver.sieve import Sieve
from engine.samotnik.solver.symmetry import symmetries

FORWARD, BACKWARD = 0, 1
# As in the C file.
PAGODAS = 128
IMAGES = 8
ALL_BITS = [1 << place for place in range(64)]
LARGEST_WORTH = 2**15 - 1

POSITIONS_PER_QUESTION = 3000  # a question to the pagoda finder takes about as long as moving from so many
MOST_QUESTIONS = 400
SAMPLE_SIZE = 4000
SHARE_WORTH_A_PAGODA = 0.003


class TooLarge(Exception):
    """The search would have to keep more positions than it may."""


class Meeting(NamedTuple):
    position: int
    moves_before: int
    moves_after: int


class Task(ctypes.Structure):
    _fields_ = [
        ("fields", c_uint64),
        ("start", c_uint64),
        ("target", c_uint64),
        ("last_movers", c_uint64),
        ("anchors", c_uint64 * len(REGION_SHAPES)),
        ("most_moves", c_int64),
    ]


def shortest_solution(puzzle, most_moves, most_positions=10**8, report=lambda line: None):
    """The jumps of a solution in the fewest moves, or None if all take more than `most_moves`."""
    meeting = Search(puzzle, most_moves).meet(most_positions, report)
    if meeting is None:
        return None
    if meeting.moves_before + meeting.moves_after == 1:
        return one_move(puzzle, puzzle.start, puzzle.start)
    # The search keeps no paths. Each half is a far smaller puzzle, to be solved in the same way.
    middle = frozenset(map(to_field, single_bits(meeting.position)))
    first_half = shortest_solution(Puzzle(puzzle.fields, puzzle.start, middle), meeting.moves_before)
    second_half = shortest_solution(Puzzle(puzzle.fields, middle, puzzle.target), meeting.moves_after)
    return first_half + second_half


def one_move(puzzle, pawns, movers):
    """A chain of jumps by one of the movers that solves the puzzle, or None."""
    if puzzle.is_solved(pawns):
        return ()
    for mover in sorted(movers):
        for landing in puzzle.landings(pawns, mover):
            jump = Jump(mover, landing)
            rest = one_move(puzzle, puzzle.jump(pawns, jump), [landing])
            if rest is not None:
                return (jump, *rest)
    return None


class Search:
    """The C file holds one search at a time."""

    def __init__(self, puzzle, most_moves):
        forward = problem_of(puzzle)
        self.problems = [forward, forward.backwards()]
        self.board = forward.board
        self.most_moves = most_moves
        self.pagodas = [0, 0]  # how many each side has
        self.library = compiled()
        start, target = to_bits(puzzle.start), to_bits(puzzle.target)
        anchors = tuple(region_anchors(self.board, shape) for shape in REGION_SHAPES)
        task = Task(self.board.fields, start, target, last_movers(puzzle, forward.goals), anchors, most_moves)
        images = field_images(self.board.fields, start, target)
        self.library.begin(ctypes.byref(task), as_array(images), as_array(forward.goals), len(forward.goals))

    def meet(self, most_positions, report):
        depths = [0, 0]
        positions = 0
        while sum(depths) < self.most_moves:
            side = self.next_side(depths)
            self.learn_pagodas(side)
            depths[side] += 1
            position = self.library.advance(side)
            if position:
                return Meeting(position, *depths)
            size = self.library.frontier_size(side)
            report(f"{depths[FORWARD]} moves from the start, {depths[BACKWARD]} from the end: {size:,} more")
            if size == 0:
                break
            positions += size
            if positions > most_positions:
                raise TooLarge
        return None

    def next_side(self, depths):
        if 0 in depths:  # both move once, so that they meet between the ends
            return depths.index(0)
        return min((FORWARD, BACKWARD), key=self.library.frontier_size)

    def learn_pagodas(self, side):
        """Seeks them against a sample of the positions that the side is about to reach."""
        size = self.library.frontier_size(side)
        questions = min(size // POSITIONS_PER_QUESTION, MOST_QUESTIONS)
        if not questions:
            return
        problem = self.problems[side]
        indexes = range(0, size, 1 + size // (10 * questions))
        sample = [self.library.frontier_position(side, c_size_t(index)) for index in indexes]
        if side == BACKWARD:
            sample = problem.swapped(sample)
        sample = problem.sieve.passing(list(self.board.after(sample)))[:SAMPLE_SIZE]
        for position in sample[:questions]:
            if self.pagodas[side] == PAGODAS or not problem.sieve.passing([position]):
                continue
            pagoda = problem.finder.refute(position)
            if pagoda and is_worth_keeping(pagoda, sample, self.board):
                self.add_pagoda(side, pagoda)
                sample = problem.sieve.passing(sample)

    def add_pagoda(self, side, pagoda):
        self.problems[side].sieve.add(pagoda)
        weights = [pagoda.weights.get(bit, 0) for bit in ALL_BITS]
        worth_when_empty = -pagoda.needed
        if side == BACKWARD:  # it weighs the holes, and the C file weighs pawns
            worth_when_empty += sum(weights)
            weights = [-weight for weight in weights]
        self.library.set_pagoda(side, self.pagodas[side], as_array(weights, c_int16), worth_when_empty)
        self.pagodas[side] += 1


def is_worth_keeping(pagoda, sample, board):
    if sum(map(abs, pagoda.weights.values())) + abs(pagoda.needed) > LARGEST_WORTH:
        return False
    sieve = Sieve(board)
    sieve.add(pagoda)
    refuted = len(sample) - len(sieve.passing(sample))
    return refuted >= SHARE_WORTH_A_PAGODA * len(sample)


def last_movers(puzzle, goals):
    """A pawn stays on fields whose column and row are as odd or even as those it began on."""
    ends = [to_field(bit) for goal in goals for bit in single_bits(goal)]
    parities = {(x % 2, y % 2) for x, y in ends}
    return to_bits(field for field in puzzle.fields if (field.x % 2, field.y % 2) in parities)


def field_images(fields, start, target):
    """Each bit's image under each symmetry. The one that moves nothing fills the spare places."""
    mirrors = symmetries(fields, start, target)
    images = [mirror(bit & fields) for mirror in mirrors for bit in ALL_BITS]
    return images + ALL_BITS * (IMAGES - len(mirrors))


def as_array(numbers, kind=c_uint64):
    return (kind * len(numbers))(*numbers)


@cache
def compiled():
    source = Path(__file__).with_suffix(".c")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "fewest_moves.so"
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC", "-o", path, source], check=True)
        library = ctypes.CDLL(path)
    library.advance.restype = c_uint64
    library.frontier_position.restype = c_uint64
    library.frontier_size.restype = c_size_t
    return library
