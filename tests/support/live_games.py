"""Live games, and talk at their board."""

from msgspec.structs import replace

from engine.flut.clock import USUAL_CLOCK
from engine.flut.game import Origin
from tests.support.world import START, account, proposal_for

# For the walk through every screen: from a game's wall to its board, and from the main menu and back.
TALK_WALK = [("q/", "prompt.say"), ("Well poured, I must say\r", "keys.preview")]
LIVE_WALK = [("fntt", "new.live"), ("2\r", "keys.hint"), ("q", "live.goes_on"), ("q", "keys.daily")]


def live_game(store, *players, clock=USUAL_CLOCK, now=START, **rules):
    proposal = replace(proposal_for(store, *players, **rules), clock=clock)
    return store.seating.create(proposal, Origin("pairing"), now)


def say(store, name, text, game=1):
    store.walls.post(str(game), account(store, name).id, text, START)
