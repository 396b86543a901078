"""Format 2 must open, whole, in every later version. Never edit its sample."""

from datetime import date
from pathlib import Path

from engine.club import devices, flut_puzzles
from engine.club.accounts import SshKey
from engine.club.identity import HostIdentity
from engine.service.deeds import Deeds
from engine.store import backup, health, kept_days, registry, usage
from tests.support.world import START, problems

SAMPLE = Path(__file__).with_name("sample_stores") / "format-2-backup.zip"
DAY = START.date()


def test_the_sample_has_every_kind_of_document_that_a_backup_can_hold():
    names = backup.read_backup(SAMPLE).store
    kinds = [kind for kind in registry.DOCUMENT_KINDS if kind in registry.BACKED_UP and kind.version == 2]
    assert [kind.path for kind in kinds if all(kind.key_in(name) is None for name in names)] == []


def test_the_sample_holds_all_that_it_was_given(store):
    store.restore(backup.read_backup(SAMPLE).store)
    assert (problems(store), list(health.unclaimed(store))) == ([], [])

    drip = store.users.find("drip")
    assert drip.sysop and devices.knows(drip, "a browser", START)
    assert drip.has_ssh_key(SshKey("ED25519", "SHA256:" + "k" * 43))
    assert [person.name for person in drip.ignored] == ["Dot"]
    assert store.users.find("Cid").banned and store.users.find("Trickle")
    kuebel = store.users.recognise(HostIdentity("bbs", "Other alias", "Test Caller", 7))
    assert [post.text for post in store.messages.mailbox(drip.id).wall_with(kuebel.id).posts] == [
        "Again tonight?"
    ]
    assert "message" in [notice.kind for notice in store.inboxes.notices(drip.id)]

    [live] = [game for game in store.games.of(drip)[0] if game.running]
    assert live.clock and [move.move for move in live.moves] == ["c3"]
    assert store.walls.get(str(live.id)).posts[0].text == "Grüße"
    assert [trophy.place for trophy in store.tournaments.trophies(drip.id)] == [1]
    assert all(game.start for game in store.tournaments.games_of(store.tournaments.get(1)).values())
    assert store.indexes.career(drip.id).climb.rung == 1
    assert {"champion", "first_win"} <= set(store.badges.held(drip.id))
    assert store.indexes.standings().season == 2
    assert store.indexes.standings().league.table[0].tag == "north"
    assert [link.tag for link in store.links.all().current] == ["north"]

    assert flut_puzzles.streak(drip, DAY) == 1
    assert (store.stars.ranking().top[0].stars, len(store.solitaire.daily(DAY))) == (3, 1)
    assert store.boards.authors() == {kuebel.id}
    assert kept_days.is_kept(store.folder, date(2026, 12, 26))

    assert [ban.network for ban in Deeds(store).address_bans()] == ["192.0.2.0/24"]
    assert usage.calls_on(store.usage(), DAY) == usage.Calls(2, 2, {"ssh": 1, "door": 1})
