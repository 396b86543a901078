"""How fair and how fast the part-filled boards are: `python -m tests.benchmarks.fast_start --help`."""

import argparse
import random
from itertools import pairwise
from math import sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from engine.flut.fast_start import BOARDS, SETTINGS
from engine.flut.opponent import choose_pour
from engine.flut.rows import position_from
from engine.flut.rules import Position

VARIED_POURS = 4  # `normal` opens for `hard`, which would else play the same game again and again
COLUMNS = ["first seat", "+- (95%)", "first flood", "pours", "fewest", "top chain", "top margin"]


class Played(NamedTuple):
    first_seats_share: float  # a tie is a half
    first_flood: int  # the number of that pour
    pours: int
    longest_chain: int
    margin: int


def play(start, level, rng):
    history = [start]
    seat = 1
    while not history[-1].winners():
        position = history[-1]
        if position.can_pour(seat):
            is_opening = len(history) <= VARIED_POURS and level == "hard"
            field = choose_pour(position, seat, "normal" if is_opening else level, rng)
            history.append(position.pour(seat, field))
        seat = 2 if seat == 1 else 1
    chains = [before.buckets_left() - after.buckets_left() for before, after in pairwise(history)]
    final = history[-1]
    return Played(
        first_seats_share=final.winners().count(1) / len(final.winners()),
        first_flood=next(number for number, chain in enumerate(chains, 1) if chain),
        pours=len(chains),
        longest_chain=max(chains),
        margin=abs(final.score(1) - final.score(2)),
    )


def report(name, games):
    shares = [game.first_seats_share for game in games]
    figures = [
        f"{fmean(shares):.0%}",
        f"{1.96 * stdev(shares) / sqrt(len(games)):.0%}",
        median(game.first_flood for game in games),
        median(game.pours for game in games),
        min(game.pours for game in games),
        max(game.longest_chain for game in games),
        max(game.margin for game in games),
    ]
    print(f"{name:<10}" + "".join(f"{figure:>12}" for figure in figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=["easy", "normal", "hard"], default="normal", help="of both seats")
    parser.add_argument("--games", type=int, default=150, help="on each board")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    def games_from(start):
        rng = random.Random(f"{arguments.seed} {start.cells.hex()}")
        return [play(start, arguments.level, rng) for _ in range(arguments.games)]

    print(" " * 10 + "".join(f"{column:>12}" for column in COLUMNS))
    on_all_boards = []
    for number, rows in enumerate(BOARDS, 1):
        games = games_from(position_from(rows, SETTINGS))
        report(f"board {number}", games)
        on_all_boards += games
    report("all", on_all_boards)
    report("empty", games_from(Position.empty(SETTINGS)))


if __name__ == "__main__":
    main()
