"""The ladder against its goals: `python -m tests.benchmarks.ladder --help`."""

import argparse
import random
import sys
import time
from collections import defaultdict
from typing import NamedTuple

from engine.flut.game import LADDER_LEVELS
from engine.flut.opponent import choose_pour, solve_pours, thirds_left
from engine.flut.rules import Position, Settings
from tests.benchmarks.opponents import LADDER, match, play, share_of_win, timing
from tests.benchmarks.reference_players import mirror_pour, random_pour

_PROOF_NODES = 500_000
_MOST_THIRDS = 30
_MOST_SECONDS = 2


class Pairing(NamedTuple):
    names: tuple[str, ...]
    size: int
    games: int
    least: float  # the share of the games that the first player should win
    most: float = 1


def _pairings():
    """By the name of their row."""
    rows = {"newcomer": Pairing(("newcomer", "1"), 6, 100, 0.8)}
    for level in LADDER_LEVELS[1:]:
        games = 100 if level < 9 else 40
        rows[f"step-{level}"] = Pairing((str(level), str(level - 1)), 6, games, 0.65, 0.8)
    for size in (5, 6, 8):
        rows[f"hard-{size}"] = Pairing(("10", "hard"), size, 40, 0.9)
    for size in (8, 16):
        rows[f"crowd-{size}"] = Pairing(("10", *["normal"] * 5), size, 42, 2 / 6)
    return rows


PAIRINGS = _pairings()
MIRRORS = {"mirror-5": 5, "mirror-6": 6}
ROWS = [*PAIRINGS, *MIRRORS, "endgames"]


def _rules(size, players=2):
    return Settings(size, size, "n", True, players)


def measure_pairing(pairing, games, seed, seconds):
    """Each of these returns its finding, and whether that meets the goal."""
    games = games or pairing.games
    rules = _rules(pairing.size, len(pairing.names))
    played = match(rules, list(pairing.names), games, seed, seconds, openings=True)
    won = sum(share_of_win(history, seat) for history, seat in played)
    finding = f"{pairing.size}x{pairing.size} {':'.join(pairing.names)} wins {won:.1f} of {games}"
    return finding, pairing.least <= won / games <= pairing.most


def mirrored_opening(size, rng):
    """The mirror has copied two pours made at random. Also gives their seat, which is to move."""
    position = Position.empty(_rules(size))
    seat, mirror = (2, 1) if size % 2 else (1, 2)
    if mirror == 1:
        position = position.pour(mirror, mirror_pour(position, mirror, rng, None))
    for _ in range(2):
        field = random_pour(position, seat, rng)
        position = position.pour(seat, field)
        position = position.pour(mirror, mirror_pour(position, mirror, rng, field))
    return position, seat


def measure_mirror(size, games, seed, seconds):
    """The mirror has the seat that suits it: the first if there is a centre to take, or else the second."""
    games = games or 40
    names = ["mirror", "10"] if size % 2 else ["10", "mirror"]
    shares = []
    for game in range(games):
        rng = random.Random(f"{seed} {game}")
        start, seat = mirrored_opening(size, rng)
        history = play(start, names, rng, seconds, seat)
        shares.append(share_of_win(history, names.index("10") + 1))
    lost = shares.count(0)
    return f"{size}x{size} 10 loses {lost} and draws {shares.count(0.5)} of {games}", lost <= 0.1 * games


def measure_endgames(count, seed, seconds):
    """From each game, the first position in range that has a proved win and a way to throw it away."""
    count = count or 100
    rng = random.Random(seed)
    tested = thrown_away = 0
    while tested < count:
        start = Position.empty(_rules(rng.choice([4, 5, 6])))
        history = play(start, ["normal", "normal"], rng, defaultdict(list))
        found = _first_win_to_keep(history[:-1])
        if found:
            position, seat, winning = found
            started = time.process_time()
            field = choose_pour(position, seat, 10, rng)
            seconds["10"].append(time.process_time() - started)
            tested += 1
            if field not in winning:
                thrown_away += 1
    return f"10 throws away {thrown_away} of {tested} proved wins", thrown_away == 0


def _first_win_to_keep(history):
    for position, seat in history:
        if thirds_left(position) > _MOST_THIRDS:
            continue
        outcomes = solve_pours(position, seat, _PROOF_NODES)
        winning = [field for field, outcome in outcomes.items() if outcome == "win"]
        if None not in outcomes.values() and 0 < len(winning) < len(outcomes):
            return position, seat, winning
    return None


def measure(row, games, seed, seconds):
    if row in PAIRINGS:
        return measure_pairing(PAIRINGS[row], games, seed, seconds)
    if row in MIRRORS:
        return measure_mirror(MIRRORS[row], games, seed, seconds)
    return measure_endgames(games, seed, seconds)


def main():
    parser = argparse.ArgumentParser(description="Measures the ladder; exits with 1 if a goal is missed.")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, metavar="ROW", help=" ".join(ROWS))
    parser.add_argument("--games", type=int, help="for each row; default: 100, or 40 where they are slow")
    parser.add_argument("--seed", type=int, default=1995)
    options = parser.parse_args()
    status = 0
    for row in options.rows:
        seconds = defaultdict(list)
        finding, met = measure(row, options.games, options.seed, seconds)
        if not met or max(seconds.get("10", [0])) > _MOST_SECONDS:
            finding += ", MISSES its goal"
            status = 1
        times = [f"; {name} takes {timing(seconds[name])}" for name in seconds if name in LADDER]
        print(f"{row}: {finding}{''.join(times)}", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
