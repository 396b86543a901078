"""Strength and speed of the computer's levels: `python -m tests.benchmarks.opponents --help`."""

import argparse
import random
import sys
import time
from collections import defaultdict
from statistics import fmean

from engine.flut.game import LADDER_LEVELS
from engine.flut.opponent import choose_pour, outlook
from engine.flut.rules import PLAYER_COUNTS, SIZES, Position, Settings
from tests.benchmarks.reference_players import (
    greedy_pour,
    mirror_pour,
    newcomer_pour,
    random_pour,
    two_ply_pour,
)


def _level(level):
    return lambda position, seat, rng, last_pour: choose_pour(position, seat, level, rng, 1, last_pour)


def _blind_to_the_last_pour(player):
    return lambda position, seat, rng, last_pour: player(position, seat, rng)


LEVELS = {level: _level(level) for level in ("easy", "normal", "hard")}
LADDER = {str(level): _level(level) for level in LADDER_LEVELS}
PLAYERS = {
    **LEVELS,
    **LADDER,
    "random": _blind_to_the_last_pour(random_pour),
    "greedy": _blind_to_the_last_pour(greedy_pour),
    "two-ply": _blind_to_the_last_pour(two_ply_pour),
    "newcomer": _blind_to_the_last_pour(newcomer_pour),
    "mirror": mirror_pour,
}
BANDS = 5
GOALS = {  # the least and the most that the first player should win
    "easy:random": (0.70, 0.90),
    "normal:easy": (0.85, 1),
    "hard:greedy": (0.98, 1),
    "hard:normal": (0.75, 1),
    "hard:two-ply": (0.85, 1),
    "hard:greedy:greedy:greedy": (0.50, 1),
}


def play(start, names, rng, seconds, seat=1):
    """Each position of one game, with the seat to move. Adds the CPU time of each move to `seconds`."""
    position = start
    field = None
    history = []
    while not position.winners():
        if position.can_pour(seat):
            history.append((position, seat))
            name = names[seat - 1]
            started = time.process_time()
            field = PLAYERS[name](position, seat, rng, field)
            seconds[name].append(time.process_time() - started)
            position = position.pour(seat, field)
        seat = seat % len(names) + 1
    return [*history, (position, seat)]


def match(settings, names, games, seed, seconds, openings=False):
    """Each game, and the seat that the first player had in it. The players move round a seat a game.

    With `openings`, each seat's first pour is made at random, and stays while the players go round once.
    """
    for game in range(games):
        circuit, shift = divmod(game, len(names))
        start = Position.empty(settings)
        if openings:
            start = _opened(start, random.Random(f"{seed} opening {circuit}"))
        rng = random.Random(f"{seed} {settings.width} {names} {game}")
        seated = names[-shift:] + names[:-shift]
        yield play(start, seated, rng, seconds), shift + 1


def _opened(position, rng):
    for seat in position.settings.seats:
        position = position.pour(seat, random_pour(position, seat, rng))
    return position


def share_of_win(history, seat):
    final_position, _ = history[-1]
    winners = final_position.winners()
    if seat not in winners:
        return 0
    return 1 / len(winners)


def report_outlook(histories):
    """Sets the chances that `outlook` gave against what happened."""
    bands = defaultdict(list)  # pairs of a chance and the share won, by the chance
    steps = []
    seconds = []
    for history in histories:
        before = None
        for position, to_move in history[:-1]:
            started = time.process_time()
            chances = outlook(position, to_move)
            seconds.append(time.process_time() - started)
            for seat, chance in enumerate(chances, 1):
                band = min(int(chance * BANDS), BANDS - 1)
                bands[band].append((chance, share_of_win(history, seat)))
            if before:
                steps.append(abs(chances[0] - before[0]))
            before = chances
    for _, band in sorted(bands.items()):
        said = fmean(chance for chance, _ in band)
        won = fmean(share for _, share in band)
        print(f"  outlook said {said:4.0%}, won {won:4.0%} ({len(band)} estimates)")
    print(f"  outlook moves {fmean(steps):.1%} a pour, and takes {timing(seconds)}")


def timing(seconds):
    return f"mean {fmean(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.1f} ms"


def _pairing(text):
    names = text.split(":")
    if len(names) not in PLAYER_COUNTS or not PLAYERS.keys() >= set(names):
        raise argparse.ArgumentTypeError(f"join 2-6 of {', '.join(PLAYERS)} with colons")
    return text


def _options():
    parser = argparse.ArgumentParser(description="Plays pairings; exits with 1 if a goal is missed.")
    parser.add_argument("--games", type=int, default=100, help="for each pairing and size")
    parser.add_argument("--sizes", type=int, nargs="+", choices=SIZES, default=[5, 6, 8], metavar="N")
    parser.add_argument("--pairings", type=_pairing, nargs="+", default=list(GOALS), metavar="A:B[:C...]")
    parser.add_argument("--diagonal", action="store_true")
    parser.add_argument("--wrap", action="store_true")
    parser.add_argument("--openings", action="store_true", help="make each seat's first pour at random")
    parser.add_argument("--outlook", action="store_true", help="also check the estimated chances to win")
    parser.add_argument("--seed", type=int, default=1995)
    return parser.parse_args()


def report_pairing(pairing, size, options, seconds):
    """Plays its games, and returns whether it met its goal."""
    names = pairing.split(":")
    direction = "x" if options.diagonal else "n"
    settings = Settings(size, size, direction, borders=not options.wrap, players=len(names))
    games = list(match(settings, names, options.games, options.seed, seconds, options.openings))
    won = sum(share_of_win(history, seat) for history, seat in games)
    least, most = GOALS.get(pairing, (0, 1))
    met = least <= won / len(games) <= most
    verdict = "" if met else f", MISSES {least:.0%}-{most:.0%}"
    print(f"{size}x{size} {pairing} wins {won:.1f} of {len(games)}{verdict}", flush=True)
    if options.outlook:
        report_outlook(history for history, _ in games)
    return met


def main():
    options = _options()
    status = 0
    for size in options.sizes:
        seconds = defaultdict(list)
        for pairing in options.pairings:
            if not report_pairing(pairing, size, options, seconds):
                status = 1
        for level in LEVELS | LADDER:
            if level in seconds:
                print(f"{size}x{size} {level} takes {timing(seconds[level])}", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
