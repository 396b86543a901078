"""The key that leads from a game to its wall."""

from contextlib import suppress

from engine.store import topics
from engine.store.errors import StoreError
from screens.ui.places import WallPlace
from screens.ui.screen import Action, Screen


class WallLink:
    """Its label is marked while there are unread posts."""

    def __init__(self, screen: Screen, game_id: int) -> None:
        self._screen = screen
        self._wall = str(game_id)
        self._unread = 0
        self.topic = topics.wall(self._wall)

    def read(self) -> None:
        with suppress(StoreError):  # the wall says so itself when it is opened
            self._unread = self._screen.store.walls.unread(self._wall, self._screen.call.user)

    def action(self) -> Action:
        label = "wall_unread" if self._unread else "wall"
        return Action("w", label, self._open)

    async def _open(self) -> None:
        await self._screen.go(WallPlace(self._wall))
