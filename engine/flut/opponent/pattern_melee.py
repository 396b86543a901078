"""The ladder's search for three or more seats, guided and judged by `patterns`.

Nobody can say what five rivals will do, so it samples. After each of its best-looking pours, every seat
makes an appealing pour, picked with some luck, until the turn comes back. The better half of the pours goes
on to more samples, until one is left.

A value is the buckets that the seat can expect to fill from here on. That ignores which rival gets the rest,
so a pour's standing at `melee`'s first look is added. Together they play better than either alone.
"""

import random
from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate
from math import ceil, exp, log2
from statistics import fmean
from typing import NamedTuple

from engine.fields import Field
from engine.flut.opponent.bitboard import Water
from engine.flut.opponent.melee import Melee
from engine.flut.opponent.patterns import APPEAL_STEP, BUCKET, patterns_for, states_of
from engine.flut.rules import Position

_FINALISTS = 8
_FOLLOW_UPS = 4  # the pours that we try when the turn comes back
_FIRST_LOOK_WEIGHT = 4  # it counts as this many samples
_FLOOD_CHANCE = 0.7
_NODES_TO_POUR = 8
_STANDING_SHARE = 0.7
_BONUS_SHARE = 0.5  # a bonus is meant for a lead over one rival, which swings more than one's own score

# By appeal, how likely a rival is to make a pour. Squared, since rivals choose better than appeal alone does.
_ODDS = [0.0] + [exp(2 * appeal / APPEAL_STEP) for appeal in range(1, 256)]


class _Board(NamedTuple):
    water: Water
    owned: list[int]  # for each seat that can pour, in the order of play, ours first


class PatternMelee:
    """One search for one move. `pours` is 2 if the seat pours again right after it.

    A share of a pour's `bonus`, in buckets, is added to its value.
    """

    def __init__(self, position: Position, seat: int, pours: int, bonus: Mapping[Field, float]) -> None:
        self._patterns = patterns_for(position.settings, "melee")
        grid = self._patterns.grid
        self._grid = grid
        self._buckets = list(grid.fields)
        self._pours_again = pours > 1
        second_opinion = Melee(position, seat, pours, nodes=0)
        second_opinion.search(random.Random(0), noise=0)
        standings = second_opinion.pour_standings()
        self._head_starts = {  # for the pours that are worth a look
            bucket: _STANDING_SHARE * standings[field] + _BONUS_SHARE * bonus[field]
            for bucket, field in grid.fields.items()
            if field in standings
        }
        seats = position.able_seats()
        ours = seats.index(seat)
        owned = [grid.owned(position, able) for able in seats[ours:] + seats[:ours]]
        self._board = _Board(grid.water(position), owned)

    def search(self, nodes: int, rng: random.Random) -> Field:
        """However few the nodes, the best pours each get a first look."""
        board = self._board
        pours = list(self._head_starts)
        samples = {bucket: [self._first_look(bucket)] * _FIRST_LOOK_WEIGHT for bucket in pours}

        def merit(bucket: int) -> float:
            return fmean(samples[bucket]) + self._head_starts[bucket]

        finalists = sorted(pours, key=merit, reverse=True)[:_FINALISTS]
        nodes_a_sample = _NODES_TO_POUR * (len(board.owned) + _FOLLOW_UPS)
        halvings = max(1, ceil(log2(len(finalists))))
        while len(finalists) > 1:
            for _ in range(nodes // (halvings * len(finalists) * nodes_a_sample)):
                luck = [rng.random() for _ in board.owned]  # the same for every finalist, to compare fairly
                for bucket in finalists:
                    samples[bucket].append(self._sample(bucket, luck))
            finalists.sort(key=merit, reverse=True)
            del finalists[ceil(len(finalists) / 2) :]
        return self._grid.fields[finalists[0]]

    def _first_look(self, bucket: int) -> float:
        board, gain = self._pour(self._board, 0, bucket)
        if self._pours_again:
            return gain + self._best_follow_up(board)
        return gain + self._judge(board)

    def _sample(self, bucket: int, luck: list[float]) -> float:
        """What one way for the round to go is worth."""
        board, gain = self._pour(self._board, 0, bucket)
        if self._pours_again:
            board, second_gain = self._likely_pour(board, 0, luck[0])
            gain += second_gain
        for turn in range(1, len(board.owned)):
            board, _ = self._likely_pour(board, turn, luck[turn])
        return gain + self._best_follow_up(board)

    def _likely_pour(self, board: _Board, turn: int, luck: float) -> tuple[_Board, int]:
        """`luck` is from 0 to 1. A seat that cannot pour passes."""
        appeals = self._patterns.appeals(board.water, _states(board, turn))
        if not any(appeals):
            return board, 0
        running_odds = list(accumulate(map(_ODDS.__getitem__, appeals)))
        place = bisect_right(running_odds, luck * running_odds[-1])
        return self._pour(board, turn, self._buckets[place])

    def _best_follow_up(self, board: _Board) -> float:
        pours = self._patterns.pours(board.water, _states(board, 0))
        outcomes = [self._pour(board, 0, bucket) for bucket in pours[:_FOLLOW_UPS]]
        return max((gain + self._judge(after) for after, gain in outcomes), default=0)

    def _pour(self, board: _Board, turn: int, bucket: int) -> tuple[_Board, int]:
        """The new board, and how many buckets filled."""
        water, taken, filled = self._grid.pour(board.water, bucket)
        untouched = ~(taken | filled)
        owned = [own & untouched for own in board.owned]
        owned[turn] |= taken
        return _Board(water, owned), filled.bit_count()

    def _judge(self, board: _Board) -> float:
        """What we can expect to fill, when we have just poured. Rivals may or may not set off floods."""
        settled = self._settle(board)
        if settled is board:
            return self._as_it_stands(board)
        return (1 - _FLOOD_CHANCE) * self._as_it_stands(board) + _FLOOD_CHANCE * self._as_it_stands(settled)

    def _settle(self, board: _Board) -> _Board:
        """Each rival whose two touches another seat's floods it."""
        for turn in range(1, len(board.owned)):
            _, _, twos = board.water
            own_twos = board.owned[turn] & twos
            if own_twos:
                by_other_two, _ = self._grid.beside(twos ^ own_twos)
                contested = own_twos & by_other_two
                if contested:
                    board, _ = self._pour(board, turn, contested & -contested)
        return board

    def _as_it_stands(self, board: _Board) -> float:
        empty, ones, twos = board.water
        if not empty and not board.owned[0]:
            return 0
        even_share = (empty | ones | twos).bit_count() / len(board.owned)
        return even_share + self._patterns.value(board.water, _states(board, 0)) / BUCKET


def _states(board: _Board, turn: int) -> int:
    _, ones, twos = board.water
    own = board.owned[turn]
    return states_of(board.water, own, (ones | twos) ^ own)
