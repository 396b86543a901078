"""The queue for a live game on disk. It is `matchmaking` that enters callers and pairs them."""

from contextlib import suppress

from engine.club import rights
from engine.club.accounts import User
from engine.club.live_queue import Queue, Request
from engine.errors import Refused
from engine.flut.game import Game
from engine.names import Person
from engine.store.errors import StoreError
from engine.store.folder import Folder
from engine.store.inboxes import Inboxes
from engine.store.presence import Presence
from engine.store.registry import LIVE_QUEUE
from engine.store.users import Users


class LiveQueue:
    def __init__(self, folder: Folder, users: Users, presence: Presence, inboxes: Inboxes) -> None:
        self._folder = folder
        self._users = users
        self._presence = presence
        self._inboxes = inboxes

    def get(self) -> Queue:
        """Without the calls that have ended, also by a kill."""
        return self._stored().only(lambda request: self._presence.is_on(request.listing))

    def waiting_for(self, user: User) -> list[Person]:
        """Those with whom this caller would be paired, the longest waiting first."""
        return [rival.person for rival in self.rivals_for(user)]

    def rivals_for(self, user: User) -> list[User]:
        rivals = []
        for id in dict.fromkeys(request.person.id for request in self.get().waiting):
            with suppress(Refused, StoreError):  # the account is gone, or damaged
                other = self._users.get(id)
                if rights.may_be_paired(user, other):
                    rivals.append(other)
        return rivals

    def save(self, queue: Queue) -> None:
        with self._folder.transaction() as transaction:
            if queue != self._stored():
                transaction.write_over_damage(LIVE_QUEUE, queue)

    def leave(self, request: Request) -> int | None:
        """Returns the game that was found for them meanwhile, if one was."""
        with self._folder.transaction():
            as_stored = self._stored().request_of(request.listing)
            self.save(self.get().without(request.listing))
            self._inboxes.withdraw_broadcast("wants_game", request.person.id)
        return as_stored.game if as_stored else None

    def note_start(self, game: Game) -> None:
        """However a live game came about, its players want no other."""
        player_ids = [person.id for person in game.people.values()]
        with self._folder.transaction():
            self.save(self.get().with_game_for(player_ids, game.id))
            for id in player_ids:
                self._inboxes.withdraw_broadcast("wants_game", id)

    def _stored(self) -> Queue:
        return self._folder.read_unless_damaged(LIVE_QUEUE) or Queue()
