"""Tree search with averaged values, for when three or more seats can pour and each plays for itself.

Each visit walks down the tree, where every seat picks a pour that looks good for it or has been tried little.
It adds the pours of the position that it ends in, and averages the best one's standings into the way back.
"""

import random
from math import log, sqrt

from engine.fields import Field
from engine.flut.opponent.bitboard import grid_for
from engine.flut.opponent.melee_board import Board, Umpire
from engine.flut.rules import Position

_EXPLORATION = 6  # buckets; high, because a search that trusts its guess of the rivals' pours plays worse
_POURS_KEPT = 24  # the best of each position


class _Node:
    __slots__ = ("board", "bucket", "children", "standings", "visits")

    def __init__(self, board: Board, bucket: int, standings: list[float]) -> None:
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
        self._nodes = nodes
        self._umpire = Umpire(grid)
        self._pours_again = pours > 1
        board = Board.of(position, seat, grid)
        self._root = _Node(board, bucket=0, standings=self._umpire.standings(board))

    def search(self, rng: random.Random, noise: float) -> Field:
        """The most visited pour. Each pour's first estimate gets a bonus of up to `noise`."""
        root = self._root
        self._visit(root, rng, noise)
        while self._umpire.nodes_used < self._nodes and len(root.children) > 1:
            self._visit(root, rng, noise)
        best = max(root.children, key=lambda child: (child.visits, child.standings[root.board.turn]))
        return self._grid.fields[best.bucket]

    def standings(self) -> dict[int, float]:
        """By seat."""
        return dict(zip(self._seats, self._root.standings, strict=True))

    def _visit(self, node: _Node, rng: random.Random, noise: float) -> list[float]:
        """Returns the standings that it found at the end of its walk."""
        self._umpire.nodes_used += 1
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
            after = self._umpire.pour(board, turn, bucket, next_turn)
            standings = self._umpire.standings(after)
            standings[turn] += noise * rng.random()
            node.children.append(_Node(after, bucket, standings))
        node.children.sort(key=lambda child: child.standings[turn], reverse=True)
        del node.children[_POURS_KEPT:]


def _most_promising_child(node: _Node) -> _Node:
    """The best for the seat to move, with a bonus that shrinks as a child is visited."""
    turn = node.board.turn
    bonus = _EXPLORATION * sqrt(log(node.visits + 1))
    return max(node.children, key=lambda child: child.standings[turn] + bonus / sqrt(child.visits + 1))
