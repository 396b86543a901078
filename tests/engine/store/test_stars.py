import random
from datetime import timedelta

from engine.club import stars
from engine.store.registry import OUTBOX, STAR_RANKING
from engine.store.users import Users
from tests.support.world import START, account, solve


def deliver(store):
    assert store.deliver_events(lambda _: {}) == []


def leaders(store):
    return [(collector.person.name, collector.stars) for collector in store.stars.ranking().top]


def test_counting_solves_one_by_one_equals_a_rebuild(store, monkeypatch):
    monkeypatch.setattr(stars, "TOP_KEPT", 3)
    rng = random.Random(3)
    users = [account(store, f"Drop{number}") for number in range(7)]
    boards = store.boards.collection()[:5]
    for step in range(60):
        user = rng.choice(users)
        solve(store, user, rng.choice(boards), helped=rng.random() < 0.5, now=START + timedelta(step // 4))
        if step % 9 == 8:
            store.users.rename(user.id, f"Spill{step}")
        if step == 40:
            store.delete_account(store.stars.ranking().top[0].person.id, START)
            users = list(store.users.all())
        if step % 3 == 2:
            deliver(store)
            assert store.stars.ranking() == store.stars.rebuild()
    assert len(store.stars.ranking().top) == 3 and store.stars.ranking().size == 6


def test_equal_stars_share_a_place_and_the_earlier_is_listed_first(store):
    first, second, *_ = store.boards.collection()
    solve(store, account(store, "Drop"), first, now=START + timedelta(1))
    solve(store, account(store, "Drip"), second)
    solve(store, account(store, "Spill"), first, helped=True)
    solve(store, account(store, "Daily"), store.boards.daily(START.date()))
    deliver(store)
    assert leaders(store) == [("Drip", 3), ("Drop", 3), ("Spill", 1)]
    assert [store.stars.ranking().place_with(stars) for stars in (3, 1)] == [1, 3]


def test_a_solve_reads_no_other_account(store, monkeypatch):
    first, second, *_ = store.boards.collection()
    solve(store, account(store, "Drip"), first)
    deliver(store)
    solve(store, account(store, "Drip"), second)
    monkeypatch.delattr(Users, "all")
    deliver(store)
    assert leaders(store) == [("Drip", 6)]


def test_a_damaged_ranking_or_outbox_loses_no_star_and_doubles_none(store):
    first, second, *_ = store.boards.collection()
    solve(store, account(store, "Drip"), first)
    (store.folder.root / STAR_RANKING.file()).write_text("{")
    assert leaders(store) == [("Drip", 3)]
    deliver(store)
    solve(store, account(store, "Drip"), second)
    (store.folder.root / OUTBOX.file()).write_text("{")
    deliver(store)
    assert store.stars.ranking().callers == {6: 1}
