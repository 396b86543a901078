"""The lobby and the list of everyone's games leave nothing out."""

from tests.support.world import new_game

MANY = 110


def many_games(store, rival):
    """Each has a host of its own, as one caller may have only so many."""
    for number in range(1, MANY + 1):
        new_game(store, f"Host{number}", rival)


async def test_the_lobby_lists_every_open_game(world):
    many_games(world.store, rival=None)
    caller = await world.call("Drip")
    await caller.press("f55\r", "Flut: game 55", "Host55")
    await caller.press(f"q{MANY}\r", f"Flut: game {MANY}")


async def test_every_running_game_can_be_watched(world):
    many_games(world.store, rival="easy")
    caller = await world.call("Drip")
    await caller.press(f"fv{MANY}\r", "Flut: game 1 ", "Waiting for Host1")
