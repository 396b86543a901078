"""A game's key to its wall."""

from contextlib import suppress

from engine.store import topics
from engine.store.folder import StoreError
from screens.ui.places import WallPlace
from screens.ui.screen import Action, Screen


class WallLink:
    """Another screen's key to a wall, marked while there are unread posts."""

    def __init__(self, screen: Screen, wall: str) -> None:
        self.topic = topics.wall(wall)
        self._screen = screen
        self._wall = wall
        self._unread = 0

    def read(self) -> None:
        with suppress(StoreError):  # the wall says so itself when it is opened
            self._unread = self._screen.store.walls.unread(self._wall, self._screen.call.user)

    def action(self) -> Action:
        return Action("w", "wall_unread" if self._unread else "wall", self._open)

    async def _open(self) -> None:
        await self._screen.go(WallPlace(self._wall))
