"""The ladder's search for three or more seats, judged by `patterns`.

Nobody can say what five rivals will do, so it samples. After each of its best-looking pours, every seat makes
the pour that `melee_guesses` expects, until the turn comes back. The better half of the pours goes on to more
samples, until one is left.

A value is the score that the seat can expect. That ignores which rival gets the rest, so a share of the
pour's standing is added.
"""

import random
from collections.abc import Mapping
from math import ceil, log2
from statistics import fmean

from engine.fields import Field
from engine.flut.opponent.melee_board import Board, Umpire
from engine.flut.opponent.melee_guesses import FAVOURITES, Guesses, Mood
from engine.flut.opponent.patterns import BUCKET, patterns_for, states_of
from engine.flut.rules import Position

_CANDIDATES = 24  # the pours with the best standing, which get a first look
_FINALISTS = 8
_FOLLOW_UPS = 4  # the pours that we try when the turn comes back
_FIRST_LOOK_WEIGHT = 4  # it counts as this many samples
_FLOOD_CHANCE = 0.7
_NODES_TO_JUDGE_A_SEAT = 4
_STANDING_SHARE = 0.3
_BONUS_SHARE = 0.5  # a bonus is meant for a lead over one rival, which swings more than one's own score


class PatternMelee:
    """One search for one move. `pours` is 2 if the seat pours again right after it.

    A share of a pour's `bonus`, in buckets, is added to its value.
    """

    def __init__(self, position: Position, seat: int, pours: int, bonus: Mapping[Field, float]) -> None:
        self._patterns = patterns_for(position.settings, "melee")
        self._grid = self._patterns.grid
        self._umpire = Umpire(self._grid)
        self._board = Board.of(position, seat, self._grid)
        self._guesses = Guesses(self._umpire, self._board)
        self._bonus = {bucket: bonus[field] for bucket, field in self._grid.fields.items()}
        self._pours_again = pours > 1
        self._us = self._board.turn
        seats = len(self._board.owned)
        self._rivals = [(self._us + later) % seats for later in range(1, seats)]
        self._until_our_turn = [self._us, *self._rivals] if self._pours_again else self._rivals

    def search(self, nodes: int, rng: random.Random) -> Field:
        """However few the nodes, the best pours each get a first look."""
        head_starts = self._head_starts()
        samples = {bucket: [self._first_look(bucket)] * _FIRST_LOOK_WEIGHT for bucket in head_starts}

        def merit(bucket: int) -> float:
            return fmean(samples[bucket]) + head_starts[bucket]

        finalists = sorted(head_starts, key=merit, reverse=True)[:_FINALISTS]
        halvings = max(1, ceil(log2(len(finalists))))
        while len(finalists) > 1:
            for _ in range(nodes // (halvings * len(finalists) * self._nodes_a_sample())):
                # The same for every finalist, to compare them fairly.
                moods = {turn: self._guesses.mood(turn, rng) for turn in self._until_our_turn}
                for bucket in finalists:
                    samples[bucket].append(self._sample(bucket, moods))
            finalists.sort(key=merit, reverse=True)
            del finalists[ceil(len(finalists) / 2) :]
        return self._grid.fields[finalists[0]]

    def _head_starts(self) -> dict[int, float]:
        """For the pours that are worth a look."""
        pours = self._grid.pours(self._board.water, self._board.owned[self._us])
        standings = {bucket: self._umpire.standings(self._after_first(bucket))[self._us] for bucket in pours}
        pours.sort(key=standings.__getitem__, reverse=True)
        return {
            bucket: _STANDING_SHARE * standings[bucket] + _BONUS_SHARE * self._bonus[bucket]
            for bucket in pours[:_CANDIDATES]
        }

    def _nodes_a_sample(self) -> int:
        owned = self._board.owned
        pours_tried = sum(owned[turn].bit_count() + FAVOURITES for turn in self._until_our_turn)
        return _NODES_TO_JUDGE_A_SEAT * len(owned) * (pours_tried + _FOLLOW_UPS)

    def _after_first(self, bucket: int) -> Board:
        return self._umpire.pour(self._board, self._us, bucket, next_turn=self._until_our_turn[0])

    def _first_look(self, bucket: int) -> float:
        board = self._after_first(bucket)
        if self._pours_again:
            return self._best_follow_up(board)
        return self._judge(board)

    def _sample(self, bucket: int, moods: dict[int, Mood]) -> float:
        """What one way for the round to go is worth."""
        board = self._after_first(bucket)
        for turn, mood in moods.items():
            board = self._guesses.after_likely_pour(board, turn, mood)
        return self._best_follow_up(board)

    def _best_follow_up(self, board: Board) -> float:
        us = self._us
        pours = self._patterns.pours(board.water, self._states(board))
        outcomes = [self._umpire.pour(board, us, bucket, us + 1) for bucket in pours[:_FOLLOW_UPS]]
        return max(map(self._judge, outcomes), default=board.scores[us])

    def _judge(self, board: Board) -> float:
        """The score that we can expect, when we have just poured. Rivals may or may not set off floods."""
        flooded = self._umpire.after_floods(board, self._rivals)
        if flooded is board:
            return self._as_it_stands(board)
        return (1 - _FLOOD_CHANCE) * self._as_it_stands(board) + _FLOOD_CHANCE * self._as_it_stands(flooded)

    def _as_it_stands(self, board: Board) -> float:
        empty, ones, twos = board.water
        score = board.scores[self._us]
        if not empty and not board.owned[self._us]:
            return score
        even_share = (empty | ones | twos).bit_count() / len(board.owned)
        return score + even_share + self._patterns.value(board.water, self._states(board)) / BUCKET

    def _states(self, board: Board) -> int:
        _, ones, twos = board.water
        own = board.owned[self._us]
        return states_of(board.water, own, (ones | twos) ^ own)
