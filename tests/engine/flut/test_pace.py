from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game, Origin, Proposal, Seat
from engine.flut.pace import Schedule, clock_is_behind, expected_turns
from engine.flut.rules import Position, Settings
from engine.names import Person

WARSAW = ZoneInfo("Europe/Warsaw")
schedule = Schedule(WARSAW)


def at(day, hour, minute=0, month=3):
    return datetime(2026, month, day, hour, minute, tzinfo=WARSAW).astimezone(UTC)


def game_of(pace, *kinds, size=6, start=None):
    seats = [
        Seat(computer="easy") if kind == "c" else Seat(Person(str(n), "P", "net"))
        for n, kind in enumerate(kinds)
    ]
    settings = Settings(size, size, "n", True, len(seats))
    return Game.new(1, Proposal(settings, pace, 7, tuple(seats)), Origin("ladder"), start or at(20, 9))


def pour(game, seat, now, bucket=None):
    empty = (field for field in game.position.legal_pours(seat) if not game.position[field].seat)
    return schedule.pour(game, seat, Field.parse(bucket) if bucket else next(empty), now)


def test_turns_rotate_past_a_seat_that_has_left():
    game = pour(game_of("turns", *"hhh"), 1, at(20, 9))
    with pytest.raises(Refused, match="not_your_turn"):
        pour(game, 3, at(20, 9))
    assert schedule.awaited(schedule.resign(game, 2, at(20, 9)), at(20, 9)) == [3]
    assert schedule.awaited(schedule.resign(game, 3, at(20, 9)), at(20, 9)) == [2]


def test_daily_seats_pour_in_any_order_once_a_day():
    game = pour(game_of("daily", *"hh"), 2, at(20, 9))
    assert schedule.awaited(game, at(20, 23, 59)) == [1]
    assert schedule.awaited(game, at(21, 0)) == [1, 2]
    assert schedule.next_pour(game, 2, at(20, 10)) == at(21, 0)


def test_midnight_does_not_shorten_the_twelve_hours():
    game = pour(game_of("daily", *"hh"), 1, at(20, 23, 30))
    with pytest.raises(Refused, match="turn_used"):
        pour(game, 1, at(21, 11, 29))
    assert schedule.next_pour(game, 1, at(21, 0, 5)) == at(21, 11, 30)
    assert schedule.pours_left(game, 1, at(21, 11, 30)) == 1


@pytest.mark.parametrize(("month", "day", "hour"), [(3, 28, 12), (10, 24, 10)])
def test_twelve_hours_are_real_hours_when_the_clocks_change(month, day, hour):
    game = pour(game_of("daily", *"hh", start=at(day, 9, month=month)), 1, at(day, 23, month=month))
    due = at(day + 1, hour, month=month)
    assert schedule.next_pour(game, 1, at(day, 23, 1, month=month)) == due
    assert [schedule.pours_left(game, 1, due + timedelta(seconds=s)) for s in (-1, 0)] == [0, 1]


def test_a_day_of_25_hours_still_has_one_turn():
    game = pour(game_of("daily", *"hh", start=at(25, 0, month=10)), 1, at(25, 0, 5, month=10))
    assert schedule.pours_left(game, 1, at(25, 23, 55, month=10)) == 0


@pytest.mark.parametrize(("day", "pours"), [(21, 1), (22, 1), (23, 2), (26, 2)])
def test_the_filling_doubles_on_the_third_day_and_never_more(day, pours):
    assert schedule.pours_left(pour(game_of("daily", *"hh"), 1, at(20, 9)), 1, at(day, 0)) == pours


def test_the_second_pour_keeps_until_the_day_ends():
    game = pour(pour(game_of("daily", *"hh"), 1, at(20, 9)), 1, at(23, 8))
    assert [schedule.pours_left(game, 1, now) for now in (at(23, 8), at(23, 23, 59), at(24, 0))] == [1, 1, 1]
    assert schedule.pours_left(pour(game, 1, at(23, 9)), 1, at(23, 23)) == 0
    assert schedule.pours_left(pour(game, 1, at(24, 0)), 1, at(24, 1)) == 0


def test_the_only_seat_able_to_pour_need_not_wait():
    game = game_of("daily", *"hh", size=3)
    moves = [(2, "a1")] * 3 + [(2, "b1")] * 2 + [(2, "c1")] * 2 + [(1, "a3"), (1, "b3"), (1, "c3")]
    for seat, bucket in [*moves, (1, "b3"), (1, "b3"), (1, "a3")]:
        game = game.with_move(seat, bucket, at(20, 9))
    assert schedule.awaited(game, at(20, 9)) == []
    game = game.with_move(1, "c3", at(20, 9))
    assert not game.position.can_pour(2) and schedule.awaited(game, at(20, 9)) == [1]


def test_a_daily_computer_moves_after_a_caller_and_is_dated_with_them():
    game = game_of("daily", *"hc")
    assert schedule.computer_turn(game) is None
    game = pour(game, 1, at(20, 22))
    game = schedule.computer_pour(game, 2, Field(5, 5), at(21, 15))
    assert (game.moves[-1].at, schedule.computer_turn(game)) == (at(20, 22), None)
    assert schedule.computer_turn(pour(game, 1, at(24, 9))) == (2, 2)


def test_only_the_awaited_seat_times_out_and_the_next_gets_its_full_time():
    game = game_of("turns", *"hhh")
    assert schedule.settle(game, at(27, 8, 59)) is game
    game = schedule.settle(game, at(20, 9, month=6))
    assert [(move.seat, move.move) for move in game.moves] == [(1, "timeout")]
    assert schedule.deadlines(game) == {2: at(27, 9, month=6)}


def test_of_overdue_daily_seats_the_latest_to_pour_wins():
    game = pour(pour(game_of("daily", *"hhh"), 3, at(20, 10)), 1, at(21, 10))
    assert schedule.settle(game, at(20, 9, month=6)).result.winners == (1,)


def test_a_clock_set_back_gives_no_turn_and_no_time_out():
    game = pour(game_of("daily", *"hh"), 1, at(25, 9))
    assert clock_is_behind(game, at(22, 9)) and not clock_is_behind(game, at(25, 9))
    assert schedule.pours_left(game, 1, at(22, 9)) == 0 and schedule.settle(game, at(22, 9)) is game
    game = pour(game, 2, at(22, 9))
    assert game.moves[-1].at == at(25, 9) and schedule.pours_left(game, 2, at(22, 10)) == 0


@pytest.mark.parametrize(
    ("size", "players", "turns"), [(5, 2, 16), (6, 2, 22), (8, 2, 37), (8, 4, 20), (10, 6, 20), (16, 2, 140)]
)
def test_expected_length_is_close_to_simulated_games(size, players, turns):
    empty = Position.empty(Settings(size, size, "n", True, players))
    assert expected_turns(empty) == pytest.approx(turns, rel=0.1)


def test_a_turn_is_one_pour_and_the_next_callers_limit_runs_from_the_computers():
    game = pour(game_of("turns", *"hch"), 1, at(20, 9))
    assert [schedule.pours_left(game, seat, at(20, 9)) for seat in (1, 2, 3)] == [0, 1, 0]
    assert schedule.next_pour(game, 1, at(20, 9)) is None
    game = schedule.computer_pour(game, 2, Field.parse("f6"), at(21, 9))
    assert schedule.deadlines(game) == {3: at(28, 9)}


@pytest.mark.parametrize("pace", ["turns", "daily"])
def test_a_computer_among_callers_is_never_on_the_clock(pace):
    game = pour(game_of(pace, *"hch"), 1, at(20, 9))
    assert 2 not in schedule.deadlines(game)
    assert 2 not in schedule.settle(game, at(20, 9, month=12)).position.gone
