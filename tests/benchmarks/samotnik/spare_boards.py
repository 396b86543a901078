"""Finds the spare boards of `random_boards.py`: `python -m tests.benchmarks.samotnik.spare_boards`."""

from itertools import count, islice

from engine.samotnik.random_boards import HARDEST, measured_grade

SPARES = 24
QUICK_SAMPLE, WIDE_SAMPLE = 600, 5000


def hardest_numbers():
    for number in count():
        if all(measured_grade(HARDEST, number, width) == HARDEST for width in (QUICK_SAMPLE, WIDE_SAMPLE)):
            yield number


if __name__ == "__main__":
    for number in islice(hardest_numbers(), SPARES):
        print(number, flush=True)
