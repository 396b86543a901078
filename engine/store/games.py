"""Flut games on disk, and every change to one that has begun. `seating` has what comes before."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime

from engine.club import attention, rights
from engine.club.accounts import User
from engine.club.events import GameEnded, GameReopened, GameVoided
from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.pace import Whereabouts
from engine.names import DOOR_REALM
from engine.store.clock import BoardClock
from engine.store.errors import Damaged, StoreError
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.indexes import Indexes
from engine.store.presence import Presence
from engine.store.registry import GAME, GAME_INDEX
from engine.store.users import Users


class Games:
    def __init__(
        self,
        folder: Folder,
        users: Users,
        indexes: Indexes,
        events: Events,
        clock: BoardClock,
        presence: Presence,
    ) -> None:
        self._folder = folder
        self._users = users
        self._indexes = indexes
        self._events = events
        self._clock = clock
        self._presence = presence

    # Reading

    def get(self, id: int) -> Game:
        game = self._read(id, to_replay=True)
        if not game:
            raise Refused("no_game")
        return game

    def readable(self, ids: Iterable[int]) -> tuple[list[Game], list[StoreError]]:
        """For a list: the games that exist, and why any could not be read."""
        games, errors = [], []
        for id in ids:
            try:
                game = self._read(id, to_replay=False)
            except StoreError as error:
                errors.append(error)
                continue
            if game:
                games.append(game)
        return games, errors

    def of(self, user: User) -> tuple[list[Game], list[StoreError]]:
        games, errors = self.readable(user.games)
        own = [game for game in games if attention.concerns(game, user.id)]
        return [game for game in own if not rights.is_unwanted(game, user)], errors

    # Moves

    def pour(self, seen: Game, user_id: str, field: Field, now: datetime) -> Game:
        """Pours only into the game as the caller has `seen` it, so two connections cannot share one turn."""

        def pour(game: Game) -> Game:
            poured = self._clock.schedule.pour(game, own_seat(game, user_id), field, now)
            if game.moves != seen.moves:
                raise Refused("board_changed")
            return poured

        return self.edit(seen.id, now, pour)

    def computer_pour(self, seen: Game, seat: int, field: Field, now: datetime) -> Game:
        """Does nothing if the log has changed: another process was quicker, or the caller has undone."""

        def pour(game: Game) -> Game:
            if game.running and game.moves == seen.moves:
                return self._clock.schedule.computer_pour(game, seat, field, now)
            return game

        return self.edit(seen.id, now, pour)

    def make_practice(self, id: int, user_id: str, now: datetime) -> Game:
        """Must succeed before the caller is shown any help."""

        def make_practice(game: Game) -> Game:
            rights.check_practise(game, user_id)
            return game if game.practice else game.as_practice()

        return self.edit(id, now, make_practice)

    def undo(self, seen: Game, user_id: str, now: datetime) -> Game:
        """Takes back only the pour that the caller has `seen` as their last, with or without the reply."""

        def undo(game: Game) -> Game:
            rights.check_practise(game, user_id)
            seat = own_seat(game, user_id)
            if game.up_to_last_pour_of(seat) != seen.up_to_last_pour_of(seat):
                raise Refused("played_elsewhere")
            return game.with_pour_undone(seat)

        with self._folder.transaction():
            game = self.edit(seen.id, now, undo)
            self._users.update(user_id, lambda user: attention.having_undone(user, game))
        return game

    def resign(self, id: int, user_id: str, now: datetime) -> Game:
        return self.edit(
            id, now, lambda game: self._clock.schedule.resign(game, own_seat(game, user_id), now)
        )

    def settle(self, id: int, now: datetime) -> Game:
        """Stores what has fallen due."""
        with self._folder.transaction():
            game = self.edit(id, now, lambda game: game)
            # It ended unannounced: under format 1, or while its file could not be read.
            if game.result and id in self._indexes.games().unfinished:
                self.save(game)
                self._events.emit(GameEnded(id))
        return game

    def note_seen(self, user_id: str, seen: Game) -> None:
        """Does nothing if that is no longer how the game went, as after a restore."""
        with self._folder.transaction():
            if self.get(seen.id).continues(seen):
                self._users.update(user_id, lambda user: attention.having_seen(user, seen))

    # The live clock

    def attend(self, id: int, now: datetime) -> Game:
        """Holds the clock for a caller who cannot be there, or releases it for one who is back."""
        with self._folder.transaction():
            self._clock.keep()
            return self.edit(id, now, lambda game: self._attended(game, now))

    def whereabouts(self, game: Game) -> Whereabouts | None:
        """Of the caller whose clock runs, if any does."""
        seat = self._clock.schedule.seat_on_the_clock(game)
        if not seat:
            return None
        person = game.people[seat]
        boards = self._presence.boards_of(person.id)
        if game.id in boards:
            return Whereabouts.AT_THE_BOARD
        if boards:
            return Whereabouts.ELSEWHERE
        needs_server = person.realm != DOOR_REALM and self._clock.expects_a_server
        if needs_server and not self._clock.serving and not self._presence.has_server():
            return Whereabouts.SHUT_OUT
        return Whereabouts.HUNG_UP

    def _attended(self, game: Game, now: datetime) -> Game:
        return self._clock.schedule.attended(game, self.whereabouts(game), now)

    # The sysop's changes

    def cancel(self, id: int, now: datetime) -> Game:
        return self.edit(id, now, lambda game: game.called_off("cancelled", now))

    def void(self, id: int) -> Game:
        with self._folder.transaction():
            game = self.get(id).voided()
            self.save(game)
            self._events.emit(GameVoided(id))
        return game

    def reopen(self, id: int, now: datetime) -> Game:
        with self._folder.transaction():
            game = self.get(id).with_time_out_undone(now)
            self.save(game)
            for seat in game.seats:
                if seat.person:
                    with suppress(Refused):  # the account has been deleted
                        self.list_for(seat.person.id, id)
            self._events.emit(GameReopened(id))
        return game

    # Parts of a change

    def edit(self, id: int, now: datetime, change: Callable[[Game], Game]) -> Game:
        """Does what has fallen due, then `change`, and stores the outcome."""
        with self._folder.transaction() as transaction:
            game = before = self.get(id)
            if self._clock.schedule.is_overdue(before, now):
                self._clock.keep()  # the board may have been down, which gives the time back
                game = self._clock.schedule.settle(self._attended(before, now), now)
            game = change(game)
            if game is before:
                return game
            if before.running and game.running:  # most moves, which so cost one file and no plan
                transaction.write(GAME, game, id)
            else:
                self.save(game)
            if game.result and not before.result:
                self._events.emit(GameEnded(id))
        return game

    def save(self, game: Game) -> None:
        """The index is written even if it lists the same, so that lobbies look again."""
        with self._folder.transaction() as transaction:
            index = self._indexes.games()
            transaction.write(GAME, game, game.id)
            transaction.write_over_damage(GAME_INDEX, index.with_game(game))

    def list_for(self, user_id: str, id: int) -> None:
        """Puts a game in a caller's own list."""

        def with_game(user: User) -> User:
            listed, _ = self.readable(user.games)
            return attention.with_game_listed(user, id, listed)

        self._users.update(user_id, with_game)

    def unused_id(self) -> int:
        id = self._indexes.games().last + 1
        while self._folder.exists(GAME, id):
            id += 1
        return id

    def _read(self, id: int, to_replay: bool) -> Game | None:
        game = self._folder.read(GAME, id)
        if not game:
            return None
        try:
            if game.id != id:
                raise ValueError("its id is not its file name")
            if to_replay or not game.result:  # of an ended game, a list needs only the result
                game.check_log()
        except ValueError as error:
            raise Damaged(self._folder.path(GAME, id), f"damaged ({error})") from None
        return game


def own_seat(game: Game, user_id: str) -> int:
    seat = game.seat_of(user_id)
    if not seat:
        raise Refused("no_seat")
    return seat
