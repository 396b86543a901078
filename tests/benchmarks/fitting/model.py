"""The tables of `engine.flut.opponent.patterns` as arrays of floats, and how an example corrects them."""

import numpy as np

from engine.flut.opponent.patterns import (
    APPEAL_STEP,
    BUCKET,
    CROSSES,
    EMPTY,
    PHASES,
    STATES,
    WINDOWS,
    ZERO,
)
from tests.benchmarks.fitting.boards import count, framed, neighbours, open_buckets

# The orders in which a pattern's buckets can be read, when it is turned or mirrored.
_WINDOW_TURNS = [(0, 1, 2, 3, 4, 5), (2, 1, 0, 5, 4, 3), (3, 4, 5, 0, 1, 2), (5, 4, 3, 2, 1, 0)]
_CROSS_TURNS = [
    (0, *first, *second)
    for across in [(1, 2), (2, 1)]
    for down in [(3, 4), (4, 3)]
    for first, second in [(across, down), (down, across)]
]
_LARGEST_ERROR = 8  # buckets; one freak flood must not undo a thousand lessons
_TEMPO_STIFFNESS = 5
_APPEAL_RATE = 0.05


class Model:
    def __init__(self):
        self._windows = _SharedWeights(_WINDOW_TURNS)
        self._crosses = _SharedWeights(_CROSS_TURNS)
        self._tempo = _SharedWeights([()])  # a pattern of no buckets, which every position has

    def values(self, states):
        phases = _phases(states)
        starts = phases * WINDOWS
        values = self._tempo.weights[phases]
        for codes in _window_codes(states):  # one window at a time stays in the processor's cache
            values += self._windows.weights.take(codes + starts)
        return values

    def appeals(self, states):
        """By row, column and game. A bucket that is not open has minus infinity."""
        appeals = self._crosses.weights.take(_cross_codes(states))
        return np.where(open_buckets(states), appeals, -np.inf)

    def learn_values(self, batches, rate):
        """One step for all `batches` of states and targets. A step for each size by turns would diverge."""
        for states, targets in batches:
            phases = _phases(states)
            codes = _window_codes(states) + phases * WINDOWS
            errors = np.clip(targets - self.values(states), -_LARGEST_ERROR, _LARGEST_ERROR)
            self._windows.note(codes, errors, stiffness=len(codes))
            self._tempo.note(phases, errors, stiffness=_TEMPO_STIFFNESS)
        self._windows.correct(rate)
        self._tempo.correct(rate)
        self._windows.weights[::WINDOWS] = 0  # a window that is all full has nothing more to give

    def learn_appeals(self, batches):
        """A step of softmax regression, for batches of states and the best bucket in each."""
        for states, best in batches:
            games = len(best)
            odds = np.exp(self.appeals(states)).reshape(-1, games)
            shares = odds / odds.sum(axis=0)
            was_best = np.zeros_like(shares)
            was_best[best, np.arange(games)] = 1
            codes = _cross_codes(states).reshape(-1, games)
            self._crosses.note(codes, was_best - shares, stiffness=was_best + shares)
        self._crosses.correct(_APPEAL_RATE)

    def as_bytes(self):
        """As `Patterns` takes them."""
        windows = _as_bytes(self._windows.weights * BUCKET).reshape(PHASES, WINDOWS)
        tempo = _as_bytes(self._tempo.weights * BUCKET).reshape(PHASES, 1)
        crosses = _as_bytes(self._crosses.weights * APPEAL_STEP).reshape(PHASES, CROSSES)
        crosses *= open_buckets(np.arange(CROSSES) % STATES)
        return np.hstack([windows, tempo, crosses]).tobytes()


class _SharedWeights:
    """A weight for each pattern in each phase. Patterns that are turns of each other share their lessons."""

    def __init__(self, turns):
        buckets = len(turns[0])
        places = STATES ** np.arange(buckets)
        patterns = STATES**buckets
        digits = np.arange(patterns)[:, None] // places % STATES
        lowest_turn = np.min([digits[:, turn] @ places for turn in turns], axis=0)
        self._family = np.concatenate([lowest_turn + phase * patterns for phase in range(PHASES)])
        self.weights = np.zeros(PHASES * patterns, np.float32)
        self._pull = np.zeros(len(self.weights))
        self._stiffness = np.zeros(len(self.weights))

    def note(self, codes, errors, stiffness):
        families = self._family.take(codes.ravel())
        for sums, terms in [(self._pull, errors), (self._stiffness, stiffness)]:
            sums += np.bincount(families, np.broadcast_to(terms, codes.shape).ravel(), len(sums))

    def correct(self, rate):
        """A gradient step on what was noted. It is damped for common patterns, which would overshoot."""
        steps = rate * self._pull / (1 + rate * self._stiffness)
        self.weights += steps.astype(np.float32).take(self._family)
        self._pull[:] = 0
        self._stiffness[:] = 0


def _phases(states):
    return PHASES * count(states == EMPTY).astype(np.intp) // (count(states != 0) + 1)


def _window_codes(states):
    """By window and game."""
    larger = framed(states)
    rows = larger[1:-1, :-2] + 6 * states + 36 * larger[1:-1, 2:]
    columns = larger[:-2, 1:-1] + 6 * states + 36 * larger[2:, 1:-1]
    lying = rows[:-1] + np.uint16(216) * rows[1:]
    upright = columns[:, :-1] + np.uint16(216) * columns[:, 1:]
    size, _, games = states.shape
    shape = (size * (size - 1), games)
    return np.concatenate([lying.reshape(shape), upright.reshape(shape)])


def _cross_codes(states):
    west, east, north, south = neighbours(states)
    codes = states + 6 * west + 36 * east + np.uint16(216) * (north + 6 * south)
    return codes + _phases(states) * CROSSES


def _as_bytes(weights):
    return np.clip(np.rint(weights) + ZERO, 1, 255).astype(np.uint8)
