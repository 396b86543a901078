import random
from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine.club.ladder import RIVALS, SEATS, Climb, LadderTable, Star, lot_for
from engine.errors import Refused
from engine.flut.game import Origin
from engine.names import Person
from tests.support.climbing import beat, ladder_game, pours_to_a_win
from tests.support.world import START, account, count_results, new_game, open_store, pour, proposal_for

TOMORROW = START + timedelta(days=1)


def climb_of(store, name):
    return store.indexes.career(account(store, name).id).climb


def table_of(store):
    table = store.indexes.standings().ladder
    return [(table.place_of(one.climb), one.person.name, one.climb.rung) for one in table.top]


def test_a_win_opens_the_next_rival_and_is_news(store):
    game = beat(store, "Drip", 1)
    assert game.origin == Origin("ladder", source=1) and not game.rated
    climb = climb_of(store, "Drip")
    assert (climb.rung, climb.next_rival, climb.is_open(2), climb.is_open(3)) == (1, 2, True, False)
    assert store.indexes.standings().news[0].highlights[0].kind == "rung"


def test_the_seats_swap_for_the_second_star_and_a_third_win_earns_nothing(store):
    assert [list(beat(store, "Drip", 1).people) for _ in range(3)] == [[1], [2], [2]]
    assert climb_of(store, "Drip").stars == (Star(1, 1), Star(1, 2))


def test_a_loss_practice_or_a_game_outside_the_ladder_wins_no_star(store):
    drip = account(store, "Drip").id
    lost = ladder_game(store, "Drip", 1)
    pour(store, lost, *pours_to_a_win(lost, 2))
    store.games.make_practice(ladder_game(store, "Drip", 1).id, drip, START)
    assert beat(store, "Drip", 1).result.excluded == "practice"
    outside = new_game(store, "Drip", 1, size=6)
    pour(store, outside, *pours_to_a_win(outside, 1))
    count_results(store)
    assert climb_of(store, "Drip") == Climb() and table_of(store) == []


def test_one_leap_a_day_and_a_won_leap_opens_all_below(store):
    leap = ladder_game(store, "Drip", 7)
    with pytest.raises(Refused, match="leap_used"):
        ladder_game(store, "Drip", 5)
    assert ladder_game(store, "Drip", 7) == leap
    assert ladder_game(store, "Drip", 9, TOMORROW).running
    beat(store, "Drip", 7, TOMORROW)
    assert [ladder_game(store, "Drip", rival, TOMORROW).running for rival in (2, 8)] == [True, True]


def test_a_win_that_is_not_counted_yet_opens_the_next_rival_and_swaps_the_seats(store):
    game = ladder_game(store, "Drip", 1)
    pour(store, game, *pours_to_a_win(game, 1))
    rematch = store.rematch(game.id, account(store, "Drip").id, START)
    assert rematch.origin == game.origin and list(rematch.people) == [2]
    ladder_game(store, "Drip", 2)
    assert account(store, "Drip").leap_day is None


def test_the_ladder_takes_no_room_from_other_games_but_keeps_the_hourly_limit(tmp_path):
    store = open_store(tmp_path, games_per_caller=1, new_games_per_hour=3)
    ladder_game(store, "Drip", 1)
    store.seating.start(account(store, "Drip").id, proposal_for(store, "Drip", "easy"), START)
    ladder_game(store, "Drip", 2)
    with pytest.raises(Refused, match="too_many_new_games"):
        store.seating.start(account(store, "Drip").id, proposal_for(store, "Drip", None), START)


def test_the_table_is_the_same_after_a_rebuild_and_follows_a_void_and_a_deletion(store):
    wins = [("Drip", 1), ("Drop", 1), ("Spill", 4), ("Drop", 2), ("Drip", 2), ("Splash", 1)]
    games = [beat(store, name, rival, START + timedelta(minutes=n)) for n, (name, rival) in enumerate(wins)]
    assert table_of(store) == [(1, "Spill", 4), (2, "Drop", 2), (2, "Drip", 2), (4, "Splash", 1)]
    counted = store.indexes.standings()
    store.rebuild()
    assert store.indexes.standings() == counted

    store.games.void(games[3].id)
    count_results(store)
    assert table_of(store) == [(1, "Spill", 4), (2, "Drip", 2), (3, "Drop", 1), (3, "Splash", 1)]
    store.delete_account(account(store, "Spill").id, TOMORROW)
    store.indexes.start_season(TOMORROW)
    assert table_of(store) == [(1, "Drip", 2), (2, "Drop", 1), (2, "Splash", 1)]


def test_the_table_stays_small_and_knows_the_place_of_those_below_its_top():
    rng, table, climbs = random.Random(1), LadderTable(), {}
    for _ in range(3000):
        person = Person(f"{rng.randrange(500):016x}", "Drip", "net")
        before = climbs.get(person.id, Climb())
        star = Star(rng.choice(RIVALS), rng.choice(SEATS))
        if star not in before.stars:
            climbs[person.id] = Climb((*before.stars, star))
            table = table.with_step(person, before, climbs[person.id], most_listed=10)
    merits = sorted(((climb.rung, len(climb.stars)) for climb in climbs.values()), reverse=True)
    assert [(one.climb.rung, len(one.climb.stars)) for one in table.top] == merits[:10]
    assert table.size == len(climbs)
    for climb in climbs.values():
        assert table.place_of(climb) == merits.index((climb.rung, len(climb.stars))) + 1


def test_only_a_strong_rival_of_the_ladder_opens_by_lot_and_only_twice(store):
    weak, outside = ladder_game(store, "Drip", 1), new_game(store, "Drip", 10, size=6)
    assert [lot_for(pour(store, game, "a1"), 2) for game in (weak, outside)] == [[], []]
    game, sizes = ladder_game(store, "Drip", 10), []
    for own, reply in (("a1", "f6"), ("a2", "f5"), ("a3", "f4")):
        game = pour(store, game, own)
        sizes.append(len(lot_for(game, 2)))
        game = pour(store, game, reply)
    assert sizes == [35, 33, 0]


def test_from_the_top_the_next_rival_is_the_lowest_with_a_star_left():
    assert Climb((Star(1, 1), Star(1, 2), Star(10, 1))).next_rival == 2


@pytest.mark.parametrize("source", [None, 2, 11])
def test_a_stored_ladder_game_must_be_against_its_rival(store, source):
    game = ladder_game(store, "Drip", 1)
    with pytest.raises(ValueError, match="not a duel"):
        replace(game, origin=Origin("ladder", source=source)).check()
