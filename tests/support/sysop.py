"""A board with a sysop, a troll and some weeks of calls."""

import random
from datetime import timedelta

from engine.fields import Field
from engine.samotnik.puzzle import Puzzle
from engine.service.deeds import Deeds
from tests.support.world import START, account, finish, new_game, pour

TINY = Puzzle(frozenset(Field(x, 0) for x in range(3)), frozenset({Field(0, 0), Field(1, 0)}), frozenset())
RANT = "You all pour like tadpoles, and this is the worst board that I have ever called. " * 2


def make_sysop(store, name="Drip"):
    Deeds(store).mark(account(store, name).id, True)


def call_from(store, name, way, address):
    person = account(store, name).person
    store.presence.arrive(store.presence.new_listing(person.id), person, START, way, address)


def troll(store, name="Troll", now=START):
    """Game 1 is over. In game 2 Drop waits for them, and game 3 has an open seat."""
    user = account(store, name)
    finish(store, new_game(store, name, "Drop", now=now), now=now)
    pour(store, new_game(store, name, "Drop", now=now), *[min] * 4, now=now)
    new_game(store, name, None, now=now)
    store.walls.post("main", account(store, "Drop").id, "Good evening", now)
    store.walls.post("2", user.id, "Rude talk", now)
    store.walls.post("main", user.id, RANT[:140], now)
    store.messages.send(user.id, account(store, "Drop").id, "Rude message", now)
    store.boards.publish(user.person, "Rude title", TINY)
    store.tournaments.open("Rude cup", user.id, 7, now)
    return user


def weeks_of_calls(store):
    rng = random.Random(2)
    for ago in range(33, -1, -1):
        for _ in range(rng.randrange(14 - ago // 4)):
            day = START.date() - timedelta(days=ago)
            store.presence.count_call(f"{rng.randrange(6):016}", rng.choice(("telnet", "door", "web")), day)
