from engine.store import topics
from engine.store.journal import JournalReader
from tests.support.world import START, account, open_store, problems


def arrive(store, name, game=0):
    person = account(store, name).person
    listing = store.presence.new_listing(person.id, game)
    store.presence.arrive(listing, person, START)
    return listing


def test_presence_tells_who_is_at_which_board_and_announces_each_change(store):
    other = open_store(store.folder.root)
    arrive(store, "Drip")
    arrive(other, "Drop")
    journal = JournalReader(store.folder.disk)
    listing = arrive(other, "Drop", game=7)
    assert journal.changed() == {topics.PRESENCE, topics.board(7)}
    assert {visit.person.name: visit.game for visit in store.presence.visits()} == {"Drip": None, "Drop": 7}
    assert [person.name for person in store.presence.at_board(7)] == ["Drop"]
    assert store.presence.is_on(listing) and problems(store) == []

    other.presence.leave(listing)
    assert journal.changed() == {topics.PRESENCE, topics.board(7)}
    assert store.presence.at_board(7) == [] and not store.presence.is_on(listing)


def test_the_callers_of_a_dead_process_are_gone_at_once_and_swept_with_an_announcement(store):
    other = open_store(store.folder.root)
    listing = arrive(other, "Drop", game=7)
    assert store.presence.at_board(7) and not store.presence.has_lost_a_process()
    other.presence.close()
    journal = JournalReader(store.folder.disk)
    assert store.presence.at_board(7) == [] and not store.presence.is_on(listing)
    assert store.presence.has_lost_a_process()
    store.presence.sweep()
    assert topics.board(7) in journal.changed()
    assert not store.presence.has_lost_a_process()
    assert list((store.folder.root / "online").iterdir()) == []
