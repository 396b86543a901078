"""Lessons for three or more seats, from games that a model plays, by temporal differences: TD(lambda)."""

import numpy as np

from engine.flut.opponent.patterns import OWN_TWO
from tests.benchmarks.fitting.boards import Boards, count, neighbours, open_buckets
from tests.benchmarks.fitting.lessons import Lessons, joined

_CANDIDATES = 14  # pours that get a first look, picked by their appeal and by luck
_NOISE = 0.5  # buckets, for variety
_SLIPS = 0.05  # the share of pours made at random, so that the model also meets what a search will try
_LAMBDA = 0.7  # how much of a lesson comes from later in the game, and not from the first look


def play_melees(model, size, seats, games, rng):
    """Each seat makes the pour after which the model expects it to fill the most."""
    boards = Boards.empty(size, seats, games)
    plies = []
    while boards.states().any():
        playing = np.flatnonzero(open_buckets(boards.states()).any(axis=(0, 1)))
        seat = len(plies) % seats
        plies.append((seat, playing, *_melee_ply(model, boards, playing, rng)))
        boards = boards.passed_on()

    to_come = np.zeros((seats, games))
    lessons = []
    for seat, playing, before, after, best, searched, filled, slipped in reversed(plies):
        later = to_come[seat, playing]
        lessons.append(Lessons(after, later - count(after != 0) / seats, before, best))
        trust = _LAMBDA * ~slipped
        to_come[seat, playing] = trust * (filled + later) + (1 - trust) * searched
    return joined(lessons)


def _melee_ply(model, all_boards, playing, rng):
    """Pours in the games that are `playing`, in place."""
    boards = all_boards.pick(playing)
    before = boards.states()
    buckets, legal = _most_appealing(model, before, _CANDIDATES, rng)
    tried, filled = _pour_each(boards, buckets, legal)
    states = tried.states()
    expected = model.values(states) + count(states != 0) / boards.seats
    values = np.full(buckets.shape, -np.inf)
    values[legal] = filled + expected * open_buckets(states).any(axis=(0, 1))

    best, played, slipped = _choose(before, buckets, values, rng)
    boards, filled = boards.poured(played)
    all_boards.thirds[..., playing] = boards.thirds
    all_boards.owner[..., playing] = boards.owner
    return before, boards.states(), best, values.max(axis=0), filled, slipped


def _choose(states, buckets, values, rng):
    """The best bucket, the one to pour, and whether that is a slip."""
    games = values.shape[1]
    noisy = values + _NOISE * rng.random(values.shape)
    best = buckets[values.argmax(axis=0), np.arange(games)]
    chosen = buckets[noisy.argmax(axis=0), np.arange(games)]
    at_random = _by_bucket(open_buckets(states) * rng.random(states.shape)).argmax(axis=0)
    slipped = rng.random(games) < _SLIPS
    return best, np.where(slipped, at_random, chosen), slipped


def _most_appealing(model, states, width, rng):
    """`width` buckets for each game, and which of them are legal pours."""
    size = len(states)
    no_ties = np.arange(size * size, dtype=np.float32).reshape(size, size, 1) / 10_000
    appeals = model.appeals(states) + no_ties
    appeals += rng.gumbel(size=appeals.shape)
    # Twos that touch set off the same flood, so one gives way to a neighbour with more appeal.
    twos = states == OWN_TWO
    lifted = np.where(twos, appeals + 100, 0)
    outdone = twos & (lifted < np.maximum.reduce(neighbours(lifted)))
    appeals = _by_bucket(np.where(outdone, -np.inf, appeals)).T.copy()

    games = np.arange(len(appeals))
    buckets, legal = [], []
    for _ in range(width):
        best = appeals.argmax(axis=1)
        buckets.append(best)
        legal.append(appeals[games, best] > -np.inf)
        appeals[games, best] = -np.inf
    return np.array(buckets), np.array(legal)


def _pour_each(boards, buckets, legal):
    _, games = np.nonzero(legal)
    return boards.pick(games).poured(buckets[legal])


def _by_bucket(cells):
    rows, columns, games = cells.shape
    return cells.reshape(rows * columns, games)
