"""Flut games on disk. A game's own file is the only commit point of a move."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game, Level, Pace, Seat
from engine.flut.pace import Schedule
from engine.flut.rules import Settings
from engine.limits import Limits, counted
from engine.names import Person
from engine.store.folder import Change, Damaged, Folder, StoreError
from engine.store.indexes import GAME_INDEX, Indexes, game_file
from engine.store.users import User, Users, user_file

ENDED_KEPT = 10  # in a caller's list; the files stay


class Proposal(Struct, frozen=True):
    settings: Settings
    pace: Pace
    limit_days: int
    seats: tuple[Seat, ...]
    rematch_of: int | None = None


class Games:
    def __init__(
        self, folder: Folder, users: Users, indexes: Indexes, schedule: Schedule, limits: Limits
    ) -> None:
        self._folder = folder
        self._users = users
        self._indexes = indexes
        self._schedule = schedule
        self._limits = limits

    def find(self, id: int, replayed: bool = False) -> Game | None:
        """An ended game's log is checked only if it is to be `replayed`; lists need just its result."""
        game = self._folder.read(game_file(id), Game)
        try:
            if game and game.id != id:
                raise ValueError("its id is not its file name")
            if game and (replayed or not game.result) and game.position.winners() and not game.result:
                raise ValueError("the game is over but has no result")
        except (Refused, ValueError) as error:
            raise Damaged(self._folder.root / game_file(id), f"damaged (its moves: {error})") from None
        return game

    def get(self, id: int) -> Game:
        if game := self.find(id, replayed=True):
            return game
        raise Refused("no_game")

    def create(self, host: Person, proposal: Proposal, now: datetime) -> Game:
        with self._folder.change() as change:
            self._check_room(host.id)
            user, most = self._users.get(host.id), self._limits.new_games_per_hour
            user = replace(user, hosted=counted(user.hosted, now, most, "too_many_new_games"))
            index = self._indexes.current(change)
            id = index.last + 1
            while (self._folder.root / game_file(id)).exists():
                id += 1
            game = Game(
                id=id,
                settings=proposal.settings,
                pace=proposal.pace,
                limit_days=proposal.limit_days,
                host=host.id,
                seats=proposal.seats,
                rematch_of=proposal.rematch_of,
                created=now,
            ).started_if_full(now)
            waiting = (*index.waiting, id) if game.waiting else index.waiting
            change.write(
                GAME_INDEX, replace(index, last=id, waiting=waiting, uncounted=(*index.uncounted, id))
            )
            for seat in game.seats:
                if seat.person:
                    listed = user if seat.person.id == host.id else self._users.get(seat.person.id)
                    if seat.invited:
                        self._check_invitations(listed, host.id, now)
                    self._list_for(change, listed, id)
            change.write(game_file(id), game)
        return game

    def join(self, id: int, person: Person, now: datetime) -> Game:
        def sit_down(game: Game, change: Change) -> Game:
            if person.id in (other.id for other in game.people.values()):
                return game
            self._check_room(person.id)
            game = game.with_seat(game.seat_of(person.id) or _first_open(game), Seat(person), now)
            self._list_for(change, self._users.get(person.id), id)
            return game

        return self._edit(id, now, sit_down)

    def rematch(self, old: Game, user: User, now: datetime) -> Game:
        """The same game with the next seat first. If another player has asked already, this accepts."""
        for game in self.of(self._users.get(user.id))[0]:
            if game.rematch_of == old.id and not game.result:
                return self.join(game.id, user.person, now)
        deleted = self._users.renamed().deleted

        def again(seat: Seat) -> Seat:
            if not seat.person:
                return seat
            return (
                Seat() if seat.person.id in deleted else Seat(seat.person, invited=seat.person.id != user.id)
            )

        seats = tuple(map(again, old.seats[1:] + old.seats[:1]))
        return self.create(user.person, Proposal(old.settings, old.pace, old.limit_days, seats, old.id), now)

    def invite(self, id: int, guest: Person, now: datetime) -> Game:
        def keep_seat(game: Game, change: Change) -> Game:
            if game.seat_of(guest.id):
                raise Refused("already_seated")
            listed = self._users.get(guest.id)
            self._check_invitations(listed, game.host, now)
            self._list_for(change, listed, id)
            return game.with_seat(_first_open(game), Seat(guest, invited=True), now)

        return self._edit(id, now, keep_seat)

    def fill_with_computers(self, id: int, level: Level, now: datetime) -> Game:
        def fill(game: Game, _: Change) -> Game:
            for number, seat in enumerate(game.seats, 1):
                if not seat.taken:
                    game = game.with_seat(number, Seat(computer=level), now)
            return game

        return self._edit(id, now, fill)

    def withdraw(self, id: int, user: str, now: datetime) -> Game:
        """Leave or decline a game that has not begun. Its host takes it along."""

        def stand_up(game: Game, _: Change) -> Game:
            if game.waiting and game.host == user:
                return game.called_off("cancelled", now)
            return game.with_seat(_own_seat(game, user), Seat(), now)

        return self._edit(id, now, stand_up)

    def resign(self, id: int, user: str, now: datetime) -> Game:
        return self._edit(id, now, lambda game, _: self._schedule.resign(game, _own_seat(game, user), now))

    def pour(self, seen: Game, user: str, field: Field, now: datetime) -> Game:
        """Pours only into the game as the caller has `seen` it, so two connections cannot share one turn."""

        def pour(game: Game, _: Change) -> Game:
            poured = self._schedule.pour(game, _own_seat(game, user), field, now)
            if game.moves != seen.moves:
                raise Refused("board_changed")
            return poured

        return self._edit(seen.id, now, pour)

    def computer_pour(self, seen: Game, seat: int, field: Field, now: datetime) -> Game:
        """Does nothing if the log has grown: another process was quicker."""

        def pour(game: Game, _: Change) -> Game:
            unchanged = game.running and game.moves == seen.moves
            return self._schedule.computer_pour(game, seat, field, now) if unchanged else game

        return self._edit(seen.id, now, pour)

    def settle(self, id: int, now: datetime) -> Game:
        return self._edit(id, now, lambda game, _: game)

    def cancel(self, id: int, now: datetime) -> Game:
        return self._edit(id, now, lambda game, _: game.called_off("cancelled", now))

    def of(self, user: User) -> tuple[list[Game], list[StoreError]]:
        """The caller's games, and why any could not be read."""
        games, errors = self.readable(list(user.games))
        return [game for game in games if _concerns(game, user.id)], errors

    def readable(self, ids: list[int]) -> tuple[list[Game], list[StoreError]]:
        games, errors = [], []
        for id in ids:
            try:
                if game := self.find(id):
                    games.append(game)
            except StoreError as error:
                errors.append(error)
        return games, errors

    def _edit(self, id: int, now: datetime, edit: Callable[[Game, Change], Game]) -> Game:
        with self._folder.change() as change:
            before = self.get(id)
            game = edit(self._schedule.settle(before, now), change)
            if game is not before:
                change.write(game_file(id), game)
                if before.waiting:  # written even if it lists the same, so that lobbies look again
                    index = self._indexes.current(change)
                    change.write(GAME_INDEX, index if game.waiting else index.without(id, counted=False))
        return game

    def _check_room(self, user: str) -> None:
        games, _ = self.of(self._users.get(user))
        playing = [game for game in games if not game.result and _plays_in(game, user)]
        if len(playing) >= self._limits.games_per_caller:
            raise Refused("too_many_games", limit=self._limits.games_per_caller)

    def _check_invitations(self, guest: User, host: str, now: datetime) -> None:
        """Or a stranger could bury a caller's own games under invitations."""
        hosts = [
            game.host
            for game in self.of(guest)[0]
            if self._schedule.settle(game, now).waiting and not _plays_in(game, guest.id)
        ]
        limits = self._limits
        if len(hosts) >= limits.games_per_caller or hosts.count(host) >= limits.invitations_per_guest:
            raise Refused("too_many_invitations")

    def _list_for(self, change: Change, user: User, id: int) -> None:
        """Add a game to a caller's list, and drop the oldest ended ones and any that are not theirs."""
        games, _ = self.readable(list(user.games))
        ended = [game for game in games if game.result and _concerns(game, user.id)]
        ended.sort(key=lambda game: game.last_event)
        strange = [game for game in games if not _concerns(game, user.id)]
        dropped = {game.id for game in strange + ended[:-ENDED_KEPT]}
        kept = {other: seen for other, seen in user.games.items() if other not in dropped}
        read = {wall: last for wall, last in user.walls_read.items() if wall not in map(str, dropped)}
        change.write(user_file(user.id), replace(user, games={**kept, id: 0}, walls_read=read))


def _concerns(game: Game, user: str) -> bool:
    """An invitation that came to nothing does not."""
    seat = game.seat_of(user)
    return seat in game.people or (seat is not None and not game.result)


def _plays_in(game: Game, user: str) -> bool:
    return any(person.id == user and seat not in game.position.gone for seat, person in game.people.items())


def _own_seat(game: Game, user: str) -> int:
    if seat := game.seat_of(user):
        return seat
    raise Refused("no_seat")


def _first_open(game: Game) -> int:
    if not game.waiting:
        raise Refused("game_started")
    if seats := game.open_seats():
        return seats[0]
    raise Refused("game_full")
