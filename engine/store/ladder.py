"""Starting games against the ladder's rivals. What they lead to is counted with the standings."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from engine.club import ladder, rights
from engine.club.ladder import Climb
from engine.flut.game import Game, Origin
from engine.store.clock import BoardClock
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.indexes import Indexes
from engine.store.seating import Seating
from engine.store.users import Users


class Ladder:
    def __init__(
        self,
        folder: Folder,
        users: Users,
        games: Games,
        seating: Seating,
        indexes: Indexes,
        count_results: Callable[[], None],
        clock: BoardClock,
    ) -> None:
        self._folder = folder
        self._users = users
        self._games = games
        self._seating = seating
        self._indexes = indexes
        self._count_results = count_results
        self._clock = clock

    def challenge(self, user_id: str, rival: int, now: datetime) -> Game:
        """The caller's game against that rival: the one under way, or else a new one."""
        with self._folder.transaction():
            user = self._users.get(user_id)
            own_games, _ = self._games.of(user)
            under_way = ladder.running_games(own_games).get(rival)
            if under_way:
                return under_way
            climb = self.climb_up_to_date(user_id)
            if not climb.is_open(rival):
                today = self._clock.schedule.day(now)
                rights.check_leap(user, today)
                self._users.update(user_id, lambda user: replace(user, leap_day=today))
            self._seating.count_start(user_id, now)
            proposal = ladder.challenge(user.person, climb, rival)
            return self._seating.create(proposal, Origin("ladder", source=rival), now)

    def climb_up_to_date(self, user_id: str) -> Climb:
        """A win of a moment ago may not be counted yet."""
        self._count_results()
        return self._indexes.career(user_id).climb
