"""Tree search with averaged values, for when three or more seats can pour and each plays for itself.

A seat's standing is the score it can expect, less that of its rivals, of whom the leaders count most.
"""

import random
from functools import cache, partial
from math import exp, log, sqrt
from typing import NamedTuple

from engine.fields import Field
from engine.flut.opponent.bitboard import Levels, grid_for
from engine.flut.opponent.evaluation import BUCKETS_PER_NODE, TEMPO, TO_MOVE, WAITING, influence, worth
from engine.flut.rules import Position

_CURIOSITY = 6  # buckets; high, because a search that trusts its guess of the rivals' pours plays worse
_RIVALRY = 6  # a rival this many buckets further ahead counts e times as much
_POURS_KEPT = 24


class _Board(NamedTuple):
    """Seats that have left are omitted; `turn` indexes `owned` and `scores`."""

    levels: Levels
    owned: list[int]
    scores: list[int]
    turn: int


class _Node:
    __slots__ = ("board", "bucket", "children", "standings", "visits")

    def __init__(self, board: _Board, bucket: int, standings: list[float]) -> None:
        self.board = board
        self.bucket = bucket
        self.standings = standings
        self.children: list[_Node] = []
        self.visits = 0


class Melee:
    """One search for one move. However few the nodes, each of the seat's own pours is looked at."""

    def __init__(self, position: Position, seat: int, pours: int, nodes: int) -> None:
        self._grid = grid = grid_for(position.settings)
        self._seats = [present for present in position.settings.seats if present not in position.gone]
        owned = [grid.owned(position, present) for present in self._seats]
        scores = [position.score(present) for present in self._seats]
        board = _Board(grid.levels(position), owned, scores, self._seats.index(seat))
        self._nodes_left = nodes
        self._influence = cache(partial(influence, grid))  # most pours leave the other seats as they were
        self._pours_again = pours > 1
        self._root = _Node(board, 0, self._standings(board))

    def search(self, rng: random.Random, whim: float) -> Field:
        """Each pour's first estimate gets a bonus of up to `whim`."""
        root, turn = self._root, self._root.board.turn
        self._visit(root, rng, whim)
        while self._nodes_left > 0 and len(root.children) > 1:
            self._visit(root, rng, whim)
        best = max(root.children, key=lambda child: (child.visits, child.standings[turn]))
        return self._grid.fields[best.bucket]

    def standings(self) -> dict[int, float]:
        return dict(zip(self._seats, self._root.standings, strict=True))

    def _visit(self, node: _Node, rng: random.Random, whim: float) -> list[float]:
        self._nodes_left -= 1
        turn = node.board.turn
        if node.children:
            urge = _CURIOSITY * sqrt(log(node.visits + 1))
            child = max(node.children, key=lambda it: it.standings[turn] + urge / sqrt(it.visits + 1))
            found = self._visit(child, rng, whim)
        else:
            self._expand(node, rng, whim)
            found = node.children[0].standings if node.children else node.standings
        node.visits += 1
        node.standings = [
            mean + (new - mean) / node.visits for mean, new in zip(node.standings, found, strict=True)
        ]
        return found

    def _expand(self, node: _Node, rng: random.Random, whim: float) -> None:
        board, turn = node.board, node.board.turn
        next_turn = turn if self._pours_again and node is self._root else turn + 1
        for bucket in self._grid.pours(board.levels, board.owned[turn]):
            after = self._pour(board, turn, bucket, next_turn)
            standings = self._standings(after)
            standings[turn] += whim * rng.random()
            node.children.append(_Node(after, bucket, standings))
        node.children.sort(key=lambda child: -child.standings[turn])
        del node.children[_POURS_KEPT:]

    def _pour(self, board: _Board, pourer: int, bucket: int, turn: int) -> _Board:
        """The move passes to `turn`, or to the first after it that can pour."""
        levels, taken, filled = self._grid.pour(board.levels, bucket)
        if filled:
            self._nodes_left -= 1 + filled.bit_count() // BUCKETS_PER_NODE
        untouched = ~(taken | filled)
        owned, scores = [own & untouched for own in board.owned], board.scores.copy()
        owned[pourer] |= taken
        scores[pourer] += filled.bit_count()
        while not (levels[0] or owned[turn % len(owned)]) and any(owned):
            turn += 1
        return _Board(levels, owned, scores, turn % len(owned))

    def _settle(self, board: _Board) -> _Board:
        """One round in which each seat whose two touches a rival's floods it."""
        count, first = len(board.owned), board.turn
        for turn in range(first, first + count):
            pourer, twos = turn % count, board.levels[2]
            loaded = board.owned[pourer] & twos
            if loaded and (contested := loaded & self._grid.beside(twos ^ loaded)[0]):
                next_turn = board.turn + (board.turn == pourer)
                board = self._pour(board, pourer, contested & -contested, next_turn)
        return board

    def _standings(self, board: _Board) -> list[float]:
        self._nodes_left -= len(board.owned)
        levels, owned, scores, turn = self._settle(board)
        (empty, ones, twos), everyone = levels, sum(owned)
        hopes = [
            worth(
                TO_MOVE if index == turn else WAITING,
                levels,
                own,
                self._influence(own, own & twos),
                self._influence(everyone ^ own, (everyone ^ own) & twos),
            )
            for index, own in enumerate(owned)
        ]
        if empty or everyone & ones:
            hopes[turn] += 2 * TEMPO
        if not empty and everyone:
            # Hopes must add up to what is left, or they cannot be compared with a score that stands.
            excess = (sum(hopes) - everyone.bit_count()) / (len(owned) - owned.count(0))
            hopes = [hope - excess if own else 0 for hope, own in zip(hopes, owned, strict=True)]
        expected = [score + hope for score, hope in zip(scores, hopes, strict=True)]
        menaces = [exp(score / _RIVALRY) for score in expected]
        return [
            score - _RIVALRY * log((sum(menaces[:index]) + sum(menaces[index + 1 :])) / (len(owned) - 1))
            for index, score in enumerate(expected)
        ]
