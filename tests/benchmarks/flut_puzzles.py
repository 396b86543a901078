"""Makes and measures the calendar of daily Flut puzzles: `python -m tests.benchmarks.flut_puzzles --help`."""

import argparse
import calendar
import random
import time
from datetime import timedelta
from math import log2
from statistics import fmean
from typing import NamedTuple

from engine.fields import Field
from engine.flut.opponent import choose_pour, thirds_left
from engine.flut.opponent.defence import Defence
from engine.flut.opponent.endgame import Endgame
from engine.flut.orientations import ORIENTATIONS, turned
from engine.flut.puzzle import FIRST_MONDAY, SIDE, Play, pours_as_text
from engine.flut.rules import FULL
from engine.store.flut_puzzles import daily_puzzle
from tests.benchmarks.reference_players import greedy_pour, two_ply_pour

RANDOM_POURS = 4  # to open each game
MOST_THIRDS = 29
MOST_NODES = 8000  # to prove every pour, so that the defence answers at once
FEWEST_CHOICES = 5
OBVIOUS_KEPT = 0.3  # of the puzzles that the biggest flood solves
THIRDS_A_POINT = 4
PLAYERS = {
    "greedy": greedy_pour,
    "two-ply": two_ply_pour,
    "normal": lambda position, seat, rng: choose_pour(position, seat, "normal", rng),
}


class Turn(NamedTuple):
    """One of the solver's turns on the way to the win."""

    choices: int
    winning: list[Field]
    obvious: list[Field]  # the biggest floods

    @property
    def beginners_chance(self):
        """Of a winning pour, for one who sets off the biggest flood half the time, and else guesses."""
        by_guessing = len(self.winning) / self.choices
        if not self.obvious:
            return by_guessing
        by_flooding = fmean(field in self.winning for field in self.obvious)
        return (by_guessing + by_flooding) / 2


def legal_pours(play):
    return play.position.legal_pours(play.seat)


def score_after(play, field):
    return play.position.pour(play.seat, field).score(play.seat)


def biggest_floods(play):
    floods = [field for field in legal_pours(play) if play.position[field].thirds == FULL - 1]
    most = max((score_after(play, field) for field in floods), default=0)
    return [field for field in floods if score_after(play, field) == most]


def solution(play):
    """The solver's turns against the defence. Of several winning pours, each takes what fills most."""
    defence = Defence(play)
    turns = []
    while not play.position.winners():
        winning = [field for field in legal_pours(play) if defence.solver_wins(play.after(field))]
        field = max(winning, key=lambda field: score_after(play, field))
        reply = defence.reply(play, field)
        turns.append(Turn(len(legal_pours(play)), winning, biggest_floods(play)))
        play = play.after(field, *reply.pours)
    return turns


def difficulty(play, turns):
    """A point for each halving of the beginner's chance to win, and points for how far there is to look."""
    luck = -sum(log2(turn.beginners_chance) for turn in turns)
    return luck + thirds_left(play.position) / THIRDS_A_POINT


def only_winning_pour(play):
    """None if there are none or several, or if the proof takes too long."""
    endgame = Endgame(play.position, play.seat, MOST_NODES)
    winning = None
    for field in legal_pours(play):
        outcome = endgame.outcome_of(field)
        if outcome is None or (outcome == "win" and winning):
            return None
        if outcome == "win":
            winning = field
    return winning


def late_positions(rng):
    """From one game of `normal` against itself."""
    play = Play()
    while not play.position.winners():
        if thirds_left(play.position) <= MOST_THIRDS and len(legal_pours(play)) >= FEWEST_CHOICES:
            yield play
        if len(play.pours) < RANDOM_POURS:
            play = play.after(rng.choice(legal_pours(play)))
        else:
            play = play.after(choose_pour(play.position, play.seat, "normal", rng))


def puzzle_from_a_game(rng):
    """At most one, so that no two puzzles are nearly alike."""
    plays = list(late_positions(rng))
    rng.shuffle(plays)
    for play in plays:
        field = only_winning_pour(play)
        if not field or play.after(field).position.winners():
            continue
        if field not in biggest_floods(play) or rng.random() < OBVIOUS_KEPT:
            return play
    return None


def shape(play):
    """The same for positions that differ only in how the board lies, or in which seat is to move."""
    fields = [Field(x, y) for y in range(SIDE) for x in range(SIDE)]
    views = []
    for orientation in ORIENTATIONS:
        buckets = [play.position[turned(field, SIDE, orientation)] for field in fields]
        views.append(tuple((bucket.thirds, bucket.seat == play.seat) for bucket in buckets))
    return min(views)


def make(weeks, seed):
    """The calendar's lines. The easiest seventh of the puzzles falls on Mondays, and so on."""
    rng = random.Random(seed)
    by_shape = {}
    while len(by_shape) < 7 * weeks:
        play = puzzle_from_a_game(rng)
        if play:
            by_shape[shape(play)] = play
    plays = sorted(by_shape.values(), key=lambda play: difficulty(play, solution(play)))
    weekdays = [rng.sample(plays[day * weeks : (day + 1) * weeks], weeks) for day in range(7)]
    for week in zip(*weekdays, strict=True):
        for play in week:
            yield pours_as_text(field for _, field in play.pours)


def wins_it(player, play, rng):
    while not play.position.winners():
        field = player(play.position, play.seat, rng)
        reply = Defence(play).reply(play, field)
        if not reply.still_wins:
            return False
        play = play.after(field, *reply.pours)
    return True


def measure(weeks, seed):
    """A row for each weekday. The players had no part in the grading, so they check it."""
    rng = random.Random(seed)
    columns = ["difficulty", "choices", "thirds", "own pours", "obvious", *PLAYERS, "slowest s"]
    yield " " * 10 + "".join(f"{column:>11}" for column in columns)
    for weekday, name in enumerate(calendar.day_name):
        days = [FIRST_MONDAY + timedelta(days=weekday, weeks=week) for week in range(weeks)]
        plays = [daily_puzzle(day).play for day in days]
        solutions = [solution(play) for play in plays]
        figures = [
            fmean(map(difficulty, plays, solutions)),
            fmean(turns[0].choices for turns in solutions),
            fmean(thirds_left(play.position) for play in plays),
            fmean(map(len, solutions)),
            fmean(turns[0].winning[0] in turns[0].obvious for turns in solutions),
            *(fmean(wins_it(player, play, rng) for play in plays) for player in PLAYERS.values()),
            max(map(seconds_to_reply, plays, solutions)),
        ]
        yield f"{name:<10}" + "".join(f"{figure:>11.2f}" for figure in figures)


def seconds_to_reply(play, turns):
    """To the winning pour, with nothing proved beforehand."""
    started = time.process_time()
    Defence(play).reply(play, turns[0].winning[0])
    return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["make", "measure"], help="print a new calendar, or measure ours")
    parser.add_argument("--weeks", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    task = make if arguments.task == "make" else measure
    for line in task(arguments.weeks, arguments.seed):
        print(line, flush=True)


if __name__ == "__main__":
    main()
