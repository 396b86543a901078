from engine.club.crosstable import podium, standings
from engine.club.tournament import Entrant, Fixture, Round, Tournament
from engine.flut.game import Seat
from tests.support.world import START


def played(size, *games, byes=()):
    """Each game is a winner and a loser, and perhaps their buckets."""
    fixtures = [
        Fixture(1, (winner, loser), (2, 0), tuple(buckets) or (0, 0)) for winner, loser, *buckets in games
    ]
    entrants = tuple(Entrant(Seat(computer=1)) for _ in range(size))
    rounds = (Round(START, tuple(fixtures), byes),)
    facts = {"opened": START, "starts": START, "ended": START, "state": "finished"}
    return Tournament(id=1, title="Cup", entrants=entrants, rounds=rounds, **facts)


def order(tournament):
    return [standing.number for standing in standings(tournament)]


def test_points_decide_and_a_bye_counts_as_two_wins():
    table = standings(played(3, (1, 0), byes=(2,)))
    assert [(standing.number, standing.points) for standing in table] == [(2, 4), (1, 2), (0, 0)]


def test_of_two_equals_the_winner_of_their_game_is_ahead_whatever_the_buckets():
    assert order(played(3, (1, 0, 19, 17), (0, 2, 36, 0))) == [1, 0, 2]


def test_equals_who_have_not_all_met_are_parted_by_their_opponents_points():
    assert order(played(5, (0, 3, 36, 0), (1, 2, 19, 17), (2, 4), (2, 3)))[:3] == [2, 1, 0]


def test_a_circle_of_wins_is_parted_by_buckets_and_last_by_entry():
    assert order(played(3, (0, 1, 19, 17), (1, 2, 30, 6), (2, 0, 20, 16))) == [1, 0, 2]
    assert order(played(3, (0, 1), (1, 2), (2, 0))) == [0, 1, 2]


def test_whoever_has_left_stands_last_and_not_on_the_podium():
    tournament = played(3, (0, 1), (0, 2), (2, 1)).with_entrant_out(0, "removed")
    assert order(tournament) == [2, 1, 0]
    assert [standing.number for standing in podium(tournament)] == [2, 1]
