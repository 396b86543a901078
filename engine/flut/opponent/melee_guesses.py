"""Guesses what the seats of a melee will pour next: the pour that looks best to each, give or take a whim.

Judging every pour of every seat would leave time for few guesses. So each seat's empty buckets are judged
once, on the board as it is now. A guess then tries only the best of those, and the seat's own buckets, whose
worth changes most with what the others do.
"""

import random
from functools import cache
from itertools import islice
from typing import NamedTuple

from engine.bits import single_bits
from engine.flut.opponent.melee_board import Board, Umpire

FAVOURITES = 2  # the empty buckets that a guess tries
_WHIM = 1.0  # the buckets that a seat may misjudge a pour by


class Mood(NamedTuple):
    """One way that a seat might see things."""

    whims: dict[int, float]  # by bucket
    favourites: list[int]  # the empty buckets, best first


class Guesses:
    def __init__(self, umpire: Umpire, board: Board) -> None:
        self._umpire = umpire
        self._board = board
        self._fresh_starts = cache(self._judge_fresh_starts)

    def mood(self, turn: int, rng: random.Random) -> Mood:
        whims = {bucket: _WHIM * rng.random() for bucket in self._umpire.grid.fields}
        standings = self._fresh_starts(turn)
        favourites = sorted(standings, key=lambda bucket: standings[bucket] + whims[bucket], reverse=True)
        return Mood(whims, favourites)

    def after_likely_pour(self, board: Board, turn: int, mood: Mood) -> Board:
        """A seat that cannot pour passes."""
        empty, ones, twos = board.water
        still_empty = (bucket for bucket in mood.favourites if bucket & empty)
        pours = self._umpire.grid.pours((0, ones, twos), board.owned[turn])
        pours += islice(still_empty, FAVOURITES)
        if not pours:
            return board

        def merit(bucket: int) -> float:
            return self._standing_after(board, turn, bucket) + mood.whims[bucket]

        return self._umpire.pour(board, turn, max(pours, key=merit), turn + 1)

    def _judge_fresh_starts(self, turn: int) -> dict[int, float]:
        empty, _, _ = self._board.water
        return {bucket: self._standing_after(self._board, turn, bucket) for bucket in single_bits(empty)}

    def _standing_after(self, board: Board, turn: int, bucket: int) -> float:
        after = self._umpire.pour(board, turn, bucket, turn + 1)
        return self._umpire.standings(after)[turn]
