import pytest

from engine.club.events import GameEnded
from engine.store import events
from engine.store.indexes import Indexes
from tests.support.disks import killed_at_each_step, room_for_only
from tests.support.world import (
    START,
    account,
    count_results,
    finish,
    new_game,
    open_store,
    pour,
    resigned,
)


@pytest.mark.parametrize("name", ["games", "ratings", "standings"])
@pytest.mark.parametrize("damage", [None, b"junk"])
def test_a_lost_or_damaged_index_is_rebuilt_and_the_damage_kept(store, name, damage):
    finish(store, new_game(store, "Drip", "Drop"))
    waiting, path = new_game(store, "Drip", None), store.folder.root / f"index/{name}.json"
    path.write_bytes(damage) if damage else path.unlink()
    assert store.indexes.games().waiting == (waiting.id,)
    assert finish(store, new_game(store, "Drip", "Drop")).id == 3
    assert [rating.games for rating in store.indexes.standings().top["turns"]] == [2, 2]
    assert [kept.read_bytes() for kept in path.parent.glob("*.damaged-*")] == [damage] * bool(damage)


def test_a_game_that_was_damaged_during_a_rebuild_is_listed_and_counted_once_mended(store):
    game, path = new_game(store, "Drip", None), store.folder.root / "games/1.json"
    whole = path.read_bytes()
    path.write_bytes(b"{")
    store.indexes.rebuild()
    path.write_bytes(whole)
    assert store.indexes.games().waiting == (game.id,)
    finish(store, store.seating.join(game.id, account(store, "Drop").id, START))
    assert [report.game for report in store.indexes.standings().news] == [game.id]


@pytest.mark.parametrize("name", ["games", "ratings", "standings"])
def test_a_lost_index_is_rebuilt_only_once(store, monkeypatch, name):
    def look(store):
        return store.indexes.games(), store.indexes.ledger(), store.indexes.standings()

    finish(store, new_game(store, "Drip", "Drop"))
    before = look(store)
    (store.folder.root / f"index/{name}.json").unlink()
    with room_for_only(0):
        assert look(store) == before
    assert look(store) == before
    monkeypatch.delattr(Indexes, "_worked_out")
    assert look(open_store(store.folder.root)) == before


def test_an_ended_game_that_could_not_be_read_when_it_was_due_is_counted_once_mended(store):
    game, path = resigned(store, new_game(store, "Drip", "Drop"), "Drop"), store.folder.root / "games/1.json"
    whole = path.read_bytes()
    path.write_bytes(b"{")
    count_results(store)
    path.write_bytes(whole)
    for _ in range(2):
        store.games.settle(game.id, START)
        count_results(store)
    assert [rating.games for rating in store.indexes.standings().top["turns"]] == [1, 1]


def test_each_consumer_sees_each_event_exactly_once_whenever_it_is_killed(store):
    voided = finish(store, new_game(store, "Drip", "Drop"))
    game = pour(store, new_game(store, "Drip", "Drop"), *[min] * 4)
    drip = game.origin.host

    def draw(store):
        return {"news.txt": repr([report.game for report in store.indexes.standings().news]).encode()}

    def work(root):
        store = open_store(root)
        with store.transaction():
            store.games.void(voided.id)
            store.games.resign(game.id, drip, START)
        store.deliver_events(draw)

    outcomes = set()
    for root in killed_at_each_step(store.folder.root, work):
        after = open_store(root)
        after.clock.keep()
        assert after.deliver_events(draw) == []
        games_rated = after.indexes.ledger().ratings["turns"][drip].games
        told = " ".join(notice.kind for notice in after.inboxes.notices(drip))
        outcomes.add(((root / "bulletins/news.txt").read_text(), games_rated, told))
        assert not after.has_events()
    assert outcomes == {("[1]", 1, ""), ("[2]", 1, "lead_lost game_voided")}


def test_a_consumer_that_fails_keeps_its_events_and_holds_up_no_other(store):
    game = resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    store.games.void(game.id)
    (store.folder.root / "seasons.json").write_text("{")
    errors = store.deliver_events(lambda _: {})
    assert ["seasons.json" in str(error) for error in errors] == [True, True]  # the badges need the standings
    assert store.events.waiting_for(events.STANDINGS)[0] == GameEnded(game.id)
    assert len(store.inboxes.notices(game.origin.host)) == 1


def test_a_damaged_outbox_stops_no_game_and_loses_no_rating(store):
    resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    (store.folder.root / "outbox.json").write_text("{")
    finish(store, new_game(store, "Drip", "Drop"))
    assert len(store.indexes.standings().news) == 2
    assert [path.read_text() for path in store.folder.root.glob("outbox.damaged-*")] == ["{"]
