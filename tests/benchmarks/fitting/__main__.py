"""Rounds of self-play, each followed by lessons from the latest rounds. It starts from nothing."""

import argparse
import time
import zlib
from collections import defaultdict, deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from engine.flut.opponent.patterns import weights_file
from tests.benchmarks.fitting.duels import play_duels
from tests.benchmarks.fitting.lessons import joined
from tests.benchmarks.fitting.melees import play_melees
from tests.benchmarks.fitting.model import Model

ROUNDS = {"duel": 90, "melee": 24}
_DUELS = [(5, 900), (6, 900), (8, 150)]  # a round's boards: size and games
_MELEES = [(6, 3, 150), (8, 4, 100), (8, 6, 150), (12, 6, 40)]  # size, seats and games
_MORE_NODES = 45  # each round; until the model knows something, a long search is wasted on it
_REMEMBERED_SHARE = 0.3  # of the rounds
_STEPS = 120  # in each round
_BATCH = 1500  # positions of each kind of board in each step
_FIRST_RATE = 0.005
_LAST_RATE = 0.0005


def _play_round(contest, model, number, rng, map_games):
    if contest == "melee":
        return [play_melees(model, size, seats, games, rng) for size, seats, games in _MELEES]
    weights = model.as_bytes()
    nodes = _MORE_NODES * number
    return [play_duels(weights, size, games, nodes, rng, map_games) for size, games in _DUELS]


def _study(model, lessons_by_board, rate, rng):
    for step in range(_STEPS):
        batches = [lessons.sample(_BATCH, rng) for lessons in lessons_by_board]
        model.learn_values([(batch.judged, batch.values) for batch in batches], rate)
        if step % 5 == 0:  # there are far fewer crosses than windows
            model.learn_appeals([(batch.faced, batch.best) for batch in batches])


def fit(contest, rounds, seed, map_games):
    """Yields the weights after each round."""
    rng = np.random.default_rng(seed)
    model = Model()
    remembered = defaultdict(deque)
    started = time.monotonic()
    for number in range(1, rounds + 1):
        played = _play_round(contest, model, number, rng, map_games)
        errors = np.concatenate([lessons.values - model.values(lessons.judged) for lessons in played])
        print(f"round {number}: off by {errors.std():.2f} buckets, {time.monotonic() - started:.0f} s")
        for board, lessons in enumerate(played):
            remembered[board].append(lessons)
            if len(remembered[board]) > 1 + _REMEMBERED_SHARE * number:
                remembered[board].popleft()
        rate = _FIRST_RATE + number / rounds * (_LAST_RATE - _FIRST_RATE)
        _study(model, [joined(lessons) for lessons in remembered.values()], rate, rng)
        yield model.as_bytes()


def main():
    parser = argparse.ArgumentParser(description="Learns the pattern weights for two seats, or for more.")
    parser.add_argument("contest", choices=ROUNDS)
    parser.add_argument("--rounds", type=int, help="default: as many as the released weights had")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="default: the engine's own file")
    options = parser.parse_args()
    rounds = options.rounds or ROUNDS[options.contest]
    with ProcessPoolExecutor() as processors:
        *_, weights = fit(options.contest, rounds, options.seed, partial(processors.map, chunksize=25))
    out = options.out or weights_file(options.contest)
    out.write_bytes(zlib.compress(weights, 9))


if __name__ == "__main__":
    main()
