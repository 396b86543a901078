"""Finding a game: the queue, who is on, a challenge and its answer, and a name being completed."""

from engine.flut.clock import USUAL_CLOCK
from tests.gallery.scenes.club import busy_club
from tests.gallery.stage import LONG_NAME
from tests.support.meeting import ask, come_on
from tests.support.world import START, account, new_game


async def live_game(stage):
    await stage.log_in()
    await stage.shot("lobby", "f", "duel.find_a_rival")
    await stage.shot("alone in the queue", "g", "duel.alone")
    await stage.press("q")
    ask(stage.store, LONG_NAME)
    await stage.caller.see("!")
    await stage.shot("somebody waits")


async def online(stage):
    store = stage.store
    busy_club(store)
    game = new_game(store, "Monsoon", LONG_NAME)
    for name in ("Monsoon", LONG_NAME, "Dew"):
        come_on(store, name, game.id)
    come_on(store, "Kübel")
    await stage.log_in()
    ask(store, "Drop")
    await stage.shot("who is on", "o", "online.wants_a_game")
    await stage.shot("challenge", "c", "duel.sees_it_at_once")
    await stage.shot("waiting for the answer", "\r", "duel.you_will_be_told")


async def invitation(stage):
    store = stage.store
    host = come_on(store, LONG_NAME).person
    guest = account(store, "Drip")
    game = store.matchmaking.challenge(host.id, guest.id, USUAL_CLOCK, START)
    await stage.log_in()
    await stage.shot("challenged", "x", "duel.answer")
    store.seating.withdraw(game.id, host.id, START)
    await stage.shot("called off", text_key="flut.cancelled")


async def names(stage):
    for name in ("Drop", "Dribble", "Drizzle", "Droplet", "Dew"):
        account(stage.store, name)
    await stage.log_in()
    await stage.press("fni", "prompt.invite")
    await stage.shot("names that fit", "dr")
    await stage.shot("completed", "\t\t")
