"""What a model learns from: positions, what each turned out to be worth, and the best pour in it."""

from typing import NamedTuple

import numpy as np


class Lessons(NamedTuple):
    """The last index of each array counts the positions."""

    judged: np.ndarray  # states
    values: np.ndarray  # what those were worth
    faced: np.ndarray  # states
    best: np.ndarray  # the bucket that was best in those

    def sample(self, count, rng):
        picked = rng.integers(len(self.values), size=count)
        return Lessons(*(array.take(picked, axis=-1) for array in self))


def joined(lessons):
    return Lessons(*(np.concatenate(arrays, axis=-1) for arrays in zip(*lessons, strict=True)))
