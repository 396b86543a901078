"""Bringing two callers together: by the queue for a live game, or by a challenge.

Each is one transaction. So however many ask at the same instant, from whichever processes, every one of
them finds the queue as the one before has left it, and nobody is paired twice.
"""

from datetime import datetime, timedelta
from random import Random

from engine.club import duels, rights
from engine.club.accounts import User
from engine.club.live_queue import Request
from engine.club.notices import Notice
from engine.flut.clock import USUAL_CLOCK, Clock
from engine.flut.game import Game, Origin, Seat
from engine.limits import Limits
from engine.store.folder import Folder
from engine.store.inboxes import Inboxes
from engine.store.live_queue import LiveQueue
from engine.store.seating import Seating
from engine.store.users import Users

_NEWS_FOR = timedelta(minutes=3)  # after a kill, nothing else would take the notice back


class Matchmaking:
    def __init__(
        self,
        folder: Folder,
        users: Users,
        seating: Seating,
        queue: LiveQueue,
        inboxes: Inboxes,
        limits: Limits,
    ) -> None:
        self._folder = folder
        self._users = users
        self._seating = seating
        self._queue = queue
        self._inboxes = inboxes
        self._limits = limits

    def ask(self, request: Request, coin: Random, now: datetime) -> int | None:
        """The live game that the caller has by now. None if they have to wait for one."""
        with self._folder.transaction():
            user = self._users.get(request.person.id)
            own_games = self._seating.games_of(user, now)
            under_way = rights.live_game_among(own_games, user.id)
            if under_way:
                return under_way.id
            rights.check_room(user, own_games, self._limits)
            if request not in self._queue.get().requests:
                self._seating.count_start(user.id, now)
            rival = self._first_rival(user, now)
            if not rival:
                self._enter(request, now)
                return None
            seats = coin.sample([Seat(user.person), Seat(rival.person)], 2)
            game = self._seating.create(duels.proposal(USUAL_CLOCK, seats, own_games), Origin("pairing"), now)
            self._seating.note_live_start(game, user.id, now)
            return game.id

    def challenge(self, host_id: str, guest_id: str, clock: Clock | None, now: datetime) -> Game:
        """The same challenge is not sent twice, and two that cross make one game."""
        with self._folder.transaction():
            host, guest = self._users.get(host_id), self._users.get(guest_id)
            rights.check_challenge(host, guest_id)
            own_games = self._seating.games_of(host, now)
            for game in own_games:
                is_alike = game.origin.kind == "challenge" and game.clock == clock
                if game.waiting and is_alike and game.seat_of(guest_id):
                    return self._seating.join(game.id, host_id, now)
            seats = [Seat(guest.person, invited=True), Seat(host.person)]  # at first, as a courtesy
            proposal = duels.proposal(clock, seats, own_games)
            return self._seating.start(host_id, proposal, now, Origin("challenge", host_id))

    def _first_rival(self, user: User, now: datetime) -> User | None:
        for rival in self._queue.rivals_for(user):
            if rights.has_room(rival, self._seating.games_of(rival, now), self._limits):
                return rival
        return None

    def _enter(self, request: Request, now: datetime) -> None:
        queue = self._queue.get().with_request(request)
        if queue.may_tell_of(request.person.id, now):
            queue = queue.having_told_of(request.person.id, now)
            self._inboxes.broadcast(Notice("wants_game", sender=request.person), now + _NEWS_FOR)
        self._queue.save(queue)
