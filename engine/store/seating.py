"""Starting Flut games and filling their seats. Each caller's right to do so is checked under the lock."""

from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from engine.club import attention, rights
from engine.club.accounts import User
from engine.club.ignoring import ignores
from engine.club.notices import Notice
from engine.errors import Refused
from engine.flut.game import Game, Level, Origin, Proposal, Seat
from engine.limits import Limits, counted
from engine.store.clock import BoardClock
from engine.store.errors import StoreError
from engine.store.folder import Folder
from engine.store.games import Games, own_seat
from engine.store.inboxes import Inboxes
from engine.store.live_queue import LiveQueue
from engine.store.presence import Presence
from engine.store.users import Users


class Seating:
    def __init__(
        self,
        folder: Folder,
        users: Users,
        games: Games,
        clock: BoardClock,
        limits: Limits,
        presence: Presence,
        inboxes: Inboxes,
        queue: LiveQueue,
    ) -> None:
        self._folder = folder
        self._users = users
        self._games = games
        self._clock = clock
        self._limits = limits
        self._presence = presence
        self._inboxes = inboxes
        self._queue = queue

    def create(self, proposal: Proposal, origin: Origin, now: datetime) -> Game:
        """Needs no host, and checks nobody's rights."""
        with self._folder.transaction():
            game = Game.new(self._games.unused_id(), proposal, origin, now)
            self._games.save(game)
            for seat in game.seats:
                if seat.person:
                    self._games.list_for(seat.person.id, game.id)
        return game

    def start(self, host_id: str, proposal: Proposal, now: datetime, origin: Origin | None = None) -> Game:
        with self._folder.transaction():
            host = self._users.get(host_id)
            own_games = self.games_of(host, now)
            rights.check_start(host, proposal.seats, own_games, self._limits)
            if proposal.clock:
                rights.check_not_in_live_game(own_games, host_id)
            for seat in proposal.seats:
                if seat.person and seat.invited:
                    self._checked_guest(seat.person.id, host_id, now)
            self.count_start(host_id, now)
            return self.create(proposal, origin or Origin("caller", host_id), now)

    def rematch(self, id: int, user_id: str, now: datetime) -> Game:
        """The same game with the next seat first. If another player has asked already, this accepts."""
        with self._folder.transaction():
            old = self._games.get(id)
            rights.check_rematch(old, user_id)
            if old.origin.kind == "retry":
                from engine.flut.coach.retry import retried_once_more  # a door must start quickly

                return self._start_retry(retried_once_more(old, self._games.unused_id(), now), user_id, now)
            for game in self.games_of(self._users.get(user_id), now):
                if game.is_rematch_of(old) and not game.result:
                    return self.join(game.id, user_id, now)
            seats = tuple(self._seat_again(seat, user_id) for seat in old.seats[1:] + old.seats[:1])
            proposal = Proposal(old.settings, old.pace, old.limit_days, seats, old.start, old.clock)
            return self.start(user_id, proposal, now, Origin("rematch", user_id, old.id))

    def retry(self, id: int, user_id: str, moves_shown: int, now: datetime) -> Game:
        """A practice game against the computer, from the middle of a finished game."""
        from engine.flut.coach.retry import retried  # a door must start quickly

        with self._folder.transaction():
            person = self._users.get(user_id).person
            game = retried(self._games.get(id), self._games.unused_id(), person, moves_shown, now)
            return self._start_retry(game, user_id, now)

    def join(self, id: int, user_id: str, now: datetime) -> Game:
        """A live game is called off instead, if it would begin without one of its players."""

        def join(game: Game) -> Game:
            user = self._users.get(user_id)
            rights.check_join(game, user, self.games_of(user, now), self._limits)
            self._check_welcome(game, user)
            if self._is_deserted(game):
                return game.called_off("cancelled", now)
            self._games.list_for(user_id, id)
            number = game.seat_of(user_id) or game.open_seats()[0]
            return game.with_seat(number, Seat(user.person), now)

        with self._folder.transaction():
            if rights.is_seated(self._games.get(id), user_id):
                return self._games.settle(id, now)
            game = self._games.edit(id, now, join)
            if game.running and game.clock:
                self.note_live_start(game, user_id, now)
        return game

    def invite(self, id: int, host_id: str, guest_id: str, now: datetime) -> Game:
        def invite(game: Game) -> Game:
            rights.check_invite(game, host_id, guest_id)
            guest = self._checked_guest(guest_id, host_id, now)
            self._games.list_for(guest_id, id)
            return game.with_seat(game.open_seats()[0], Seat(guest.person, invited=True), now)

        return self._games.edit(id, now, invite)

    def fill_with_computers(self, id: int, host_id: str, level: Level, now: datetime) -> Game:
        def fill(game: Game) -> Game:
            rights.check_host(game, host_id)
            for number, seat in enumerate(game.seats, 1):
                if not seat.taken:
                    game = game.with_seat(number, Seat(computer=level), now)
            return game

        return self._games.edit(id, now, fill)

    def withdraw(self, id: int, user_id: str, now: datetime) -> Game:
        """Leave or decline a game that has not begun. It is off without its host, or its one guest."""

        def withdraw(game: Game) -> Game:
            if rights.may_act_as_host(game, user_id):
                return game.called_off("cancelled", now)
            seat = own_seat(game, user_id)
            if game.waiting and rights.is_offer(game):
                return game.called_off("declined", now)
            return game.with_seat(seat, Seat(), now)

        with self._folder.transaction():
            game = self._games.edit(id, now, withdraw)
            self._tell_of_withdrawal(game, user_id)
        return game

    def count_start(self, user_id: str, now: datetime) -> None:
        """Refuses a game that would pass the hourly limit."""

        def count(user: User) -> User:
            most = self._limits.new_games_per_hour
            return replace(user, hosted=counted(user.hosted, now, most, "too_many_new_games"))

        self._users.update(user_id, count)

    def note_live_start(self, game: Game, starter_id: str, now: datetime) -> None:
        """Calls the other players to the board, and takes back whatever else any of them has asked for."""
        with self._folder.transaction():
            self._queue.note_start(game)
            for person in game.people.values():
                if person.id != starter_id:
                    self._inboxes.send(person.id, Notice("game_begun", game.id))
                for other in self.games_of(self._users.get(person.id), now):
                    if other.waiting and other.clock and rights.is_seated(other, person.id):
                        self.withdraw(other.id, person.id, now)

    def games_of(self, user: User, now: datetime) -> list[Game]:
        """As they stand by the clock, so that a game that has run out takes up no room."""
        games, _ = self._games.of(user)
        return [self._clock.schedule.settle(game, now) for game in games]

    def _check_welcome(self, game: Game, user: User) -> None:
        """An open seat is not for a caller whom one of the players ignores."""
        for person in game.people.values():
            with suppress(StoreError):  # a damaged account ignores nobody
                if ignores(self._users.get(person.id), user.id):
                    raise Refused("game_full")

    def _is_deserted(self, game: Game) -> bool:
        """Whether someone who waited for a live game has hung up."""
        if not game.clock:
            return False
        return not all(self._presence.boards_of(person.id) for person in game.people.values())

    def _tell_of_withdrawal(self, game: Game, user_id: str) -> None:
        """A game that was called off is no news to its host, beyond a word on who has declined."""
        host_id = game.origin.host
        if not host_id or not game.result:
            return
        self._users.update(host_id, lambda host: attention.having_seen(host, game))
        if user_id != host_id:
            guest = self._users.get(user_id).person
            self._inboxes.send(host_id, Notice("declined", game.id, guest))

    def _start_retry(self, game: Game, user_id: str, now: datetime) -> Game:
        user = self._users.get(user_id)
        rights.check_start(user, game.seats, self.games_of(user, now), self._limits)
        self.count_start(user_id, now)
        self._games.save(game)
        self._games.list_for(user_id, game.id)
        self._users.update(user_id, lambda user: attention.having_seen(user, game))
        return game

    def _checked_guest(self, guest_id: str, host_id: str, now: datetime) -> User:
        guest = self._users.get(guest_id)
        rights.check_guest(guest, self.games_of(guest, now), self._users.get(host_id), self._limits)
        return guest

    def _seat_again(self, seat: Seat, asker_id: str) -> Seat:
        """The seat of a caller who cannot come is left open."""
        if not seat.person:
            return seat
        try:
            user = self._users.get(seat.person.id)
        except (Refused, StoreError):
            return Seat()
        if user.id == asker_id:
            return Seat(user.person)
        return Seat(user.person, invited=True) if rights.may_be_invited(user) else Seat()
