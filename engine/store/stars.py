"""The ranking by stars on disk. It only saves time: a lost or damaged one is rebuilt from the accounts."""

from collections.abc import Sequence
from contextlib import suppress

from engine.club import journey
from engine.club.accounts import User
from engine.club.events import AccountRenamed, BoardSolved, Event
from engine.club.stars import Collector, StarRanking, ranking_of
from engine.errors import Refused
from engine.store import events
from engine.store.boards import Boards
from engine.store.errors import StoreError
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.registry import STAR_RANKING
from engine.store.users import Users


class Stars:
    def __init__(self, folder: Folder, users: Users, boards: Boards, events: Events) -> None:
        self._folder = folder
        self._users = users
        self._boards = boards
        self._events = events

    def ranking(self) -> StarRanking:
        return self._stored() or self._recovered()

    def count(self, happened: Sequence[Event]) -> None:
        """The consumer. It reads only the accounts that the events name."""
        with self._folder.transaction() as transaction:
            stored = self._stored()
            ranking = self._brought_up_to_date(stored, happened) if stored else None
            if not ranking:
                self.rebuild()
            elif ranking != stored:
                transaction.write(STAR_RANKING, ranking)

    def rebuild(self) -> StarRanking:
        with self._folder.transaction() as transaction:
            ranking = self._worked_out()
            transaction.write_over_damage(STAR_RANKING, ranking)
            self._events.take(events.STARS)  # all that they tell is counted now
        return ranking

    def _brought_up_to_date(self, ranking: StarRanking, happened: Sequence[Event]) -> StarRanking | None:
        """None if only a rebuild will do: events were lost, or an account is gone."""
        stars_before: dict[str, int] = {}
        renamed: list[str] = []
        for event in happened:
            if isinstance(event, BoardSolved):
                stars_before.setdefault(event.user, event.stars_before)
            elif isinstance(event, AccountRenamed):
                renamed.append(event.user)
            else:
                return None
        for user_id in dict.fromkeys([*stars_before, *renamed]):
            try:
                collector = self._collector(self._users.get(user_id))
            except (Refused, StoreError):
                return None
            ranking = ranking.with_change(stars_before.get(user_id, collector.stars), collector)
        return ranking

    def _stored(self) -> StarRanking | None:
        return self._folder.read_unless_damaged(STAR_RANKING)

    def _recovered(self) -> StarRanking:
        if self._folder.root.is_dir():
            with suppress(StoreError), self._folder.transaction():
                return self._stored() or self.rebuild()  # another process may have been quicker
        return self._worked_out()  # looking works on a full or read-only disk too

    def _worked_out(self) -> StarRanking:
        return ranking_of(self._collector(user) for user in self._users.all() if user.boards)

    def _collector(self, user: User) -> Collector:
        stars = journey.journey_of(user, self._boards.collection()).stars
        return Collector(user.person, stars, since=user.last_star or user.created)
