import random
from datetime import timedelta

import pytest

from engine.store.indexes import Indexes
from tests.support.world import START, count_results, finish, new_game, pour, resigned


def points(store, pace="turns"):
    return {rating.person.name: rating.points for rating in store.indexes.standings().top[pace]}


def lost_by(store, game, *names, now=START):
    game = resigned(store, game, *names, now=now)
    count_results(store)
    return game


def test_elo_for_two_and_pace_apart(store):
    lost_by(store, new_game(store, "Drip", "Drop"), "Drop")
    lost_by(store, new_game(store, "Drip", "Drop"), "Drip")
    daily = pour(store, new_game(store, "Drip", "Drop", pace="daily"), "a1", "c3")
    lost_by(store, daily, "Drip", now=START + timedelta(days=1))
    assert points(store) == {"Drop": pytest.approx(1501.47), "Drip": pytest.approx(1498.53)}
    assert points(store, "daily") == {"Drop": 1516, "Drip": 1484}


def test_with_more_players_each_pair_is_a_match_and_leaving_early_places_last(store):
    lost_by(store, new_game(store, "Drip", "Drop", "Spill"), "Spill", "Drip")
    assert points(store) == {"Drop": 1516, "Drip": 1500, "Spill": 1484}


def test_beating_the_computer_earns_no_rating(store):
    for _ in range(3):
        finish(store, new_game(store, "Drip", "easy"))
    assert points(store) == {} and len(store.indexes.standings().news) == 3


def test_the_hall_has_the_longest_chain_and_the_biggest_win(store):
    game = pour(store, new_game(store, "Drip", "Drop"), "b2", "a2", "b2", "a2", "b2")
    lost_by(store, game, "Drop")
    standings = store.indexes.standings()
    assert [(feat.person.name, feat.size) for feat in standings.chains + standings.wins] == [("Drip", 2)] * 2


def test_a_season_crowns_its_leader_and_starts_afresh(store):
    lost_by(store, new_game(store, "Drip", "Drop"), "Drop")
    store.indexes.start_season(START + timedelta(hours=1))
    lost_by(store, new_game(store, "Drip", "Drop"), "Drip", now=START + timedelta(hours=2))
    standings = store.indexes.standings()
    assert (standings.season, points(store)) == (2, {"Drop": 1516, "Drip": 1484})
    assert [(champion.season, champion.rating.person.name) for champion in standings.champions] == [
        (1, "Drip")
    ]


def test_counting_late_or_out_of_order_equals_a_rebuild(store):
    rng, games = random.Random(1), []
    for minute in range(12):
        game = new_game(store, *rng.sample(["Drip", "Drop", "Spill", "Splash"], rng.randint(2, 3)))
        games.append(
            pour(store, game, *[rng.choice] * 30, now=START + timedelta(minutes=minute + rng.randrange(3)))
        )
        if rng.random() < 0.4:
            count_results(store)
    count_results(store)
    counted = store.indexes.standings(), store.indexes.ledger(), store.indexes.games()
    store.indexes.rebuild()
    assert counted == (store.indexes.standings(), store.indexes.ledger(), store.indexes.games())
    assert len(counted[0].news) == 12


def test_only_the_winner_is_given_a_win(store):
    for loser in ("Drop", "Drop", "Drip"):
        lost_by(store, new_game(store, "Drip", "Drop"), loser)
    table = store.indexes.standings().top["turns"]
    assert [(rating.person.name, rating.wins, rating.games) for rating in table] == [
        ("Drip", 2, 3),
        ("Drop", 1, 3),
    ]


def test_the_hall_lists_each_callers_best_feat_with_the_greatest_first(store):
    rng, leads, chains = random.Random(3), {}, {}
    for _ in range(12):
        game = finish(
            store, new_game(store, *rng.sample(["Drip", "Drop", "Spill"], 2), size=5), choose=rng.choice
        )
        scores = game.result.scores
        for index, person in enumerate(game.people.values()):
            leads[person.name] = max(leads.get(person.name, 0), scores[index] - scores[1 - index])
            chains[person.name] = max(chains.get(person.name, 0), game.result.chains[index])
    standings = store.indexes.standings()
    for feats, expected in ((standings.wins, leads), (standings.chains, chains)):
        assert {feat.person.name: feat.size for feat in feats} == expected
        assert [feat.size for feat in feats] == sorted(expected.values(), reverse=True)


def test_games_that_end_in_order_are_counted_without_a_rebuild(store, monkeypatch):
    lost_by(store, new_game(store, "Drip", "Drop"), "Drop")
    store.indexes.start_season(START + timedelta(hours=1))
    monkeypatch.delattr(Indexes, "rebuild")
    for hours in (2, 3):
        lost_by(store, new_game(store, "Drip", "Drop"), "Drop", now=START + timedelta(hours=hours))
        store.games.cancel(new_game(store, "Drip", "Drop").id, START)
        count_results(store)
    assert [rating.games for rating in store.indexes.standings().top["turns"]] == [2, 2]
