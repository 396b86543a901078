"""The board of a game with three or more seats, and how each seat stands on it. Looks no move ahead.

A seat's standing is the score it can expect, less that of its rivals, of whom the leaders count most.
"""

from collections.abc import Iterable
from functools import cache, partial
from math import exp, log
from typing import NamedTuple

from engine.flut.opponent.bitboard import Grid, Water
from engine.flut.opponent.evaluation import BUCKETS_PER_NODE, TEMPO, TO_MOVE, WAITING, influence, worth
from engine.flut.rules import Position

_RIVALRY = 6  # a rival this many buckets further ahead counts e times as much


class Board(NamedTuple):
    """The lists have an entry for each seat that has not left, and `turn` is an index into them."""

    water: Water
    owned: list[int]
    scores: list[int]
    turn: int

    @classmethod
    def of(cls, position: Position, seat: int, grid: Grid) -> "Board":
        """With `seat` to move."""
        seats = position.present_seats()
        return cls(
            water=grid.water(position),
            owned=[grid.owned(position, present) for present in seats],
            scores=[position.score(present) for present in seats],
            turn=seats.index(seat),
        )


class Umpire:
    """Pours and judges for one search, and counts the nodes that this takes."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.nodes_used = 0
        self._influence = cache(partial(influence, grid))  # most pours leave the other seats as they were

    def pour(self, board: Board, pourer: int, bucket: int, next_turn: int) -> Board:
        """The move passes to `next_turn`, or to the first after it that can pour."""
        water, taken, filled = self.grid.pour(board.water, bucket)
        gain = filled.bit_count()
        if gain:
            self.nodes_used += 1 + gain // BUCKETS_PER_NODE
        untouched = ~(taken | filled)
        owned = [own & untouched for own in board.owned]
        owned[pourer] |= taken
        scores = board.scores.copy()
        scores[pourer] += gain

        next_turn %= len(owned)
        empty, _, _ = water
        if not empty and any(owned):
            while not owned[next_turn]:
                next_turn = (next_turn + 1) % len(owned)
        return Board(water, owned, scores, next_turn)

    def after_floods(self, board: Board, pourers: Iterable[int]) -> Board:
        """Each of these seats in turn floods a two that touches a rival's, if it has one."""
        for pourer in pourers:
            _, _, twos = board.water
            own_twos = board.owned[pourer] & twos
            if not own_twos:
                continue
            by_rival_two, _ = self.grid.beside(twos ^ own_twos)
            contested = own_twos & by_rival_two
            if contested:
                next_turn = board.turn
                if pourer == board.turn:  # the flood used up its move
                    next_turn += 1
                board = self.pour(board, pourer, contested & -contested, next_turn)
        return board

    def standings(self, board: Board) -> list[float]:
        """Each seat's standing, without a search."""
        seats = len(board.owned)
        self.nodes_used += seats
        one_round = [*range(board.turn, seats), *range(board.turn)]
        board = self.after_floods(board, one_round)
        gains = self._expected_gains(board)
        return _standings([score + gain for score, gain in zip(board.scores, gains, strict=True)])

    def _expected_gains(self, board: Board) -> list[float]:
        """How many more buckets each seat can expect to fill."""
        water, owned, _, turn = board
        empty, ones, twos = water
        all_owned = sum(owned)
        gains = []
        for index, own in enumerate(owned):
            rivals = all_owned ^ own
            ours = self._influence(own, own & twos)
            theirs = self._influence(rivals, rivals & twos)
            weights = TO_MOVE if index == turn else WAITING
            gains.append(worth(weights, water, own, ours, theirs))
        if empty or all_owned & ones:
            gains[turn] += 2 * TEMPO
        if empty or not all_owned:
            return gains
        # Now a seat can be out of moves. The others' gains must add up to what is left, or they cannot be
        # compared with its score, which stands.
        able_seats = len(owned) - owned.count(0)
        excess = (sum(gains) - all_owned.bit_count()) / able_seats
        return [gain - excess if own else 0 for gain, own in zip(gains, owned, strict=True)]


def _standings(expected_scores: list[float]) -> list[float]:
    """Each score less a mean of the rivals' scores, which leans towards the highest of them."""
    threats = [exp(score / _RIVALRY) for score in expected_scores]
    rivals = len(expected_scores) - 1
    standings = []
    for index, score in enumerate(expected_scores):
        rivals_threat = sum(threats[:index]) + sum(threats[index + 1 :])
        standings.append(score - _RIVALRY * log(rivals_threat / rivals))
    return standings
