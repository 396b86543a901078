import shutil
from random import Random

import pytest
from msgspec.structs import replace

from engine.club.careers import HeldBadges
from engine.club.tournament_rounds import both_games
from engine.store.registry import HELD_BADGES
from tests.soak_tournament import Soak, check
from tests.support.world import START, account, open_store


def pair_again(store):
    game = store.games.get(1)
    store.seating.create(both_games(*game.seats, Random(1))[0], game.origin, START)


def lose_a_result(store):
    tournament = store.tournaments.get(1)
    first, second = tournament.rounds
    fixtures = (replace(first.fixtures[0], points=None), *first.fixtures[1:])
    store.tournaments.save(replace(tournament, rounds=(replace(first, fixtures=fixtures), second)))


def lose_a_notice(store):
    id = account(store, "Ada").id
    store.inboxes.dismiss(id, store.inboxes.notices(id)[0])


def double_a_notice(store):
    for id in store.users.ids():
        for notice in store.inboxes.notices(id):
            store.inboxes.send(id, notice)


def lose_a_badge(store):
    id = account(store, "Ada").id
    with store.transaction() as transaction:
        transaction.write(HELD_BADGES, HeldBadges(names=store.badges.held(id)[1:]), id)


FAULTS = {
    pair_again: "pairing",
    lose_a_result: "result",
    lose_a_notice: "notice|badge",
    double_a_notice: "notice",
    lose_a_badge: "badge",
}


async def test_a_tournament_survives_kills_and_the_checks_would_tell_if_not(tmp_path, badge_notices):
    soak = Soak(tmp_path, seed=1)
    totals = await soak.run(games_at_a_time=32)
    assert totals["kills"] >= 5
    for fault, complaint in FAULTS.items():
        spoiled = open_store(shutil.copytree(soak.data, tmp_path / fault.__name__))
        fault(spoiled)
        with pytest.raises(AssertionError, match=f"^({complaint}):"):
            check(spoiled)
