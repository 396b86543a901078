"""The ways into a game of Flut."""

from engine.flut.game import Seat
from tests.gallery.stage import furnish
from tests.support.world import account, new_game


async def lobby(stage):
    furnish(stage.store)
    await stage.log_in()
    await stage.shot("lobby", "f", "lobby.turn")
    await stage.shot("all games", "v", "lobby.live")


async def new(stage):
    invited = Seat(account(stage.store, "Drip").person, invited=True)
    new_game(stage.store, "Kübel", invited, None, "hard")
    await stage.log_in()
    await stage.press("f")
    await stage.shot("invitation", "1\r", "waiting.join")
    await stage.press("q")
    await stage.shot("new game", "n", "form.direction")
    await stage.shot("forced draw", "d", "new.direction_x")
    await stage.shot("fast start", "gg", "new.fast")
    await stage.shot("waiting for a fast start", "\r", "waiting.seats")
