"""Tournaments in a store, without any screen."""

from tests.support.world import START, account, deliver_events, pour

NAMES = "Ada Bea Cid Dot Eve Fay Gus Hal Ivy Jon Kim Lou Max Ned Ola Pam Roy Sue".split()  # noqa: SIM905


def opened(store, *names, title="Spring Cup", now=START):
    """By the sysop, with these callers entered."""
    tournament = store.tournaments.open(title, None, 7, now)
    for name in names:
        tournament = store.tournaments.enter(tournament.id, account(store, name).id, by_sysop=True)
    return tournament


def started(store, *names, now=START, **options):
    return store.director.start_now(opened(store, *names, now=now, **options).id, None, now)


def games_of_round(store, id, name=None):
    """Of the latest round: all, or one caller's."""
    games = [store.games.get(fixture.game) for fixture in store.tournaments.get(id).rounds[-1].fixtures]
    return [game for game in games if not name or game.seat_of(account(store, name).id)]


def play_out(store, game, now=START, choose=min):
    return pour(store, game, *[choose] * 200, now=now)


def play_round(store, id, now=START, choose=min):
    for game in games_of_round(store, id):
        play_out(store, game, now, choose)
    deliver_events(store)
    return store.tournaments.get(id)


def decide_round(store, id, order, now=START):
    """Each game is resigned by whoever comes later in `order`, a list of all the callers' names."""
    for game in games_of_round(store, id):
        if game.running:
            loser = max(game.people.values(), key=lambda person: order.index(person.name))
            store.games.resign(game.id, loser.id, now)
    deliver_events(store)
    return store.tournaments.get(id)


def finished(store, *names):
    """A round robin, won by the first."""
    return decide_round(store, started(store, *names).id, names)


# A part of the walk over every screen, from Flut's lobby back to it. It needs a finished tournament.
TOURNAMENT_WALK = [
    ("t", "cup.finished"), ("?", None), ("q1\r", "keys.standings"), ("?", None), ("q\r", "cup.column_points"),
    ("?", None), ("qg", "cup.round_games"), ("?", None), ("qqqq", "cup.finished"),
    ("n", "form.entry_days"), ("?", None), ("q\r", "keys.start_now"), ("?", None), ("qqq", "lobby.turn"),
]  # fmt: skip
