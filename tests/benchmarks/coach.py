"""How often the coach agrees with exact search, and its time: `python -m tests.benchmarks.coach --help`."""

import argparse
import random
import time
from collections import Counter
from statistics import fmean

from engine.flut.coach.analysis import PROOF_NODES, analyse
from engine.flut.opponent import thirds_left
from engine.flut.opponent.endgame import Endgame
from engine.service.jobs import OutlookJob
from tests.support.played_games import played_game

RANKS = {"loss": 0, "draw": 1, "win": 2}
MOST_THIRDS_TO_CHECK = 44


def check(game, slip, nodes):
    """What exact search says of the better pour, set against the one that was played."""
    position = list(game.history())[slip.moves_before]
    if game.settings.players > 2 or thirds_left(position) > MOST_THIRDS_TO_CHECK:
        return "out of reach"
    endgame = Endgame(position, slip.seat, nodes)
    played, better, best = endgame.outcome_of(slip.played), endgame.outcome_of(slip.better), endgame.outcome()
    if None in (played, better, best):
        return "out of reach"
    if RANKS[better] > RANKS[played]:
        return "a slip, and the better pour mends it"
    if RANKS[better] < RANKS[played]:
        return "no slip, and the better pour is worse"
    if played != best:
        return "a slip, but the better pour is no better"
    return "no slip: both pours end alike"


def measure(size, arguments):
    verdicts, slips_told, seconds = Counter(), Counter(), []
    for number in range(arguments.games):
        rng = random.Random(f"{arguments.seed} {size} {number}")
        game = played_game(size, arguments.seats, rng, arguments.care)
        started = time.process_time()
        chances = OutlookJob.for_game(game).answer()
        findings = analyse(game, chances, pupil=1, nodes=0 if arguments.no_proofs else PROOF_NODES)
        seconds.append(time.process_time() - started)
        slips_told[len(findings.slips)] += 1
        for slip in findings.slips:
            kind = "proven" if slip.is_proven else "estimated"
            verdicts[f"{kind}: {check(game, slip, arguments.nodes)}"] += 1
    print(
        f"{size}x{size}, {arguments.seats} seats: {fmean(seconds):.2f} s a game, at worst {max(seconds):.2f}"
    )
    print("  games by slips told:", dict(sorted(slips_told.items())))
    for verdict, count in sorted(verdicts.items()):
        print(f"  {count:4} {verdict}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 5, 6])
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument(
        "--care", type=float, default=0.7, help="the share of pours by normal; others by easy"
    )
    parser.add_argument("--nodes", type=int, default=150_000, help="for the exact check of one slip")
    parser.add_argument("--no-proofs", action="store_true", help="judge by estimate alone, as on a big board")
    parser.add_argument("--seed", default="coach")
    arguments = parser.parse_args()
    for size in arguments.sizes:
        measure(size, arguments)


if __name__ == "__main__":
    main()
