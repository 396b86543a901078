"""The key that leads from a game to its wall."""

from contextlib import suppress
from functools import partial

from engine.store import topics
from engine.store.errors import StoreError
from screens.session.call import Call
from screens.ui.places import WallPlace
from screens.ui.screen import Action, Screen


class WallLink:
    """Its label is marked while there are unread posts."""

    def __init__(self, call: Call, game_id: int) -> None:
        self._call = call
        self._wall = str(game_id)
        self._unread = 0
        self.topic = topics.wall(self._wall)

    def read(self) -> None:
        with suppress(StoreError):  # the wall says so itself when it is opened
            self._unread = self._call.store.walls.unread(self._wall, self._call.user)

    def action(self, screen: Screen) -> Action:
        label = "wall_unread" if self._unread else "wall"
        return Action("w", label, partial(screen.go, WallPlace(self._wall)))
