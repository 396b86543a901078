"""Seats a scene's caller at a game of Flut that is well under way."""

import random

from engine.flut.rules import FULL, Position, Settings
from screens.flut.board import first_aim
from tests.support.world import new_game, pour

NAMES = ("Drip", "Kübel", "Splash", "Drop", "Spill", "Plusk")


def gain(position, seat, field):
    return position.pour(seat, field).score(seat) - position.score(seat)


def lively_pours(size, players, share_full, seed):
    """A game up to a turn of the first seat with so much of the board full. All like their own buckets."""
    rng = random.Random(seed)
    position = Position.empty(Settings(size, size, "n", True, players))
    pours = []
    while position.buckets_left() > (1 - share_full) * size * size:
        for seat in position.settings.seats:
            choices = position.legal_pours(seat)
            field = max(rng.choices(choices, k=2), key=lambda field, now=position: now[field].thirds)
            position = position.pour(seat, field)
            pours.append(str(field))
    return pours


async def sit_down(stage, buckets, players, share_full=0.25, seed=1):
    game = new_game(stage.store, *NAMES[:players], size=buckets)
    game = pour(stage.store, game, *lively_pours(buckets, players, share_full, seed))
    await stage.log_in()
    await stage.press("x", "keys.preview")
    await stage.press("qx", "keys.preview")  # a second visit has no list of missed moves
    return game.position


async def aim_at_best_pour(stage, position):
    best = max(position.legal_pours(1), key=lambda field: gain(position, 1, field))
    assert position[best].thirds == FULL - 1
    if stage.kind == "plain":
        await stage.press(str(best))
        return
    size = position.settings.width
    start = first_aim(position, 1)
    stage.caller.arrows(*["right"] * ((best.x - start.x) % size), *["down"] * ((best.y - start.y) % size))
    await stage.caller.quiet(0.3)
