"""The club's pages."""

import random
from datetime import timedelta

from tests.gallery.stage import LONG_NAME
from tests.support.caller import PASSWORD
from tests.support.world import START, account, finish, new_game, solve

_MEMBERS = [
    "Kübel",
    LONG_NAME,
    "Drop",
    "Spill",
    "Splash",
    "Puddle",
    "Ripple",
    "Monsoon",
    "Dew",
    "Sluice",
    "Drip",
]
_POSTS = [
    ("Monsoon", "Season two is mine. You may all start bailing now."),
    (LONG_NAME, "Standard in 18 moves! It took me three evenings and a pot of coffee, and I regret nothing."),
    ("Dew", "Hello from a C64"),
    ("Kübel", "Who dares a 16x16 tonight?"),
]
_PAGES = {"news": "n", "rankings": "r", "hall": "a", "wall": "w", "online": "o"}


def busy_club(store):
    """Three weeks of games, with a change of season."""
    rng = random.Random(4)
    for number in range(36):
        now = START - timedelta(hours=12 * (36 - number))
        players = rng.sample(_MEMBERS[:-1], 2)
        if number % 9 == 8:
            players[1] = "Drip"
        finish(store, new_game(store, *players, size=rng.choice([3, 4]), now=now), now, rng.choice)
        if number == 5:
            store.indexes.start_season(now + timedelta(hours=1))
    solve(store, account(store, LONG_NAME), store.boards.get("standard"), now=START - timedelta(hours=20))
    for name, text in _POSTS:
        store.walls.post("main", account(store, name).id, text, START)


async def pages(stage):
    busy_club(stage.store)
    await stage.log_in()
    company = await stage.world.connect()
    await company.see("1995")  # on the title, which is sent once the terminal is known
    await company.press(f"Dew\r{PASSWORD}\r", "Hall of Flut")  # the same in every language
    for name, key in _PAGES.items():
        await stage.shot(name, key)
        if name == "news":
            await stage.shot("news, page 2", " ")
        await stage.press("q")


async def first_day(stage):
    await stage.log_in()
    for name, key in _PAGES.items():
        await stage.shot(name, key)
        await stage.press("q")
