"""Lessons for two seats, from games that the ladder's own search plays against itself.

A real search is slow, but it teaches far better than a shallow one run for many games at once.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine.flut.opponent.pattern_duel import PatternDuel
from engine.flut.opponent.patterns import Patterns
from engine.flut.rules import FULL, Position, Settings
from tests.benchmarks.fitting.boards import Boards
from tests.benchmarks.fitting.lessons import Lessons

_NOISE = 0.5  # buckets, for variety
_SLIPS = 0.05  # the share of pours made at random, so that the model also meets what a search will try
_OPENING = 2  # pours, which are always made at random
_LAMBDA = 0.45  # how much of a lesson comes from later in the game, and not from the search


class Turn(NamedTuple):
    cells: bytes
    seat: int
    best: int  # the bucket that the search chose, counted row by row
    margin: float  # what the search expected the seat to gain on its rival
    filled: int
    slipped: bool


def play_duels(weights, size, games, nodes, rng, map_games):
    """`map_games` is `map`, or the same on several processors."""
    seeds = rng.integers(2**32, size=games).tolist()
    played = list(map_games(partial(play_duel, weights, size, nodes), seeds))
    turns = [turn for game in played for turn in game]
    states = _states(turns, size)
    values = np.array([value for game in played for value in _values(game)], np.float32)
    return Lessons(states, values, states, np.array([turn.best for turn in turns]))


def play_duel(weights, size, nodes, seed):
    rng = np.random.default_rng(seed)
    settings = Settings(size, size, "n", borders=True, players=2)
    patterns = Patterns(settings, weights)
    fields = list(patterns.grid.fields.values())
    position = Position.empty(settings)
    seat = 1
    turns = []
    while not position.winners() and len(position.able_seats()) == 2:
        *noise, slip, choice = rng.random(len(fields) + 2).tolist()
        bonus = {field: _NOISE * luck for field, luck in zip(fields, noise, strict=True)}
        duel = PatternDuel(position, seat, 1, bonus, patterns)
        duel.search(nodes)
        best = played = duel.ranking()[0]
        slipped = slip < _SLIPS or len(turns) < _OPENING
        if slipped:
            legal = position.legal_pours(seat)
            played = legal[int(choice * len(legal))]
        after = position.pour(seat, played)
        filled = after.score(seat) - position.score(seat)
        turns.append(Turn(position.cells, seat, fields.index(best), duel.margin(), filled, slipped))
        position = after
        seat = 3 - seat
    return turns


def _values(turns):
    """Temporal differences, TD(lambda). A game ends once it is decided, so its last search is believed."""
    values = [turns[-1].margin]
    for turn in reversed(turns[:-1]):
        trust = 0 if turn.slipped else _LAMBDA
        as_played = turn.filled - values[-1]
        values.append(trust * as_played + (1 - trust) * turn.margin)
    return values[::-1]


def _states(turns, size):
    cells = np.frombuffer(b"".join(turn.cells for turn in turns), np.uint8)
    owners, thirds = np.divmod(cells.reshape(-1, size, size).transpose(1, 2, 0), FULL + 1)
    is_rivals = owners != np.array([turn.seat for turn in turns])
    return np.ascontiguousarray(Boards(thirds, is_rivals, seats=2).states())
