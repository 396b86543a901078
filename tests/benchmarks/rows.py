"""What a part of the benchmark yields: a figure with its goal."""

from statistics import quantiles
from typing import NamedTuple

MS = 1000
KB = 1024


class Ratio(NamedTuple):
    """A figure that may be at most `goal` times its baseline."""

    work: str
    ours: float
    baseline: float
    unit: str
    goal: float

    def is_met(self):
        return self.ours <= self.goal * self.baseline

    def __str__(self):
        figures = f"{self.ours:>10.3f}{self.baseline:>10.3f} {self.unit:<6}{self.ours / self.baseline:>6.2f}x"
        return f"{self.work:<52}{figures}  goal {self.goal}x"


class Bound(NamedTuple):
    """A figure that may be at most `goal`. Its baseline, if it has one, is the same work undisturbed."""

    work: str
    ours: float
    unit: str
    goal: float
    baseline: float | None = None

    def is_met(self):
        return self.ours <= self.goal

    def __str__(self):
        baseline = "" if self.baseline is None else f"{self.baseline:.3f}"
        return f"{self.work:<52}{self.ours:>10.3f}{baseline:>10} {self.unit:<15}goal {self.goal}"


def p99(times):
    return quantiles(times, n=100)[-1]
