from datetime import timedelta
from functools import partial

import pytest
from msgspec.structs import replace

from engine.club.ignoring import with_ignored
from engine.club.messages import MESSAGES_KEPT
from engine.club.notices import NOTICES_FROM_ONE_SENDER, Notice
from engine.errors import Refused
from engine.service.lookout import Lookout
from engine.store import registry, topics
from tests.engine.store.test_solitaire import BOARD, IN_THREE, IN_TWO
from tests.support.disks import killed_at_each_step
from tests.support.world import (
    START,
    account,
    deliver_events,
    new_game,
    open_store,
    pour,
    problems,
    resigned,
    solve,
)


def kinds(store, name):
    return [notice.kind for notice in store.inboxes.notices(account(store, name).id)]


def texts(store, owner, partner):
    wall = store.messages.mailbox(account(store, owner).id).wall_with(account(store, partner).id)
    return [post.text for post in wall.posts]


def write(store, sender, recipient, text="Hello", now=START):
    store.messages.send(account(store, sender).id, account(store, recipient).id, text, now)


def test_a_senders_notices_push_out_only_their_own(store):
    drip, pest = account(store, "Drip"), account(store, "Pest").person
    write(store, "Drop", "Drip")
    for game in range(100):
        store.inboxes.send(drip.id, Notice("declined", game, pest))
    assert kinds(store, "Drip") == ["message"] + ["declined"] * NOTICES_FROM_ONE_SENDER


def test_a_conversation_keeps_its_latest_messages_and_has_one_notice(store):
    for number in range(MESSAGES_KEPT + 1):
        write(store, "Drop", "Drip", str(number), START + timedelta(hours=number))
    assert texts(store, "Drip", "Drop") == texts(store, "Drop", "Drip") == list(map(str, range(1, 41)))
    assert kinds(store, "Drip") == ["message"] and problems(store) == []


def test_an_ignored_sender_keeps_their_copy_and_reaches_nobody(store):
    store.users.update(account(store, "Drip").id, partial(with_ignored, other=account(store, "Pest").person))
    write(store, "Pest", "Drip")
    assert texts(store, "Pest", "Drip") == ["Hello"]
    assert texts(store, "Drip", "Pest") == kinds(store, "Drip") == []


def test_messages_that_cannot_be_sent_say_why(tmp_path):
    store = open_store(tmp_path, posts_per_hour=1)
    store.users.update(account(store, "Gone").id, lambda user: replace(user, banned=True))
    for recipient, text, reason in [
        ("Drip", "Hi", "not_yourself"),
        ("Gone", "Hi", "cannot_be_reached"),
        ("Drop", "x" * 141, "too_long"),
    ]:
        with pytest.raises(Refused, match=reason):
            write(store, "Drip", recipient, text)
    write(store, "Drip", "Drop")
    with pytest.raises(Refused, match="too_many_posts"):
        write(store, "Drip", "Drop")


def test_a_deleted_account_takes_its_messages_along(store):
    write(store, "Drop", "Drip")
    store.delete_account(account(store, "Drip").id, START)
    assert store.folder.keys(registry.MAILBOX) == [account(store, "Drop").id]


def test_losing_the_lead_is_told_but_not_after_a_recount(store):
    resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    deliver_events(store)
    later = START + timedelta(minutes=1)
    second = resigned(store, new_game(store, "Drip", "Drop", now=later), "Drip", now=later)
    deliver_events(store)
    assert kinds(store, "Drip") == ["lead_lost"]
    store.games.void(second.id)
    deliver_events(store)
    assert kinds(store, "Drop") == ["game_voided"]


def test_a_look_reads_only_the_games_that_have_changed(store, monkeypatch):
    games = [new_game(store, "Drop", "Drip") for _ in range(3)]
    lookout = Lookout(store)
    lookout.look(account(store, "Drip"), set(), START)
    pour(store, games[1], "a1")
    read, readable = [], store.games.readable
    monkeypatch.setattr(store.games, "readable", lambda ids: read.extend(ids) or readable(ids))
    lookout.look(account(store, "Drip"), {topics.game(2)}, START)
    assert read == [2] and [(one.kind, one.subject) for one in lookout.of_games] == [("turn", 2)]


def test_a_lost_samotnik_record_is_told_unless_its_holder_has_bettered_it(store):
    solve(store, account(store, "Drip"), BOARD, IN_THREE)
    solve(store, account(store, "Drop"), BOARD, IN_TWO)
    assert kinds(store, "Drip") == ["record_lost"]
    store.solitaire.forget_record(BOARD)
    solve(store, account(store, "Drop"), BOARD, IN_THREE)
    solve(store, account(store, "Drop"), BOARD, IN_TWO)
    assert kinds(store, "Drop") == []


@pytest.mark.parametrize("first_to_count", ["ladder", "badges"])
def test_a_lost_lead_is_told_whichever_part_counts_the_result(store, first_to_count):
    resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    deliver_events(store)
    later = START + timedelta(minutes=1)
    resigned(store, new_game(store, "Drip", "Drop", now=later), "Drip", now=later)
    if first_to_count == "ladder":
        store.ladder.challenge(account(store, "Dew").id, 1, later)
    else:
        store.badges.award([])
    assert "lead_lost" in kinds(store, "Drip")


def test_a_kill_neither_loses_nor_doubles_a_notice(store):
    """The notice is there once if what it tells of has happened, and otherwise not at all."""
    resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    deliver_events(store)
    later = START + timedelta(minutes=1)
    game = pour(store, new_game(store, "Drip", "Drop", now=later), *[min] * 4, now=later)
    drip = account(store, "Drip")

    def work(root):
        store = open_store(root)
        write(store, "Drop", "Drip")
        store.games.resign(game.id, drip.id, later)
        deliver_events(store)

    outcomes = set()
    for root in killed_at_each_step(store.folder.root, work):
        after = open_store(root)
        after.clock.keep()
        deliver_events(after)
        happened = len(texts(after, "Drip", "Drop")), bool(after.games.get(game.id).result)
        outcomes.add((*happened, after.inboxes.notices(drip.id)[-1].number if happened[0] else 0))
        assert kinds(after, "Drip") == ["message", "lead_lost"][: sum(happened)]
    assert outcomes == {(0, False, 0), (1, False, 1), (1, True, 2)}
