"""At the board with others: the live clock, talk, and who is there."""

from datetime import timedelta

from tests.gallery.flut_table import NAMES, lively_pours
from tests.gallery.stage import LONG_NAME
from tests.support.live_games import live_game, say
from tests.support.meeting import come_to_board
from tests.support.world import account, pour


async def _sit_down(stage, size, players, present):
    """Everybody has used some time. Returns the listings of those present."""
    world, store = stage.world, stage.store
    await stage.log_in()
    game = live_game(store, *NAMES[:players], size=size)
    for number, bucket in enumerate(lively_pours(size, players, 0.25, seed=1)):
        world.now += timedelta(seconds=9 + number % players * 3)
        game = pour(store, game, bucket, now=world.now)
    listings = [come_to_board(store, name, game.id) for name in present]
    await stage.caller.quiet(0.4)
    await stage.press("x", "keys.preview")
    await stage.press("qx", "keys.preview")  # a second visit has no list of missed moves
    return listings


async def _settle(stage):
    await stage.caller.quiet(1.2)


async def duel(stage):
    world, store = stage.world, stage.store
    [kübel] = await _sit_down(stage, 6, 2, ["Kübel"])
    await stage.shot("live")
    come_to_board(store, "Splash", 1)
    say(store, "Kübel", "Mind the e column...")
    say(store, "Splash", "Go on, Drip! That corner is asking for it.")
    await _settle(stage)
    await stage.shot("talk")
    await stage.shot("typing", "/I have seen it")
    await stage.press("\r")
    world.now = store.schedule.next_deadline(store.games.get(1)) - timedelta(seconds=9)
    await _settle(stage)
    await stage.shot("low")
    await stage.press("a4\r")
    store.presence.leave(kübel)
    await _settle(stage)
    await stage.shot("line dropped")
    come_to_board(store, "Kübel", 1)
    store.games.resign(1, account(store, "Kübel").id, world.now)
    await stage.see("keys.final_board")
    await _settle(stage)
    await stage.shot("ending")
    store.rematch(1, account(store, "Kübel").id, world.now)
    say(store, "Kübel", "Well poured. One more?")
    await _settle(stage)
    await stage.shot("rematch")


async def six(stage):
    await _sit_down(stage, 8, 6, ["Kübel", "Splash", "Spill", LONG_NAME, "Dewey"])
    say(stage.store, "Spill", "Who left the tap on?")
    await _settle(stage)
    await stage.shot("live for six")
    say(stage.store, LONG_NAME, "A long story, which takes up all of the room that a post can have. " * 2)
    await _settle(stage)
    await stage.shot("a long post")


async def form(stage):
    await stage.log_in()
    await stage.press("fn", "form.direction")
    await stage.shot("a live game", "tt", "new.live")
    await stage.shot("waiting", "\r", "waiting.seats")
