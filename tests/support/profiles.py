"""What the tests of profiles and badges share."""

import random
from datetime import timedelta

from engine.club.careers import HeldBadges
from engine.store.registry import HELD_BADGES
from tests.support.climbing import beat
from tests.support.tournaments import decide_round, games_of_round, started
from tests.support.world import START, account, deliver_events, new_game, pour, resigned, solve

GO = "\x07"  # follows a notice

# Parts of the walk over every screen. This one leads from the rankings' help back to the rankings.
PROFILE_WALK = [
    ("qqy", "profile.since"), ("?", None), ("q ", None), ("t", "title.trophies"), ("?", None),
    ("qqb", "shelves.first_steps"), ("?", None), ("q", None), *[(" ", None)] * 9, ("qqr", "club.rating"),
]  # fmt: skip
# From typing the first message of a call, back to its conversation.
BADGE_WALK = [("Hello\r", "badges.post"), (GO, "title.new_badges"), ("?", None), ("qq", "keys.ignore")]
# From a wall with two authors, back to it.
AUTHORS_WALK = [("a", "title.people"), ("?", None), ("q1\r", "profile.since"), ("q", "keys.post")]


def give_badges(store, name, *badges):
    with store.transaction() as transaction:
        transaction.write(HELD_BADGES, HeldBadges(names=badges), account(store, name).id)


def long_career(store, name):
    """To the top of the rankings, with a slip on the way, and something of everything else."""
    rng = random.Random(2)
    for number, outcome in enumerate("WWLWWWLLWWWWWWW"):
        now = START - timedelta(minutes=30 - number)
        other = rng.choice(["Drip", "Kübel", "Dew"])
        game = pour(store, new_game(store, name, other, size=4, now=now), *[rng.choice] * 16, now=now)
        resigned(store, game, other if outcome == "W" else name, now=now)
    beat(store, name, 3)
    for board in store.boards.collection()[:4]:
        solve(store, account(store, name), board)
    deliver_events(store)


def win_a_tournament(store, name):
    names = [name, "Bea", "Cid", "Dot"]
    tournament = started(store, *names)
    while not store.tournaments.summary(tournament.id).podium:
        for game in games_of_round(store, tournament.id):
            pour(store, game, *[min] * 4)
        decide_round(store, tournament.id, names)
