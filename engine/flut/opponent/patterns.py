"""The ladder's judgement: two tables of small patterns, learnt from self-play. Looks no move ahead.

To the side that looks at it, a bucket is in one of six states. A few buckets together make a pattern, whose
code is their states read as a number in base six.

- A position's value is the sum over all its *windows*, which are two rows of three buckets, lying or upright.
- A pour's appeal, which says how soon it is worth trying, goes by the *cross* of a bucket and its neighbours.

Each table comes in four phases, by the share of unfinished buckets that are still empty. The grid here is
wide: each bucket has a lane of 16 bits, so a few shifts and sums work out every code on the board at once.
"""

import zlib
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from struct import Struct
from typing import Literal

from engine.flut.opponent.bitboard import Grid, Water
from engine.flut.rules import Settings

Contest = Literal["duel", "melee"]  # two seats, or more

FULL_OR_WALL, EMPTY, OWN_ONE, OWN_TWO, RIVAL_ONE, RIVAL_TWO = range(6)
STATES = 6
WINDOWS = STATES**6
CROSSES = STATES**5
PHASES = 4

# A file of weights holds, for each phase, a byte for each window, one for the tempo and one for each cross.
ZERO = 128  # the byte that stands for nothing
BUCKET = 50  # values are whole numbers, and this is what one full bucket counts
APPEAL_STEP = 12  # this much more appeal makes a pour e times as likely to be the best

_LANE = 16  # bits
_WORK_BESIDES_BUCKETS = 40  # the part of a node that is the same on any board, counted in buckets


def weights_file(contest: Contest) -> Path:
    return Path(__file__).with_name("weights") / f"{contest}.zlib"


@cache
def _released_weights(contest: Contest) -> bytes:
    return zlib.decompress(weights_file(contest).read_bytes())


@lru_cache(maxsize=2)
def _tables(weights: bytes) -> list[tuple[bytes, int, bytes]]:
    """For each phase: the windows' values, the value of the tempo and the crosses' appeal."""
    size = WINDOWS + 1 + CROSSES
    phases = [weights[phase * size : (phase + 1) * size] for phase in range(PHASES)]
    return [(phase[:WINDOWS], phase[WINDOWS] - ZERO, phase[WINDOWS + 1 :]) for phase in phases]


def states_of(water: Water, own: int, rival: int) -> int:
    """Each bucket's state in its lane. `rival` must hold every part-filled bucket that `own` does not."""
    empty, _, twos = water
    return (empty | twos) + (own << 1) + (rival << 2)


class Patterns:
    def __init__(self, settings: Settings, weights: bytes) -> None:
        grid = Grid(settings, _LANE)
        self.grid = grid
        self._tables = _tables(weights)
        self._buckets = list(grid.fields)
        self._wraps = not settings.borders
        board = sum(self._buckets)
        self._board_lanes = board * (2**_LANE - 1)

        # A window is noted at the middle of its first row. The upright ones go in lanes above the lying ones.
        short, long = grid.shifts
        framed = board
        if self._wraps:
            framed = grid.with_frame(board)
        self._half = framed.bit_length() - 1 + _LANE
        lying = board & (framed >> long)
        upright = board & (framed >> short)
        self._bytes = 2 * self._half // 8
        self._read_windows = _lane_reader(lying | (upright << self._half), self._bytes).unpack
        self._read_crosses = _lane_reader(board, self._bytes).unpack
        self._all_zero = ZERO * (lying.bit_count() + upright.bit_count())

    def value(self, water: Water, states: int) -> int:
        """What is still to come, in fiftieths of a bucket.

        In a duel, it is what the side to move will gain on its rival. In a melee, it is what the seat that
        has just poured will fill beyond an even share.
        """
        short, long = self.grid.shifts
        if self._wraps:
            states = self.grid.with_frame(states)
        middles = 6 * states
        rows = ((states << short) + middles + 36 * (states >> short)) & self._board_lanes
        columns = ((states << long) + middles + 36 * (states >> long)) & self._board_lanes
        if self._wraps:
            rows = self.grid.with_frame(rows)
            columns = self.grid.with_frame(columns)
        lying = rows + 216 * (rows >> long)
        upright = columns + 216 * (columns >> short)
        codes = self._read_windows((lying | (upright << self._half)).to_bytes(self._bytes, "little"))
        windows, tempo, _ = self._tables[_phase(water)]
        total: int = sum(itemgetter(*codes)(windows))
        return total - self._all_zero + tempo

    def pours(self, water: Water, states: int) -> list[int]:
        """The buckets that are open to the side that looks, the most appealing first."""
        appeals = self.appeals(water, states)
        closed = appeals.count(0)
        places = sorted(range(len(appeals)), key=appeals.__getitem__, reverse=True)
        return [self._buckets[place] for place in places[: len(places) - closed]]

    def appeals(self, water: Water, states: int) -> tuple[int, ...]:
        """For each bucket, row by row. It is 0 if the bucket is not open to the side that looks."""
        short, long = self.grid.shifts
        if self._wraps:
            states = self.grid.with_frame(states)
        across = 6 * (states << short) + 36 * (states >> short)
        down = 216 * (states << long) + 1296 * (states >> long)
        codes = self._read_crosses((states + across + down).to_bytes(self._bytes, "little"))
        _, _, crosses = self._tables[_phase(water)]
        appeals: tuple[int, ...] = itemgetter(*codes)(crosses)
        return appeals


@lru_cache(maxsize=32)
def patterns_for(settings: Settings, contest: Contest) -> Patterns:
    return Patterns(settings, _released_weights(contest))


def nodes_for(settings: Settings, nodes: int) -> int:
    """As many as take the time of `nodes` on a 6x6 board. Each costs more on a bigger one."""
    work = _WORK_BESIDES_BUCKETS + settings.width * settings.height
    return nodes * (_WORK_BESIDES_BUCKETS + 36) // work


def _phase(water: Water) -> int:
    empty, ones, twos = water
    return PHASES * empty.bit_count() // ((empty | ones | twos).bit_count() + 1)


def _lane_reader(lanes: int, size: int) -> Struct:
    """Picks these lanes out of `size` bytes, and skips the others."""
    layout = ["H" if (lanes >> bit) & 1 else "2x" for bit in range(0, 8 * size, _LANE)]
    return Struct("<" + "".join(layout))
