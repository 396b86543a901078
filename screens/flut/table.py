"""Takes a caller to a game: its waiting room or its board, and on to the next one if they ask."""

from screens.flut.play import GameScreen
from screens.flut.waiting import WaitingRoom
from screens.ui.screen import Screen


async def sit_down(parent: Screen, id: int | None) -> None:
    while id is not None:
        game = await parent.service.read(parent.store.games.get, id)
        screen = GameScreen(parent.call, game) if game.started else WaitingRoom(parent.call, game)
        await parent.open(screen)
        id = screen.next_game
