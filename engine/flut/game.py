"""A game between players: its seats, its timed log and its result. `pace` decides who may move when.

A `Game` never changes. Each step, such as `with_move`, returns the next one or raises `Refused`.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.document import Document, require
from engine.errors import Refused
from engine.fields import Field
from engine.flut.clock import Clock, Times
from engine.flut.rows import Rows, position_from
from engine.flut.rules import RESIGN, TIMEOUT, Position, Settings
from engine.names import AccountId, Person
from engine.time import Moment, check_moments

LADDER_LEVELS = range(1, 11)

NamedLevel = Literal["easy", "normal", "hard"]
LadderLevel = Annotated[int, Meta(ge=LADDER_LEVELS[0], le=LADDER_LEVELS[-1])]
Level = NamedLevel | LadderLevel
Pace = Literal["turns", "daily"]
Ending = Literal["played", "expired", "cancelled", "declined"]
Exclusion = Literal["short", "practice", "void"]
LEVELS: tuple[NamedLevel, ...] = ("easy", "normal", "hard")
PACES: tuple[Pace, ...] = ("turns", "daily")
LIMIT_DAYS = range(4, 31)  # at least 4, so that Daily's double can be reached
LIVE_GAME_WAITS = timedelta(minutes=10)  # for its players
POURS_THAT_MAKE_A_GAME = 2  # by each seat; with fewer, two accounts could trade wins in seconds

_MoveCount = Annotated[int, Meta(ge=0)]
_Buckets = Annotated[int, Meta(ge=0, le=256)]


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


class Origin(Struct, frozen=True, omit_defaults=True):
    """How a game came about."""

    kind: Literal["caller", "challenge", "pairing", "rematch", "retry", "ladder", "tournament"]
    host: AccountId | None = None  # the caller who opened it, if one did
    source: int | None = None  # the number of the game before, the ladder's level or the tournament
    moves_kept: _MoveCount = 0  # that a retry has taken over from the game before


class Result(Struct, frozen=True):
    ending: Ending
    at: Moment
    winners: tuple[int, ...] = ()
    scores: tuple[_Buckets, ...] = ()
    chains: tuple[_Buckets, ...] = ()  # for each seat, the most buckets that one pour filled
    # Why it is kept out of ratings, Hall and news: it ended too soon, had help, or the sysop voided it.
    excluded: Exclusion | None = None

    @property
    def counts(self) -> bool:
        return self.ending == "played" and not self.excluded

    def check(self, seats: Sequence[Seat]) -> None:
        check_moments(self.at)
        if self.ending != "played":
            require(not self.winners and not self.scores, "a game that was not played out has a score")
            return
        require(len(self.scores) == len(self.chains) == len(seats), "the result does not match the seats")
        seats_that_won = [number for number in range(1, len(seats) + 1) if number in self.winners]
        require(0 < len(self.winners) == len(seats_that_won), "the winners are not seats of this game")


class Proposal(Struct, frozen=True):
    """What is chosen for a new game."""

    settings: Settings
    pace: Pace
    limit_days: int
    seats: tuple[Seat, ...]
    start: Rows | None = None  # the board before the first pour, unless it is empty; seat 1 pours first
    clock: Clock | None = None  # makes Turns a live game


class Game(Document, frozen=True, kw_only=True, dict=True):
    id: int
    rules: Literal[1, 2] = 1  # 2 if there is a `start`
    settings: Settings
    start: Rows | None = None
    pace: Pace
    limit_days: Annotated[int, Meta(ge=1, le=365)]
    clock: Clock | None = None  # makes Turns a live game, in which `limit_days` plays no part
    origin: Origin
    seats: tuple[Seat, ...]
    created: Moment
    started: Moment | None = None
    reopened: Moment | None = None  # when the sysop undid a time-out; time limits run from then
    practice: bool = False  # its caller has had help, such as a hint or an undo
    moves: tuple[Move, ...] = ()
    times: Times | None = None  # once a live game has begun
    result: Result | None = None

    @classmethod
    def new(cls, id: int, proposal: Proposal, origin: Origin, now: datetime) -> "Game":
        game = cls(
            id=id,
            rules=2 if proposal.start else 1,
            settings=proposal.settings,
            start=proposal.start,
            pace=proposal.pace,
            limit_days=proposal.limit_days,
            clock=proposal.clock,
            origin=origin,
            seats=proposal.seats,
            created=now,
        )
        return game._started_if_full(now)

    # Whether a stored game can be true

    def check(self) -> None:
        """Quick. `check_log` plays the moves through as well."""
        check_moments(self.created, self.started, self.reopened, *(move.at for move in self.moves))
        self._check_seats()
        self._check_origin()
        require((self.rules == 2) == bool(self.start), "rules 2 and a start go together")
        if self.start:
            require(not self.first_position.winners(), "it is over before its first pour")
        require(not self.clock or self.pace == "turns", "only Turns can have a clock")
        require(bool(self.times) == bool(self.clock and self.started), "a clock and its times go together")
        if self.times:
            self.times.check(len(self.seats))
        if self.result:
            self.result.check(self.seats)

    def _check_seats(self) -> None:
        require(len(self.seats) == self.settings.players, "the seats do not match the number of players")
        for seat in self.seats:
            require(not (seat.person and seat.computer), "a seat has both a caller and a computer")
            require(seat.person or not seat.invited, "a seat is kept for nobody")
        if self.started:
            require(all(seat.taken for seat in self.seats), "it has begun with a seat still open")
        else:
            require(not self.moves, "it has moves but has not begun")
            require(not self.was_played_out, "it has a winner but has not begun")

    def _check_origin(self) -> None:
        if self.origin.kind == "ladder":
            rivals = [seat.computer for seat in self.seats if not seat.person]
            is_duel = len(self.seats) == 2 and self.is_solo
            require(is_duel and rivals == [self.origin.source], "it is not a duel with its ladder's rival")
        if self.origin.kind == "retry":
            require(self.is_solo and self.practice, "a retry is one caller's practice")
        require(self.origin.moves_kept <= len(self.moves), "it lacks moves that it has taken over")

    def check_log(self) -> None:
        try:
            winners = self.position.winners()
        except Refused as refusal:
            raise ValueError(f"a move is not legal: {refusal.reason}") from None
        stored_winners = sorted(self.result.winners) if self.result else []
        require(winners == stored_winners, "the result is not what the moves lead to")

    # How it stands

    @cached_property
    def position(self) -> Position:
        *_, last = self.history()
        return last

    @property
    def first_position(self) -> Position:
        if self.start:
            return position_from(self.start, self.settings)
        return Position.empty(self.settings)

    def history(self) -> Iterator[Position]:
        """The first position, then the one after each move."""
        position = self.first_position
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
    def was_played_out(self) -> bool:
        """It has ended with a winner, rather than being called off."""
        return self.result is not None and self.result.ending == "played"

    @property
    def people(self) -> dict[int, Person]:
        """The callers who play, by seat."""
        numbered = enumerate(self.seats, 1)
        return {number: seat.person for number, seat in numbered if seat.person and seat.taken}

    @property
    def rated(self) -> bool:
        """Only callers are rated against each other, so beating the computer earns nothing."""
        if self.result and not self.result.counts:
            return False
        return sum(not seat.computer for seat in self.seats) >= 2

    @property
    def is_solo(self) -> bool:
        """One caller against the computer, with nobody else waiting for the result."""
        return bool(self.started) and len(self.people) == 1 and self.origin.kind != "tournament"

    @property
    def is_on_the_clock(self) -> bool:
        """A live game under way. Practice stops the clock for good."""
        return self.times is not None and self.running and not self.practice

    @property
    def time_limit(self) -> timedelta:
        """For filling the seats; and for each move, unless there is a clock."""
        if self.clock:
            return LIVE_GAME_WAITS
        return timedelta(days=self.limit_days)

    @property
    def last_event(self) -> datetime:
        if self.moves:
            return self.moves[-1].at
        return self.started or self.created

    @property
    def last_pour(self) -> Field | None:
        for move in reversed(self.moves):
            if move.is_pour:
                return Field.parse(move.move)
        return None

    def continues(self, earlier: "Game") -> bool:
        """False if a restore, the sysop or its caller has undone some of `earlier`."""
        same_moves = self.moves[: len(earlier.moves)] == earlier.moves
        end_undone = earlier.result is not None and self.result is None
        return self.created == earlier.created and same_moves and not end_undone

    def is_rematch_of(self, other: "Game") -> bool:
        return self.origin.kind == "rematch" and self.origin.source == other.id

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def seat_of(self, user_id: str) -> int | None:
        """Includes a seat to which the caller is only invited."""
        for number, seat in enumerate(self.seats, 1):
            if seat.person and seat.person.id == user_id:
                return number
        return None

    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if seat == Seat()]

    # Steps of play

    def with_seat(self, number: int, seat: Seat, now: datetime) -> "Game":
        if not self.waiting:
            raise Refused("game_started")
        seats = list(self.seats)
        seats[number - 1] = seat
        return replace(self, seats=tuple(seats))._started_if_full(now)

    def check_running(self) -> None:
        if self.result:
            raise Refused("game_over")
        if not self.started:
            raise Refused("game_waiting")

    def with_move(self, seat: int, move: str, at: datetime) -> "Game":
        self.check_running()
        position = self.position.play(seat, move)
        game = replace(self, moves=(*self.moves, Move(seat, move, at)))
        if position.winners():
            game = replace(game, result=game._result(position, at))
        vars(game)["position"] = position  # fills the cache, which saves replaying the whole log
        return game

    def with_times(self, times: Times) -> "Game":
        """The same object if they are the same."""
        if times == self.times:
            return self
        game = replace(self, times=times)
        vars(game)["position"] = self.position
        return game

    def up_to_last_pour_of(self, seat: int) -> tuple[Move, ...]:
        """The log as far as that pour; empty if the seat has not poured, or not since a retry began."""
        moves = list(self.moves)
        while moves and not (moves[-1].seat == seat and moves[-1].is_pour):
            moves.pop()
        if len(moves) <= self.origin.moves_kept:
            return ()
        return tuple(moves)

    def as_practice(self) -> "Game":
        self.check_running()
        return replace(self, practice=True)

    def with_pour_undone(self, seat: int) -> "Game":
        """Takes back the seat's last pour, and all that came after it."""
        moves = self.up_to_last_pour_of(seat)
        if not moves:
            raise Refused("no_pour_to_undo")
        return replace(self.as_practice(), moves=moves[:-1])

    def called_off(self, ending: Ending, now: datetime) -> "Game":
        if self.result:
            raise Refused("game_over")
        return replace(self, result=Result(ending, now))

    # The sysop's corrections

    @property
    def can_be_voided(self) -> bool:
        """In a tournament even a game that is too short to be rated gives points."""
        if not self.result:
            return False
        scores_anyway = self.origin.kind == "tournament" and self.result.excluded == "short"
        return self.result.counts or scores_anyway

    def voided(self) -> "Game":
        if not self.result or not self.can_be_voided:
            raise Refused("nothing_to_void")
        return replace(self, result=replace(self.result, excluded="void"))

    def with_time_out_undone(self, now: datetime) -> "Game":
        """Undoes an expiry, the time-outs since the last pour, or else the latest in a game that went on."""
        moves = list(self.moves)
        ending = self.result.ending if self.result else None
        time_outs = [index for index, move in enumerate(moves) if move.move == TIMEOUT]
        if ending in (None, "played") and moves and moves[-1].move == TIMEOUT:
            while moves and moves[-1].move == TIMEOUT:
                moves.pop()
        elif self.running and time_outs:
            del moves[time_outs[-1]]
        elif ending != "expired":
            raise Refused("nothing_to_reopen")
        game = replace(self, moves=tuple(moves), result=None, reopened=now)
        try:
            game.check_log()
        except ValueError:  # the pours since then are possible only with that seat gone
            raise Refused("nothing_to_reopen") from None
        return game

    # The beginning and the end

    def _started_if_full(self, now: datetime) -> "Game":
        if not all(seat.taken for seat in self.seats):
            return self
        times = Times.first(self.clock, len(self.seats), now) if self.clock else None
        return replace(self, started=now, times=times)

    def _result(self, final: Position, at: datetime) -> Result:
        pours = dict.fromkeys(self.settings.seats, 0)
        chains = dict.fromkeys(self.settings.seats, 0)
        for move, (before, after) in zip(self.moves, pairwise(self.history()), strict=True):
            if move.is_pour:
                pours[move.seat] += 1
                filled = after.score(move.seat) - before.score(move.seat)
                chains[move.seat] = max(chains[move.seat], filled)
        return Result(
            ending="played",
            at=at,
            winners=tuple(final.winners()),
            scores=tuple(final.score(seat) for seat in self.settings.seats),
            chains=tuple(chains.values()),
            excluded=self._exclusion(fewest_pours=min(pours.values())),
        )

    def _exclusion(self, fewest_pours: int) -> Exclusion | None:
        if self.practice:
            return "practice"
        if fewest_pours < POURS_THAT_MAKE_A_GAME:
            return "short"
        return None
