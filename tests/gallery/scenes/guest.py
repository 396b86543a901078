"""Links: what one shows without an account, and where a player finds one to pass on."""

import random

from tests.gallery.flut_table import lively_pours
from tests.support.world import START, account, finish, new_game, pour

_WEB = {"url": "https://bbs.example.org/flut/"}


async def games(stage):
    store = stage.store
    new_game(store, "Drip", None, size=6)
    pour(store, new_game(store, "Drip", "Kübel", size=6), *lively_pours(6, 2, 0.4, seed=1))
    finish(store, new_game(store, "Drip", "Drop", size=4), choose=random.Random(5).choice)
    await stage.follow_link("game/1")
    await stage.shot("invited", text_key="guest.invited")
    await stage.follow_link("game/2")
    await stage.shot("watching", text_key="guest.watching")
    await stage.follow_link("game/3")
    await stage.shot("finished", text_key="keys.replay")


async def puzzles(stage):
    await stage.follow_link("puzzle")
    await stage.shot("Flut's puzzle", text_key="keys.sign_up_or_log_in")
    await stage.follow_link("daily")
    await stage.shot("Samotnik's puzzle", text_key="keys.sign_up_or_log_in")


async def inviting(stage):
    new_game(stage.store, "Drip", None, None, size=6)
    drip, kübel = account(stage.store, "Drip"), account(stage.store, "Kübel")
    stage.store.matchmaking.challenge(drip.id, kübel.id, None, START)
    await stage.log_in(web=_WEB)
    await stage.shot("an open seat", "fvg1\r", "guest.link")
    await stage.shot("a challenge", "qg2\r", "guest.link")
