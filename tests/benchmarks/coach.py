"""How often the coach agrees with exact search, and its time: `python -m tests.benchmarks.coach --help`."""

import argparse
import random
import time
from collections import Counter
from statistics import fmean

from engine.fields import Field
from engine.flut.coach.analysis import PROOF_NODES, analyse
from engine.flut.opponent import thirds_left
from engine.flut.opponent.endgame import Endgame
from engine.flut.rows import rows_of
from engine.service.jobs import OutlookJob
from tests.support.played_games import played_game, unplayed_game
from tests.support.world import START

RANKS = {"loss": 0, "draw": 1, "win": 2}
MOST_THIRDS_TO_CHECK = 40
BIG_COST = 0.25


def check(position, slip, nodes):
    """What exact search says of the better pour, set against the one that was played."""
    if position.settings.players > 2 or thirds_left(position) > MOST_THIRDS_TO_CHECK:
        return "out of reach"
    endgame = Endgame(position, slip.seat, nodes)
    played, better, best = endgame.outcome_of(slip.played), endgame.outcome_of(slip.better), endgame.outcome()
    if None in (played, better, best):
        return "out of reach"
    if RANKS[better] > RANKS[played]:
        return "a slip, and the better pour mends it"
    if RANKS[better] < RANKS[played]:
        return "the better pour is worse"
    if played != best:
        return "a slip, but the better pour is no better"
    return "no slip: both pours end alike"


def kind_of(slip):
    if slip.is_proven:
        return "proven"
    if slip.cost >= BIG_COST:
        return f"estimated at {BIG_COST:.0%} or more"
    return "estimated at less"


def true_slips(game, nodes):
    """The moves, by index, that exact search shows to have changed the outcome."""
    found = set()
    for index, (position, move) in enumerate(zip(game.history(), game.moves, strict=False)):
        endgame = Endgame(position, move.seat, nodes)
        best, played = endgame.outcome(), endgame.outcome_of(Field.parse(move.move))
        if best and played and best != played:
            found.add(index)
    return found


def ending_of(game, thirds):
    """The game from the first turn of seat 1 with so few thirds left. None if it was over by then."""
    for index, (position, move) in enumerate(zip(game.history(), game.moves, strict=False)):
        if move.seat == 1 and thirds_left(position) <= thirds:
            ending = unplayed_game(game.settings, start=rows_of(position))
            for later in game.moves[index:]:
                ending = ending.with_move(later.seat, later.move, START)
            return ending
    return None


def games(size, arguments):
    for number in range(arguments.games):
        game = played_game(size, arguments.seats, random.Random(f"{arguments.seed} {size} {number}"))
        if arguments.endings:
            game = ending_of(game, arguments.endings)
        if game:
            yield game


def measure(size, arguments):
    tally, slips_told, seconds = Counter(), Counter(), []
    for game in games(size, arguments):
        started = time.process_time()
        chances = OutlookJob.for_game(game).answer()
        findings = analyse(game, chances, pupil=1, nodes=0 if arguments.endings else PROOF_NODES)
        seconds.append(time.process_time() - started)
        slips_told[len(findings.slips)] += 1
        history = list(game.history())
        for slip in findings.slips:
            tally[f"{kind_of(slip)}: {check(history[slip.moves_before], slip, arguments.nodes)}"] += 1
        if arguments.endings:
            slips = true_slips(game, arguments.nodes)
            tally["pours in all"] += len(game.moves)
            tally["pours that are true slips"] += len(slips)
            tally["true slips told"] += len(slips & {slip.moves_before for slip in findings.slips})
    print(f"{size}x{size}, {arguments.seats} seats, {len(seconds)} games")
    print(f"  CPU seconds a game: {fmean(seconds):.2f}, at worst {max(seconds):.2f}")
    print("  games by the number of slips told:", dict(sorted(slips_told.items())))
    for what, count in sorted(tally.items()):
        print(f"  {count:4} {what}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 5, 6])
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=60_000, help="for the exact check of one pour")
    parser.add_argument(
        "--endings",
        type=int,
        metavar="THIRDS",
        help="judge only each game's last thirds, and without the proofs, so that estimates can be checked",
    )
    parser.add_argument("--seed", default="coach")
    arguments = parser.parse_args()
    for size in arguments.sizes:
        measure(size, arguments)


if __name__ == "__main__":
    main()
