"""Tree search with averaged values, for when three or more seats can pour and each plays for itself.

Each visit walks down the tree, where every seat picks a pour that looks good for it or has been tried little.
It adds the pours of the position that it ends in, and averages the best one's standings into the way back.

A seat's standing is the score it can expect, less that of its rivals, of whom the leaders count most.
"""

import random
from functools import cache, partial
from math import exp, log, sqrt
from typing import NamedTuple

from engine.fields import Field
from engine.flut.opponent.bitboard import Water, grid_for
from engine.flut.opponent.evaluation import BUCKETS_PER_NODE, TEMPO, TO_MOVE, WAITING, influence, worth
from engine.flut.rules import Position

_EXPLORATION = 6  # buckets; high, because a search that trusts its guess of the rivals' pours plays worse
_RIVALRY = 6  # a rival this many buckets further ahead counts e times as much
_POURS_KEPT = 24  # the best of each position


class _Board(NamedTuple):
    """The lists have an entry for each seat that has not left, and `turn` is an index into them."""

    water: Water
    owned: list[int]
    scores: list[int]
    turn: int


class _Node:
    __slots__ = ("board", "bucket", "children", "standings", "visits")

    def __init__(self, board: _Board, bucket: int, standings: list[float]) -> None:
        self.board = board
        self.bucket = bucket  # the pour that led here
        self.standings = standings
        self.children: list[_Node] = []
        self.visits = 0


class Melee:
    """One search for one move. However few the nodes, each of the seat's own pours is looked at."""

    def __init__(self, position: Position, seat: int, pours: int, nodes: int) -> None:
        grid = grid_for(position.settings)
        self._grid = grid
        self._seats = position.present_seats()
        self._nodes_left = nodes
        self._influence = cache(partial(influence, grid))  # most pours leave the other seats as they were
        self._pours_again = pours > 1
        board = _Board(
            water=grid.water(position),
            owned=[grid.owned(position, present) for present in self._seats],
            scores=[position.score(present) for present in self._seats],
            turn=self._seats.index(seat),
        )
        self._root = _Node(board, bucket=0, standings=self._judge(board))

    def search(self, rng: random.Random, noise: float) -> Field:
        """The most visited pour. Each pour's first estimate gets a bonus of up to `noise`."""
        root = self._root
        self._visit(root, rng, noise)
        while self._nodes_left > 0 and len(root.children) > 1:
            self._visit(root, rng, noise)
        best = max(root.children, key=lambda child: (child.visits, child.standings[root.board.turn]))
        return self._grid.fields[best.bucket]

    def standings(self) -> dict[int, float]:
        """By seat."""
        return dict(zip(self._seats, self._root.standings, strict=True))

    def pour_standings(self) -> dict[Field, float]:
        """The seat's own standing after each of its best pours. Known after `search`."""
        turn = self._root.board.turn
        return {self._grid.fields[child.bucket]: child.standings[turn] for child in self._root.children}

    def _visit(self, node: _Node, rng: random.Random, noise: float) -> list[float]:
        """Returns the standings that it found at the end of its walk."""
        self._nodes_left -= 1
        if node.children:
            found = self._visit(_most_promising_child(node), rng, noise)
        else:
            self._add_children(node, rng, noise)
            found = node.children[0].standings if node.children else node.standings
        node.visits += 1
        node.standings = [
            mean + (new - mean) / node.visits for mean, new in zip(node.standings, found, strict=True)
        ]
        return found

    def _add_children(self, node: _Node, rng: random.Random, noise: float) -> None:
        """Best first. A finished game gets none."""
        board = node.board
        turn = board.turn
        next_turn = turn + 1
        if self._pours_again and node is self._root:
            next_turn = turn
        for bucket in self._grid.pours(board.water, board.owned[turn]):
            after = self._pour(board, turn, bucket, next_turn)
            standings = self._judge(after)
            standings[turn] += noise * rng.random()
            node.children.append(_Node(after, bucket, standings))
        node.children.sort(key=lambda child: child.standings[turn], reverse=True)
        del node.children[_POURS_KEPT:]

    def _pour(self, board: _Board, pourer: int, bucket: int, next_turn: int) -> _Board:
        """The move passes to `next_turn`, or to the first after it that can pour."""
        water, taken, filled = self._grid.pour(board.water, bucket)
        gain = filled.bit_count()
        if gain:
            self._nodes_left -= 1 + gain // BUCKETS_PER_NODE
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
        return _Board(water, owned, scores, next_turn)

    def _settle(self, board: _Board) -> _Board:
        """One round in which each seat whose two touches a rival's floods it."""
        seats = len(board.owned)
        for turn in range(board.turn, board.turn + seats):
            pourer = turn % seats
            _, _, twos = board.water
            own_twos = board.owned[pourer] & twos
            if not own_twos:
                continue
            by_rival_two, _ = self._grid.beside(twos ^ own_twos)
            contested = own_twos & by_rival_two
            if contested:
                next_turn = board.turn
                if pourer == board.turn:  # the flood used up its move
                    next_turn += 1
                board = self._pour(board, pourer, contested & -contested, next_turn)
        return board

    def _judge(self, board: _Board) -> list[float]:
        """Each seat's standing, without a search."""
        self._nodes_left -= len(board.owned)
        board = self._settle(board)
        gains = self._expected_gains(board)
        return _standings([score + gain for score, gain in zip(board.scores, gains, strict=True)])

    def _expected_gains(self, board: _Board) -> list[float]:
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


def _most_promising_child(node: _Node) -> _Node:
    """The best for the seat to move, with a bonus that shrinks as a child is visited."""
    turn = node.board.turn
    bonus = _EXPLORATION * sqrt(log(node.visits + 1))
    return max(node.children, key=lambda child: child.standings[turn] + bonus / sqrt(child.visits + 1))


def _standings(expected_scores: list[float]) -> list[float]:
    """Each score less a mean of the rivals' scores, which leans towards the highest of them."""
    threats = [exp(score / _RIVALRY) for score in expected_scores]
    rivals = len(expected_scores) - 1
    standings = []
    for index, score in enumerate(expected_scores):
        rivals_threat = sum(threats[:index]) + sum(threats[index + 1 :])
        standings.append(score - _RIVALRY * log(rivals_threat / rivals))
    return standings
