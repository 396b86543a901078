"""A game between players: its seats, its timed log and its result. `pace` decides who may move when."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.document import Document
from engine.errors import Refused
from engine.flut.rules import RESIGN, TIMEOUT, Position, Settings
from engine.names import Person
from engine.time import Moment

Level = Literal["easy", "normal", "hard"]
Pace = Literal["turns", "daily"]
Ending = Literal["played", "expired", "cancelled"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")
PACES: tuple[Pace, ...] = ("turns", "daily")
LIMIT_DAYS = range(4, 31)  # at least 4, so that Daily's double can be reached


class Seat(Struct, frozen=True, omit_defaults=True):
    person: Person | None = None
    computer: Level | None = None
    invited: bool = False  # kept for `person`, who has not yet said yes

    @property
    def taken(self) -> bool:
        return bool(self.computer or (self.person and not self.invited))


class Move(Struct, frozen=True, array_like=True):
    seat: int
    move: str
    at: Moment

    @property
    def is_pour(self) -> bool:
        return self.move not in (RESIGN, TIMEOUT)


class Result(Struct, frozen=True):
    ending: Ending
    at: Moment
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    chains: tuple[int, ...] = ()  # for each seat, the most buckets that one pour filled


class Game(Document, frozen=True, kw_only=True):
    id: int
    rules: Literal[1] = 1
    settings: Settings
    pace: Pace
    limit_days: Annotated[int, Meta(ge=1, le=365)]
    host: str  # the creator's id
    seats: tuple[Seat, ...]
    created: Moment
    started: Moment | None = None
    rematch_of: int | None = None
    moves: tuple[Move, ...] = ()
    result: Result | None = None

    def __post_init__(self) -> None:
        if len(self.seats) != self.settings.players:
            raise ValueError("the seats do not match the number of players")
        played = self.result and self.result.ending == "played"
        if (
            self.result
            and played
            and not len(self.result.scores) == len(self.result.chains) == len(self.seats)
        ):
            raise ValueError("the result does not match the seats")

    @cached_property
    def position(self) -> Position:
        *_, last = self.history()
        return last

    def history(self) -> Iterator[Position]:
        """The empty board, then the position after each move."""
        position = Position.empty(self.settings)
        yield position
        for move in self.moves:
            position = position.play(move.seat, move.move)
            yield position

    @property
    def waiting(self) -> bool:
        return not self.started and not self.result

    @property
    def running(self) -> bool:
        return bool(self.started) and not self.result

    @property
    def people(self) -> dict[int, Person]:
        """The callers who play, by seat."""
        return {
            number: seat.person for number, seat in enumerate(self.seats, 1) if seat.person and seat.taken
        }

    @property
    def rated(self) -> bool:
        """Only callers are rated against each other, so beating the computer earns nothing."""
        return sum(not seat.computer for seat in self.seats) >= 2

    @property
    def time_limit(self) -> timedelta:
        return timedelta(days=self.limit_days)

    @property
    def last_event(self) -> datetime:
        return self.moves[-1].at if self.moves else self.started or self.created

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def seat_of(self, user: str) -> int | None:
        """Includes a seat to which the user is only invited."""
        return next(
            (n for n, seat in enumerate(self.seats, 1) if seat.person and seat.person.id == user), None
        )

    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if seat == Seat()]

    def with_seat(self, number: int, seat: Seat, now: datetime) -> "Game":
        if not self.waiting:
            raise Refused("game_started")
        return replace(self, seats=(*self.seats[: number - 1], seat, *self.seats[number:])).started_if_full(
            now
        )

    def started_if_full(self, now: datetime) -> "Game":
        return replace(self, started=now) if all(seat.taken for seat in self.seats) else self

    def with_move(self, seat: int, move: str, at: datetime) -> "Game":
        if not self.running:
            raise Refused("game_over" if self.result else "game_waiting")
        position = self.position.play(seat, move)
        game = replace(self, moves=(*self.moves, Move(seat, move, at)))
        if winners := position.winners():
            scores = tuple(position.score(number) for number in self.settings.seats)
            game = replace(game, result=Result("played", at, tuple(winners), scores, game._chains()))
        vars(game)["position"] = position  # saves replaying the whole log
        return game

    def called_off(self, ending: Ending, now: datetime) -> "Game":
        if self.result:
            raise Refused("game_over")
        return replace(self, result=Result(ending, now))

    def _chains(self) -> tuple[int, ...]:
        longest = dict.fromkeys(self.settings.seats, 0)
        for move, (before, after) in zip(self.moves, pairwise(self.history()), strict=True):
            longest[move.seat] = max(longest[move.seat], after.score(move.seat) - before.score(move.seat))
        return tuple(longest.values())
