"""Tournaments, from the first one that is opened to a podium."""

import random
from datetime import timedelta

from tests.gallery.stage import LONG_NAME
from tests.support.tournaments import NAMES, decide_round, finished, games_of_round, opened, play_out, started
from tests.support.world import START, account, deliver_events, finish, new_game, pour

_FIELD = ["Drip", LONG_NAME, "Kübel", *NAMES[:12]]


def _half_played(store, id):
    rng = random.Random(3)
    for game in games_of_round(store, id):
        if rng.random() < 0.6:
            play_out(store, game, choose=rng.choice)
        else:
            pour(store, game, *[rng.choice] * rng.randrange(9))
    deliver_events(store)


async def opening_one(stage):
    await stage.log_in()
    await stage.shot("lobby", "f", "keys.tournaments")
    await stage.shot("none yet", "t", "keys.open_tournament")
    await stage.shot("form", "n", "keys.open_it")
    await stage.shot("its host", "\r", "keys.start_now")
    await stage.press("s", "keys.yes")
    await stage.shot("with rivals", "y", "cup.round_robin")


async def under_way(stage):
    store = stage.store
    decide_round(store, started(store, *_FIELD[1:5], title="Winter Splash").id, _FIELD)
    _half_played(store, started(store, *_FIELD[:5], NAMES[5], title="Friday Night Flood").id)
    swiss = started(store, *_FIELD, title="The Great Spring Deluge")
    decide_round(store, swiss.id, _FIELD[::-1])
    store.director.withdraw(swiss.id, account(store, "Bea").id, START)
    _half_played(store, swiss.id)
    opened(store, *_FIELD[1:9], title="Easter Cup", now=START - timedelta(days=4))
    await stage.log_in()
    await stage.shot("list", "ft", "keys.open_tournament")
    await stage.shot("swiss", "1\r", "cup.column_points")
    await stage.shot("games", "g", "cup.your_games")
    await stage.press("qq", "keys.open_tournament")
    await stage.shot("round robin", "2\r", "cup.round_robin")
    await stage.press("q", "keys.open_tournament")
    await stage.shot("entry", "3\r", "cup.press_to_enter")


async def triumph(stage):
    store, earlier = stage.store, START - timedelta(days=2)
    finish(store, new_game(store, "Kübel", "Drip", now=earlier), now=earlier)
    store.indexes.start_season(START - timedelta(days=1))
    opened(store, title="Easter Cup", now=START - timedelta(hours=1))
    finished(store, *_FIELD[:5])
    await stage.log_in()
    await stage.shot("news", "n")
    await stage.press("qft", "keys.open_tournament")
    await stage.shot("podium", "2\r", "cup.you_won")
    await stage.shot("final table", "\r", "cup.column_points")
