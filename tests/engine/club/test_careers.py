import random
import shutil
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest

from engine.club.careers import Career, volume_of
from engine.club.ratings import RatingChange
from engine.store.indexes import Indexes
from tests.support.disks import contents, room_for_only
from tests.support.world import (
    START,
    account,
    count_results,
    finish,
    new_game,
    open_store,
    pour,
    problems,
    resigned,
)

SAMPLES = Path(__file__).parents[1] / "store/sample_stores"


def beats(store, winner, loser, day=0):
    now = START + timedelta(days=day)
    game = resigned(store, new_game(store, winner, loser, now=now), loser, now=now)
    count_results(store)
    return game


def career(store, name):
    return store.indexes.career(account(store, name).id)


def latest_highlights(store):
    return {highlight.kind: highlight.size for highlight in store.indexes.standings().news[0].highlights}


def test_a_game_keeps_its_rating_change_long_after_it_has_left_the_news(store, monkeypatch):
    monkeypatch.setattr("engine.club.tally.NEWS_KEPT", 2)
    first = beats(store, "Drip", "Drop")
    for _ in range(3):
        beats(store, "Drop", "Drip")
    store.indexes.start_season(START + timedelta(hours=1))
    beats(store, "Drip", "Drop", day=1)
    drip = career(store, "Drip")
    assert drip.appearance_in(first.id).rating == RatingChange(1500, 1516, None, 1)
    assert drip.games[1].rating == RatingChange(1516, 1498.53, 1, 2)
    assert [appearance.season for appearance in drip.games] == [1, 1, 1, 1, 2]
    assert drip.games[-1].rating.before == 1500


def test_newcomers_streaks_and_upsets_are_noticed(store):
    beats(store, "Drip", "Drop")
    assert latest_highlights(store) == {"took_lead": 1516, "first_game": 0, "first_win": 0}
    beats(store, "Drip", "Drop")
    assert latest_highlights(store) == {}
    beats(store, "Drip", "Drop")
    assert latest_highlights(store) == {"streak_record": 3}
    beats(store, "Drip", "Drop")
    beats(store, "Drop", "Drip")
    assert latest_highlights(store) == {"upset": 112, "ended_streak": 4, "first_win": 0}
    assert (career(store, "Drip").streak, career(store, "Drip").best_streak) == (0, 4)
    for _ in range(2):
        beats(store, "Drop", "Spill")
    assert latest_highlights(store) == {"streak": 3}
    assert [(feat.person.name, feat.size) for feat in store.indexes.standings().streaks] == [
        ("Drip", 4),
        ("Drop", 3),
    ]


def test_games_against_the_computer_neither_make_nor_end_a_streak(store):
    for _ in range(2):
        beats(store, "Drip", "Drop")
    rng, winners = random.Random(1), set()
    while len(winners) < 2:
        game = finish(store, new_game(store, "Drip", "easy"), choose=rng.choice)
        count_results(store)
        winners.update(game.result.winners)
        assert career(store, "Drip").streak == 2
        assert not {"streak", "streak_record"} & latest_highlights(store).keys()
    assert store.indexes.standings().streaks == ()


def test_a_record_must_be_beaten_and_an_own_best_is_told_apart(store):
    def wins_with_a_chain_of_two(name):
        game = pour(store, new_game(store, name, "Drop"), "b2", "a2", "b2", "a2", "b2")
        resigned(store, game, "Drop")
        count_results(store)
        return {kind: size for kind, size in latest_highlights(store).items() if size == 2}

    beats(store, "Spill", "Drop")
    assert wins_with_a_chain_of_two("Drip") == {"chain_record": 2, "lead_record": 2}
    assert wins_with_a_chain_of_two("Spill") == {"best_chain": 2, "best_lead": 2}
    assert wins_with_a_chain_of_two("Drip") == {}


@pytest.mark.parametrize("top_kept", [1, 100])
def test_movement_is_measured_from_before_the_latest_week_of_play(store, monkeypatch, top_kept):
    monkeypatch.setattr("engine.club.tally.TOP_KEPT", top_kept)
    beats(store, "Drip", "Drop")
    beats(store, "Drop", "Drip", day=7)
    beats(store, "Drop", "Spill", day=13)
    places = [store.indexes.places(account(store, name).id) for name in ("Drop", "Drip", "Spill")]
    assert [(place.rank, place.of, place.earlier_rank) for [place] in places] == [
        (1, 3, 2),
        (2, 3, 1),
        (3, 3, None),
    ]
    assert store.indexes.places(account(store, "Splash").id) == []


def test_a_voided_game_leaves_every_career(store):
    store.games.void(beats(store, "Drip", "Drop").id)
    count_results(store)
    assert career(store, "Drip") == Career()
    assert list(store.folder.root.glob("index/careers*")) == []


def test_counting_game_by_game_equals_a_rebuild(store, monkeypatch):
    monkeypatch.setattr("engine.club.tally.TOP_KEPT", 2)
    rng, names = random.Random(2), ["Drip", "Drop", "Spill", "Splash", "Gone"]
    for day in range(30):
        now = START + timedelta(days=day)
        players = [rng.choice(names)]
        players += rng.sample([name for name in (*names, "easy") if name not in players], rng.randint(1, 2))
        pour(store, new_game(store, *players, now=now), *[rng.choice] * 40, now=now)
        with monkeypatch.context() as patch:
            patch.delattr(Indexes, "_worked_out")
            count_results(store)
        if day == 8:
            store.indexes.start_season(now + timedelta(hours=1))
        if day == 15:
            store.delete_account(account(store, names.pop()).id, now)
    counted = contents(store.folder.root / "index")
    shutil.rmtree(store.folder.root / "index")
    store.indexes.rebuild()
    assert contents(store.folder.root / "index") == counted


@pytest.mark.parametrize("damage", [None, b"junk"])
@pytest.mark.parametrize("found_by", ["a look", "the next game"])
def test_lost_or_damaged_careers_are_rebuilt(store, damage, found_by):
    beats(store, "Drip", "Drop")
    before = career(store, "Drip")
    path = store.folder.root / f"index/careers-{volume_of(account(store, 'Drip').id)}.json"
    path.write_bytes(damage) if damage else path.unlink()
    with room_for_only(0):
        assert career(store, "Drip") == before
    if found_by == "the next game":
        beats(store, "Drip", "Drop")
    assert career(store, "Drip").games[0] == before.games[0]
    assert path.exists() and problems(store) == []


@pytest.mark.parametrize("lost_game", [None, 3])
def test_format_1_gains_careers_and_keeps_its_ratings(tmp_path, lost_game):
    with zipfile.ZipFile(SAMPLES / "format-1-backup.zip") as archive:
        archive.extractall(tmp_path)
    (tmp_path / f"games/{lost_game}.json").unlink(missing_ok=True)
    store = open_store(tmp_path)
    ratings, top = store.indexes.ledger().ratings, store.indexes.standings().top
    account(store, "Newcomer")
    assert (store.indexes.ledger().ratings, store.indexes.standings().top) == (ratings, top)
    assert career(store, "Strauß").appearance_in(1).rating.after == 1516
    assert store.indexes.standings().news[-1].highlights
