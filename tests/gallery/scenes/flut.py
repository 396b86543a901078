"""Flut's boards."""

import random

from tests.gallery.stage import furnish
from tests.support.world import new_game, pour


async def board(stage):
    game = new_game(stage.store, "Drip", "Kübel", size=6)
    pour(stage.store, game, *[random.Random(3).choice] * 40)
    await stage.log_in()
    await stage.press("f", "lobby.turn")
    await stage.shot("6x6", "1\r")
    await stage.shot("review", "s", "keys.forward")


async def crowd(stage):
    furnish(stage.store)
    await stage.log_in()
    await stage.press("f", "lobby.turn")
    await stage.shot("16x16", "1\r")
