"""The callers who have asked for a live game, the longest waiting first."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from msgspec import Struct, field
from msgspec.structs import replace

from engine.document import Document
from engine.names import AccountId, Person
from engine.time import Moment, check_moments

QUIET_AFTER_TELLING = timedelta(minutes=5)  # so that asking again and again buries nobody


class Request(Struct, frozen=True, omit_defaults=True):
    """One call's wish for a game. It stays after it is met, until that call has learnt of the game."""

    listing: str  # the call's entry in who is on, so the request ends with the call
    person: Person
    game: int | None = None


class Queue(Document, frozen=True, kw_only=True):
    requests: tuple[Request, ...] = ()
    told: dict[AccountId, Moment] = field(default_factory=dict)  # when everybody last heard of each asker

    def check(self) -> None:
        check_moments(*self.told.values())

    @property
    def waiting(self) -> list[Request]:
        return [request for request in self.requests if request.game is None]

    def request_of(self, listing: str) -> Request | None:
        for request in self.requests:
            if request.listing == listing:
                return request
        return None

    def with_request(self, request: Request) -> "Queue":
        """A call that waits already keeps its place."""
        if request in self.requests:
            return self
        return replace(self, requests=(*self.without(request.listing).requests, request))

    def without(self, listing: str) -> "Queue":
        return self.only(lambda request: request.listing != listing)

    def only(self, is_kept: Callable[[Request], bool]) -> "Queue":
        return replace(self, requests=tuple(filter(is_kept, self.requests)))

    def with_game_for(self, user_ids: Collection[str], game: int) -> "Queue":
        """Meets every request of theirs, since one caller may ask on two lines."""
        requests = []
        for request in self.requests:
            if request.person.id in user_ids:
                request = replace(request, game=game)
            requests.append(request)
        return replace(self, requests=tuple(requests))

    def may_tell_of(self, user_id: str, now: datetime) -> bool:
        return user_id not in self._told_lately(now)

    def having_told_of(self, user_id: str, now: datetime) -> "Queue":
        return replace(self, told={**self._told_lately(now), user_id: now})

    def _told_lately(self, now: datetime) -> dict[str, datetime]:
        return {id: at for id, at in self.told.items() if now - QUIET_AFTER_TELLING < at <= now}
