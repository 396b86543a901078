"""Opening and entering tournaments, and the director at work on a store."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from engine.club import tournament_entry
from engine.club.crosstable import standings
from engine.errors import Refused
from engine.store import backup
from tests.support.climbing import beat
from tests.support.tournaments import (
    NAMES,
    decide_round,
    games_of_round,
    opened,
    play_out,
    play_round,
    started,
)
from tests.support.world import START, account, deliver_events, pour, problems, resigned

FOUR, EIGHT = NAMES[:4], NAMES[:8]
DAY = timedelta(days=1)


@pytest.fixture
def store(world):
    return world.store


def after(world, time):
    """Lets the time pass, and has the director look as a referee would."""
    world.now += time
    if world.store.director.inspect(1, world.now).is_due:
        world.store.director.advance(1, world.now)
    return world.store.tournaments.get(1)


def points(tournament):
    table = standings(tournament)
    return {one.entrant.seat.person.name: one.points for one in table if one.entrant.seat.person}


def left(tournament):
    return {entrant.seat.person.name: entrant.left for entrant in tournament.entrants if entrant.left}


def notices(store, name):
    return [(notice.kind, notice.figure) for notice in store.inboxes.notices(account(store, name).id)]


def refused(reason):
    return pytest.raises(Refused, match=reason)


# Entry


def test_it_starts_when_entry_closes_and_each_pair_plays_one_start_from_both_seats(world, store):
    opened(store, *NAMES[:5])
    assert after(world, 6 * DAY).state == "open"
    assert after(world, DAY).state == "running"
    games = games_of_round(store, 1)
    starts = {tuple(person.name for person in game.people.values()): game.start for game in games}
    assert len(games) == len(starts) == 20
    assert all(start and start == starts[second, first] for (first, second), start in starts.items())
    assert notices(store, "Ada") == [("tournament_round", 1)]
    with refused("entry_closed"):
        store.tournaments.enter(1, account(store, "Late").id)


def test_rivals_fill_a_small_field_up_to_the_best_callers_next(store):
    beat(store, "Bea", 4)
    assert [entrant.seat.computer for entrant in started(store, "Ada").entrants] == [None, 3, 2, 1]
    assert [entrant.seat.computer for entrant in started(store, "Ada", "Bea").entrants] == [None, None, 5, 4]


def test_one_that_nobody_is_in_is_called_off_at_its_start(world, store):
    opened(store, "Ada")
    store.tournaments.withdraw_entry(1, account(store, "Ada").id)
    with refused("nobody_entered"):
        store.director.start_now(1, None, START)
    assert after(world, 7 * DAY).state == "cancelled"


def test_a_caller_has_one_tournament_at_a_time_and_opens_one_a_day(store):
    ada, bea = account(store, "Ada").id, account(store, "Bea").id
    assert store.tournaments.open("Cup", ada, 3, START).has_caller(ada)
    with refused("hosting_already"):
        store.tournaments.open("Cup", ada, 3, START + 2 * DAY)
    for hosts_right in (store.tournaments.call_off, store.director.start_now):
        with refused("not_its_host"):
            hosts_right(1, bea, START)
    store.tournaments.call_off(1, ada, START)
    with refused("hosted_today"):
        store.tournaments.open("Cup", ada, 3, START)
    assert store.tournaments.open("Cup", ada, 3, START + DAY).id == 2


def test_the_limits_on_a_caller_a_field_and_the_board(store, monkeypatch):
    monkeypatch.setattr(tournament_entry, "LARGEST_FIELD", 2)
    monkeypatch.setattr(tournament_entry, "MOST_UNFINISHED", 4)
    ada = account(store, "Ada").id
    for _ in range(3):
        opened(store, "Ada", "Ada", "Bea")
    with refused("entered_too_many"):
        store.tournaments.enter(opened(store).id, ada)
    with refused("tournament_full"):
        store.tournaments.enter(1, account(store, "Cid").id)
    with refused("too_many_tournaments"):
        store.tournaments.open("Cup", account(store, "Cid").id, 3, START)


def test_a_title_is_one_short_line_of_text(store):
    assert opened(store, title=" Big\x1b[2J\r\n\u202eCup ").title == "Big[2J Cup"
    for title, reason in (("\x07 ", "no_title"), ("x" * 25, "too_long")):
        with refused(reason):
            opened(store, title=title)


def test_the_monthly_one_opens_a_week_ahead_and_once_even_if_it_is_cancelled(store):
    for now in (START, START, START + DAY, START + 2 * DAY, START + 20 * DAY):  # from 23 March
        store.director.open_monthly(now)
    march, april = store.tournaments.index().summaries
    assert (march.month.month, march.starts) == (3, START + 3 * DAY)
    assert (april.month.month, april.starts) == (4, datetime(2026, 3, 31, 22, tzinfo=UTC))
    store.tournaments.cancel(april.id, START)
    assert not store.director.is_monthly_due(START + 20 * DAY)


# Play


def test_a_swiss_pairs_the_leaders_in_its_second_round_and_ends_with_trophies(store):
    started(store, *EIGHT)
    tournament = decide_round(store, 1, EIGHT)
    assert (tournament.state, len(tournament.rounds)) == ("running", 2)
    leader, *others = (
        standing.number for standing in standings(replace(tournament, rounds=tournament.rounds[:1]))
    )
    met = {fixture.entrants for fixture in tournament.rounds[0].fixtures}
    nearest = next(other for other in others if (leader, other) not in met)
    assert (leader, nearest) in [fixture.entrants for fixture in tournament.rounds[1].fixtures]

    tournament = decide_round(store, 1, EIGHT)
    assert tournament.state == "finished" and points(tournament)["Ada"] == 16
    assert [trophy.place for trophy in store.tournaments.trophies(account(store, "Ada").id)] == [1]
    assert store.tournaments.trophies(account(store, "Hal").id) == []
    assert notices(store, "Ada") == [("tournament_round", 2), ("tournament_result", 1)]
    assert store.director.advance(1, START + 99 * DAY) == tournament
    assert not store.needs_director()


def test_games_between_rivals_score_but_make_no_news(store):
    started(store, "Ada")
    tournament = play_round(store, 1)
    assert sum(standing.points for standing in standings(tournament)) == 2 * 12
    counted = store.indexes.standings()
    assert len(counted.news) == 6
    store.rebuild()
    assert store.indexes.standings() == counted


def test_callers_who_call_once_a_day_and_never_meet_play_a_swiss_out_within_a_month(world, store):
    started(store, *NAMES[:7])
    for visit in range(7 * 28):
        if after(world, DAY / 7).is_over:
            break
        for game in games_of_round(store, 1, NAMES[visit % 7]):
            while store.schedule.awaited(game, world.now) == [
                game.seat_of(account(store, NAMES[visit % 7]).id)
            ]:
                game = pour(store, game, _fullest_bucket(game), now=world.now)
    tournament = after(world, timedelta(hours=8))
    assert tournament.state == "finished" and left(tournament) == {}
    assert Counter(number for one in tournament.rounds for number in one.byes).most_common(1)[0][1] == 1


def _fullest_bucket(game):
    return lambda pours: max(pours, key=lambda field: game.position[field].thirds)


def test_no_shows_lose_their_games_win_nothing_from_each_other_and_are_not_paired_again(world, store):
    started(store, *EIGHT)
    absent = {person.name for person in games_of_round(store, 1)[0].people.values()}
    for game in games_of_round(store, 1):
        names = [person.name for person in game.people.values()]
        if not absent.intersection(names):
            play_out(store, game)
        elif names[0] not in absent:
            pour(store, game, min)
    assert len(after(world, 3 * DAY).rounds) == 1
    tournament = after(world, DAY)
    assert left(tournament) == dict.fromkeys(absent, "absent")
    assert [points(tournament)[name] for name in absent] == [0, 0]
    assert {person.name for game in games_of_round(store, 1) for person in game.people.values()} == set(
        EIGHT
    ) - absent


def test_if_nobody_shows_up_there_is_no_winner(world, store):
    started(store, *FOUR)
    assert after(world, 4 * DAY).state == "cancelled"
    assert store.tournaments.summary(1).podium == ()


def test_when_the_round_is_over_the_slower_caller_loses_even_if_it_is_not_their_turn(world, store):
    started(store, *FOUR)
    slow_game, *others = games_of_round(store, 1)
    for game in others:
        play_out(store, game)
    for _ in range(3):
        after(world, 3.5 * DAY)
        slow_game = pour(store, slow_game, min, min, now=world.now)
    after(world, 3 * DAY)
    pour(store, slow_game, min, now=world.now)
    assert after(world, DAY / 2).state == "finished"
    assert store.games.get(slow_game.id).result.winners == (2,)


def test_rivals_are_left_to_finish_when_the_round_is_over(world, store):
    started(store, "Ada")
    for game in games_of_round(store, 1, "Ada"):
        play_out(store, game)
    assert after(world, 30 * DAY).state == "running"
    assert play_round(store, 1, world.now).state == "finished"


def test_time_in_which_the_server_was_down_is_given_back_to_a_round(world, store):
    started(store, *FOUR)
    store.clock.serving = True
    tournament = after(world, 20 * DAY)
    assert tournament.state == "running" and all(game.running for game in games_of_round(store, 1))


# Entrants who go


def withdraw(store, id):
    store.director.withdraw(1, id, START)


def ban(store, id):
    store.users.update(id, lambda user: replace(user, banned=True))


def delete(store, id):
    store.delete_account(id, START)
    deliver_events(store)


@pytest.mark.parametrize(("leave", "why"), [(withdraw, "withdrew"), (ban, "removed"), (delete, "removed")])
def test_a_leader_who_goes_loses_their_games_and_is_not_paired_again(world, store, leave, why):
    started(store, *EIGHT)
    own_games = games_of_round(store, 1, "Ada")
    leave(store, account(store, "Ada").id)
    assert left(after(world, 0 * DAY)) == {"Ada": why}
    assert not any(store.games.get(game.id).running for game in own_games)
    decide_round(store, 1, EIGHT)
    assert all(person.name != "Ada" for game in games_of_round(store, 1) for person in game.people.values())
    tournament = decide_round(store, 1, EIGHT)
    assert tournament.state == "finished" and list(points(tournament))[-1] == "Ada"
    assert problems(store) == []


@pytest.mark.parametrize("leave", [ban, delete])
def test_a_caller_who_goes_before_the_start_leaves_no_trace(world, store, leave):
    opened(store, "Ada", "Bea")
    leave(store, account(store, "Ada").id)
    assert list(points(after(world, 7 * DAY))) == ["Bea"]


def test_the_last_caller_left_in_a_swiss_wins_without_a_second_round_of_games(store):
    started(store, *EIGHT)
    for name in EIGHT[1:]:
        ban(store, account(store, name).id)
    store.director.advance(1, START)
    assert [seat.person.name for seat in store.tournaments.summary(1).podium] == ["Ada"]


def test_a_renamed_caller_plays_on_and_keeps_the_trophy(store):
    started(store, *FOUR)
    ada = store.users.rename(account(store, "Ada").id, "Adele")
    decide_round(store, 1, FOUR)
    assert [trophy.place for trophy in store.tournaments.trophies(ada.id)] == [1]


# The sysop


def test_a_void_game_scores_for_nobody_even_in_an_earlier_round_but_not_after_the_end(store):
    started(store, *EIGHT)
    first, second, *_ = games_of_round(store, 1, "Ada")
    for game in (first, second):
        resigned(store, game, *(person.name for person in game.people.values() if person.name != "Ada"))
    assert points(decide_round(store, 1, EIGHT))["Ada"] == 8
    store.games.void(first.id)
    deliver_events(store)
    assert points(store.tournaments.get(1))["Ada"] == 6
    finished = decide_round(store, 1, EIGHT)
    store.games.void(second.id)
    deliver_events(store)
    assert store.tournaments.get(1) == finished


def test_a_game_given_up_at_once_scores_until_it_is_voided(store):
    started(store, *FOUR)
    game, *_ = games_of_round(store, 1)
    assert not store.games.resign(game.id, game.people[1].id, START).result.counts
    deliver_events(store)
    assert sum(points(store.tournaments.get(1)).values()) == 2
    store.games.void(game.id)
    deliver_events(store)
    assert sum(points(store.tournaments.get(1)).values()) == 0


def test_a_reopened_game_is_awaited_again_while_its_round_lasts(world, store):
    started(store, *FOUR)
    late, *others = games_of_round(store, 1)
    world.now += 2 * DAY
    for game in others:
        pour(store, game, min, min, now=world.now)
    assert sum(points(after(world, 2 * DAY)).values()) == 2
    store.games.reopen(late.id, world.now)
    for game in others:
        play_out(store, store.games.get(game.id), world.now)
    deliver_events(store)
    tournament = store.tournaments.get(1)
    assert (tournament.state, sum(points(tournament).values())) == ("running", 22)
    assert play_round(store, 1, world.now).state == "finished"


def test_a_game_that_is_reopened_after_its_round_changes_nothing_in_the_table(world, store):
    started(store, *EIGHT)
    late, *others = games_of_round(store, 1)
    for game in others:
        play_out(store, game)
    tournament = after(world, 4 * DAY)
    reopened = store.games.reopen(late.id, world.now)
    store.games.resign(reopened.id, reopened.people[2].id, world.now)
    deliver_events(store)
    assert store.tournaments.get(1) == tournament and len(tournament.rounds) == 2


def test_a_game_that_the_sysop_ends_scores_for_nobody(store):
    started(store, *FOUR)
    store.games.cancel(1, START)
    assert sum(points(decide_round(store, 1, FOUR)).values()) == 22


def test_cancelling_ends_its_games_and_takes_back_trophies(store):
    started(store, *FOUR)
    decide_round(store, 1, FOUR)
    started(store, *FOUR)
    for id in (1, 2):
        store.tournaments.cancel(id, START)
    assert store.tournaments.trophies(account(store, "Ada").id) == []
    assert store.indexes.games().unfinished == ()
    assert notices(store, "Ada").count(("tournament_off", 0)) == 2
    with refused("tournament_cancelled"):
        store.tournaments.cancel(1, START)


# Bad files


def test_a_damaged_game_is_awaited_until_the_round_is_over(world, store):
    started(store, *FOUR)
    for game in games_of_round(store, 1)[1:]:
        play_out(store, game)
    (world.data / "games/1.json").write_text("{")
    assert after(world, 13 * DAY).state == "running"
    assert after(world, DAY).state == "finished"


def test_a_caller_whose_account_is_damaged_sits_the_round_out(world, store):
    opened(store, *NAMES[:5])
    (world.data / f"users/{account(store, 'Ada').id}.json").write_text("{")
    assert len(after(world, 7 * DAY).rounds[0].fixtures) == 12


def test_a_damaged_tournament_holds_up_no_other_and_check_names_it(world, store):
    started(store, *FOUR)
    started(store, *FOUR)
    file = world.data / "tournaments/1.json"
    file.write_text(file.read_text().replace("[0,1]", "[0,9]").replace("[1,0]", "[9,0]"))
    assert decide_round(store, 2, FOUR).state == "finished"
    assert problems(store) == ["tournaments/1.json"]


def test_a_lost_index_is_worked_out_and_a_backup_holds_tournaments(world, store):
    started(store, *FOUR)
    files, index = backup.stored_files(store.folder), store.tournaments.index()
    (world.data / "index/tournaments.json").write_text("{")
    assert store.needs_director() and store.tournaments.index() == index
    assert decide_round(store, 1, FOUR).state == "finished"
    store.restore(files)
    assert store.tournaments.index() == index
    assert decide_round(store, 1, FOUR).state == "finished"
