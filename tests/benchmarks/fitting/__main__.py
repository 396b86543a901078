"""Rounds of self-play, each followed by lessons from the latest rounds. It starts from nothing."""

import argparse
import time
from collections import defaultdict, deque
from pathlib import Path

import numpy as np

from engine.flut.opponent.patterns import weights_file
from tests.benchmarks.fitting.model import Model
from tests.benchmarks.fitting.self_play import Lessons, joined, play_duels, play_melees

ROUNDS = {"duel": 180, "melee": 24}
_DUELS = [(5, 250), (6, 300), (8, 100)]  # a round's boards: size and games
_MELEES = [(6, 3, 150), (8, 4, 100), (8, 6, 150), (12, 6, 40)]  # size, seats and games
_WIDTHS = (5, 3)
_QUICK_SHARE = 0.55  # of the rounds; until the model knows something, a search is wasted on it
_REMEMBERED_SHARE = 0.4  # of the rounds
_STEPS = 40  # in each round
_BATCH = 1500  # positions of each kind of board in each step
_FIRST_RATE = 0.005
_LAST_RATE = 0.0005


def _play_round(contest, model, progress, rng):
    if contest == "melee":
        return [play_melees(model, size, seats, games, rng) for size, seats, games in _MELEES]
    widths = () if progress < _QUICK_SHARE else _WIDTHS
    return [play_duels(model, size, games, widths, rng) for size, games in _DUELS]


def _study(model, lessons_by_board, rate, rng):
    for step in range(_STEPS):
        batches = [_sample(lessons, rng) for lessons in lessons_by_board]
        model.learn_values([(batch.judged, batch.values) for batch in batches], rate)
        if step % 5 == 0:  # there are far fewer crosses than windows
            model.learn_appeals([(batch.faced, batch.best) for batch in batches])


def _sample(lessons, rng):
    picked = rng.integers(len(lessons.values), size=_BATCH)
    return Lessons(*(array.take(picked, axis=-1) for array in lessons))


def fit(contest, rounds, seed):
    """The content of a file of weights."""
    rng = np.random.default_rng(seed)
    model = Model()
    remembered = defaultdict(deque)
    for number in range(1, rounds + 1):
        progress = number / rounds
        played = _play_round(contest, model, progress, rng)
        errors = np.concatenate([lessons.values - model.values(lessons.judged) for lessons in played])
        print(f"round {number}: off by {errors.std():.2f} buckets, {time.process_time():.0f} s", flush=True)
        for board, lessons in enumerate(played):
            remembered[board].append(lessons)
            if len(remembered[board]) > 1 + _REMEMBERED_SHARE * number:
                remembered[board].popleft()
        rate = _FIRST_RATE + progress * (_LAST_RATE - _FIRST_RATE)
        _study(model, [joined(lessons) for lessons in remembered.values()], rate, rng)
    return model.as_file()


def main():
    parser = argparse.ArgumentParser(description="Learns the pattern weights for two seats, or for more.")
    parser.add_argument("contest", choices=ROUNDS)
    parser.add_argument("--rounds", type=int, help="default: as many as the released weights had")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="default: the engine's own file")
    options = parser.parse_args()
    content = fit(options.contest, options.rounds or ROUNDS[options.contest], options.seed)
    out = options.out or weights_file(options.contest)
    out.write_bytes(content)


if __name__ == "__main__":
    main()
