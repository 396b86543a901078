"""The rules of pouring for many games at once, on square boards with borders and orthogonal floods.

Arrays are indexed by row, column and game. A board is always seen by the seat to move, which is seat 0.
"""

from typing import NamedTuple

import numpy as np

from engine.flut.opponent.patterns import EMPTY, OWN_TWO
from engine.flut.rules import FULL


class Boards(NamedTuple):
    thirds: np.ndarray
    owner: np.ndarray  # means something only in a part-filled bucket
    seats: int

    @classmethod
    def empty(cls, size, seats, games):
        nothing = np.zeros((size, size, games), np.uint8)
        return cls(nothing, nothing.copy(), seats)

    def pick(self, games):
        return Boards(self.thirds.take(games, axis=2), self.owner.take(games, axis=2), self.seats)

    def states(self):
        """Each bucket's state, as `patterns` numbers them."""
        thirds = self.thirds
        part_filled = (thirds == 1) | (thirds == 2)
        of_a_rival = part_filled & (self.owner != 0)
        return (thirds + 1 + np.uint8(2) * of_a_rival) * (thirds < FULL)

    def poured(self, buckets):
        """Pours once in each game, at a bucket counted row by row. Also returns how many buckets filled."""
        size, _, games = self.thirds.shape
        numbers = np.arange(size * size, dtype=np.uint8).reshape(size, size, 1)
        hit = numbers == buckets.astype(np.uint8)
        thirds = self.thirds + hit
        filled = np.zeros(games, np.int16)

        full = (thirds == FULL) & hit
        flooding = np.flatnonzero(full.any(axis=(0, 1)))
        flooded, filled[flooding] = _flood(thirds.take(flooding, axis=2), full.take(flooding, axis=2))
        sources = np.arange(games)  # gathering is several times as quick as scattering
        sources[flooding] = games + np.arange(len(flooding))
        thirds = np.concatenate([thirds, flooded], axis=2).take(sources, axis=2)
        untouched = thirds == self.thirds
        return Boards(thirds, self.owner * untouched, self.seats), filled

    def passed_on(self):
        """As the next seat sees them."""
        owner = self.owner + np.uint8(self.seats) * (self.owner == 0) - 1
        return Boards(self.thirds, owner, self.seats)


def _flood(thirds, wave):
    """The thirds afterwards, and how many buckets filled."""
    filled = wave
    while wave.any():
        was_open = thirds < FULL
        west, east, north, south = neighbours(wave.view(np.uint8))
        thirds = thirds + west + east + north + south
        wave = was_open & (thirds >= FULL)
        filled = filled | wave
    return np.minimum(thirds, FULL), count(filled)


def framed(cells):
    rows, columns, games = cells.shape
    larger = np.zeros((rows + 2, columns + 2, games), cells.dtype)
    larger[1:-1, 1:-1] = cells
    return larger


def neighbours(cells):
    """What lies to the west, east, north and south of each bucket."""
    larger = framed(cells)
    return larger[1:-1, :-2], larger[1:-1, 2:], larger[:-2, 1:-1], larger[2:, 1:-1]


def count(marked):
    return marked.sum(axis=(0, 1), dtype=np.int16)


def open_buckets(states):
    return (states >= EMPTY) & (states <= OWN_TWO)
