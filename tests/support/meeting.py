"""Callers who are on, or want a live game, without a line of their own."""

from random import Random

from engine.club.ignoring import with_ignored
from engine.club.live_queue import Request
from tests.support.world import START, account


def come_on(store, name, game=None):
    """Returns the request that their call would make."""
    if game:
        come_to_board(store, name, game)
    return Request(come_to_board(store, name, game=0), account(store, name).person)


def come_to_board(store, name, game):
    """Returns the listing, by which they leave. Game 0 lists the call itself."""
    person = account(store, name).person
    listing = store.presence.new_listing(person.id, game)
    store.presence.arrive(listing, person, START)
    return listing


def ask(store, name, now=START):
    """Returns the game's number, or None if they have to wait."""
    return store.matchmaking.ask(come_on(store, name), Random(1), now)


def ignore(store, name, other_name):
    other = account(store, other_name).person
    return store.users.update(account(store, name).id, lambda user: with_ignored(user, other))
