"""Plays games with a model, and turns them into lessons by temporal differences, TD(lambda)."""

from typing import NamedTuple

import numpy as np

from engine.flut.opponent.patterns import EMPTY, OWN_TWO, RIVAL_ONE
from tests.benchmarks.fitting.boards import Boards, contested, count, neighbours, open_buckets

_CANDIDATES = 14  # pours that get a first look, picked by their appeal and by luck
_FINALISTS = 4  # of those, the ones that a duel then searches
_MOST_FLOODS = 4  # played out beyond the last ply
_NOISE = 0.5  # buckets, for variety
_SLIPS = 0.05  # the share of pours made at random, so that the model also meets what a search will try
_LAMBDA = 0.7  # how much of a lesson comes from later in the game, and not from the search


class Lessons(NamedTuple):
    """The last index of each array counts the positions."""

    judged: np.ndarray  # states
    values: np.ndarray  # what those were worth
    faced: np.ndarray  # states
    best: np.ndarray  # the bucket that was best in those


def play_duels(model, size, games, widths, rng):
    """`widths` is how many pours the search tries at each ply after the first."""
    boards = Boards.empty(size, 2, games)
    playing = np.arange(games)
    margins = np.zeros(games)
    plies = []
    while len(playing):
        states = boards.states()
        buckets, legal = _most_appealing(model, states, _CANDIDATES, rng)
        values = _try_pours(model, boards, buckets, legal, ())
        if widths:
            finalists = np.argsort(-values, axis=0, kind="stable")[:_FINALISTS]
            buckets = np.take_along_axis(buckets, finalists, axis=0)
            legal = np.take_along_axis(legal, finalists, axis=0)
            values = _try_pours(model, boards, buckets, legal, widths)
        best, played, slipped = _choose(states, buckets, values, rng)
        boards, filled = boards.poured(played)
        boards = boards.passed_on()
        plies.append((playing, states, best, values.max(axis=0), filled, slipped))
        over, margins[playing] = _endings(boards.states())
        boards = boards.pick(np.flatnonzero(~over))
        playing = playing[~over]

    lessons = []
    for playing, states, best, searched, filled, slipped in reversed(plies):
        trust = _LAMBDA * ~slipped
        margins[playing] = trust * (filled - margins[playing]) + (1 - trust) * searched
        lessons.append(Lessons(states, margins[playing], states, best))
    return joined(lessons)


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


def joined(lessons):
    return Lessons(*(np.concatenate(arrays, axis=-1) for arrays in zip(*lessons, strict=True)))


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


def _most_appealing(model, states, width, rng=None):
    """`width` buckets for each game, and which of them are legal pours."""
    size = len(states)
    no_ties = np.arange(size * size, dtype=np.float32).reshape(size, size, 1) / 10_000
    appeals = model.appeals(states) + no_ties
    if rng:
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


def _try_pours(model, boards, buckets, legal, widths):
    after, filled = _pour_each(boards, buckets, legal)
    values = np.full(buckets.shape, -np.inf)
    values[legal] = filled - _search(model, after.passed_on(), widths)
    return values


def _search(model, boards, widths):
    """Minimax over the most appealing pours."""
    if not widths:
        return _settle(model, boards, _MOST_FLOODS)
    states = boards.states()
    buckets, legal = _most_appealing(model, states, widths[0])
    values = _try_pours(model, boards, buckets, legal, widths[1:])
    over, margins = _endings(states)
    return np.where(over, margins, values.max(axis=0))


def _settle(model, boards, floods):
    """Where rival twos touch, the side to move may set off the flood."""
    states = boards.states()
    over, margins = _endings(states)
    values = np.where(over, margins, model.values(states))
    triggers = _by_bucket(contested(states))
    games = np.flatnonzero(triggers.any(axis=0))
    if floods and len(games):
        after, filled = boards.pick(games).poured(triggers[:, games].argmax(axis=0))
        flooding = filled - _settle(model, after.passed_on(), floods - 1)
        values[games] = np.maximum(values[games], flooding)
    return values


def _endings(states):
    """The duels in which a side cannot pour, and the mover's margin in them. The other fills the rest."""
    empty = count(states == EMPTY)
    own = count(open_buckets(states)) - empty
    rival = count(states >= RIVAL_ONE)
    over = (empty == 0) & ((own == 0) | (rival == 0))
    return over, own - rival


def _by_bucket(cells):
    rows, columns, games = cells.shape
    return cells.reshape(rows * columns, games)
