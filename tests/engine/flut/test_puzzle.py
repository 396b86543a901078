"""The calendar of daily puzzles, and the defence. A plain search on the plain rules checks both."""

from datetime import date, timedelta
from functools import cache
from hashlib import sha256
from statistics import fmean

import pytest

from engine.flut.opponent import Defence
from engine.flut.puzzle import FIRST_MONDAY, other_seat
from engine.store.flut_puzzles import calendar, daily_puzzle
from tests.benchmarks.flut_puzzles import difficulty, shape, solution

ROUND = timedelta(days=len(calendar()))


def plays(first, count, step=1):
    return [daily_puzzle(first + timedelta(days=step * number)).play for number in range(count)]


def sample(count):
    """Of every weekday, from all over the calendar and from its later rounds."""
    return plays(FIRST_MONDAY, count, step=401)


@cache
def winner(position, seat):
    """If both play perfectly, and it is this seat's turn."""
    if position.winners():
        return position.winners()[0]
    if position.can_pour(seat) and any(pour_wins(position, seat, field) for field in fullest(position, seat)):
        return seat
    return other_seat(seat) if position.can_pour(seat) else winner(position, other_seat(seat))


def fullest(position, seat):
    return sorted(position.legal_pours(seat), key=lambda field: -position[field].thirds)


def pour_wins(position, seat, field):
    return winner(position.pour(seat, field), other_seat(seat)) == seat


def winning_pours(play):
    return [
        field for field in fullest(play.position, play.seat) if pour_wins(play.position, play.seat, field)
    ]


def test_the_calendar_never_changes():
    """Boards of every version must agree on a date's puzzle."""
    assert sha256("\n".join(calendar()).encode()).hexdigest()[:16] == "8722f98afa6e6666"
    cells = daily_puzzle(date(2035, 6, 1)).play.position.cells
    assert cells.hex() == "0606070a0b0a0b07060a060906060605060900050a050a0a0a"


def test_no_puzzle_repeats_for_four_years_even_turned_or_mirrored():
    assert ROUND.days > 4 * 365 and ROUND.days % 7 == 0
    assert len({shape(play) for play in plays(date(2026, 3, 1), ROUND.days)}) == ROUND.days


def test_each_round_of_the_calendar_lies_another_way():
    rounds = plays(date(2027, 1, 4), 8, step=ROUND.days)
    assert len({play.position for play in rounds}) == 8
    assert len({shape(play) for play in rounds}) == 1


@pytest.mark.parametrize("day", [date.min, date.max])
def test_every_date_has_a_puzzle(day):
    assert not daily_puzzle(day).play.position.winners()


def test_exactly_one_pour_wins_and_the_defence_knows_which():
    for play in sample(14):
        (only,) = winning_pours(play)
        for field in play.position.legal_pours(play.seat):
            reply = Defence(play).reply(play, field)
            assert reply.still_wins == (field == only)
            after = play.after(field, *reply.pours)
            assert (winner(after.position, after.seat) == play.seat) == reply.still_wins


def test_a_lost_defence_leaves_the_fewest_ways_to_win():
    def ease(play):
        fields = play.position.legal_pours(play.seat)
        can_finish = any(play.seat in play.after(field).position.winners() for field in fields)
        return can_finish, len(winning_pours(play)) / len(fields)

    for play in sample(7):
        (only,) = winning_pours(play)
        lost = play.after(only)
        defences = [lost.after(field) for field in lost.position.legal_pours(other_seat(play.seat))]
        going_on = [after for after in defences if after.seat == play.seat and not after.position.winners()]
        if lost.seat != play.seat and going_on and min(map(ease, going_on)) < (True, 1):
            chosen = lost.after(*Defence(play).reply(play, only).pours)
            assert ease(chosen) == min(map(ease, going_on))


def test_the_week_grows_harder_and_is_mostly_not_the_obvious_flood():
    week = plays(date(2027, 1, 4), 7)
    solutions = [solution(play) for play in week]
    difficulties = list(map(difficulty, week, solutions))
    assert difficulties == sorted(difficulties)
    assert fmean(turns[0].winning[0] in turns[0].obvious for turns in solutions) < 0.5
