"""The ladder of rivals."""

from datetime import timedelta

from engine.club.ladder import RIVALS
from tests.gallery.stage import LONG_NAME
from tests.support.climbing import beat, one_pour_from_beating
from tests.support.world import START


def _climbers(store):
    climbs = {"Drip": (1, 1, 2), "Kübel": (1, 2, 3, 3, 7), LONG_NAME: (10,), "Drop": (1,)}
    for name, rivals in climbs.items():
        for rival in rivals:
            beat(store, name, rival, START - timedelta(days=1))


async def newcomer(stage):
    await stage.log_in()
    await stage.shot("lobby", "f", "keys.ladder")
    await stage.shot("ladder", "r", "keys.ladder_table")
    await stage.shot("first game", "\r", "keys.hint")
    await stage.shot("asked before a hint", "t", "flut.confirm_hint")


async def climbing(stage):
    _climbers(stage.store)
    winning_pour = one_pour_from_beating(stage.store, "Drip", 3)
    await stage.log_in()
    await stage.press("fr", "keys.ladder_table")
    await stage.shot("leap", "8\r", "keys.yes")
    await stage.press("n")
    await stage.shot("table", "t", "ladder.beaten")
    await stage.press("q")
    await stage.shot("talk", "3\r", "keys.undo")
    await stage.shot("a new rung", f"{winning_pour}\r", "keys.next_rival")
    await stage.shot("next rival", "x", "keys.ladder_table")
    await stage.press("qq")
    await stage.shot("news", "n")


async def portraits(stage):
    beat(stage.store, "Drip", RIVALS[-1])
    await stage.log_in()
    await stage.press("fr", "keys.ladder_table")
    for rival in RIVALS:
        await stage.shot(f"rival {rival}", f"{rival} " if stage.kind == "plain" else f"{rival}")
