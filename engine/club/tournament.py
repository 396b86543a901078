"""A tournament as it is stored, and the index of them all.

`tournament_entry` has the rules up to its start, `tournament_rounds` those after it, and `crosstable` says
who stands where. An entrant's number is their index in `entrants`, which never changes once play has begun.
"""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.document import Document, require
from engine.flut.game import Origin, Seat
from engine.names import AccountId, Person
from engine.time import Moment, check_moments

State = Literal["open", "running", "finished", "cancelled"]
# Why an entrant is out: by their own choice, as a no-show, or because they were banned or deleted.
Leaving = Literal["withdrew", "absent", "removed"]
_Small = Annotated[int, Meta(ge=0, le=256)]
_Number = Annotated[int, Meta(ge=0, le=10**8)]


class Entrant(Struct, frozen=True, omit_defaults=True):
    seat: Seat  # a caller, or a rival of the ladder
    left: Leaving | None = None


class Fixture(Struct, frozen=True, array_like=True):
    """One game. Each pair of numbers is by seat."""

    game: _Number
    entrants: tuple[_Small, _Small]
    points: tuple[_Small, _Small] | None = None  # None until it has ended
    buckets: tuple[_Small, _Small] = (0, 0)  # at its end, if it was played to the last pour


class Round(Struct, frozen=True):
    started: Moment
    fixtures: tuple[Fixture, ...]
    byes: tuple[_Small, ...] = ()


class Tournament(Document, frozen=True, kw_only=True):
    id: _Number
    title: str = ""  # empty for the monthly one, which each language names after its `month`
    month: date | None = None  # its first day
    host: AccountId | None = None  # the caller who opened it, if one did
    opened: Moment
    starts: Moment  # when entry closes
    state: State = "open"
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    ended: Moment | None = None

    def check(self) -> None:
        require(self.title or self.month, "it has no title")
        check_moments(self.month, self.opened, self.starts, self.ended, *(one.started for one in self.rounds))
        require(self.is_over == bool(self.ended), "its state and its end do not go together")
        if self.state != "cancelled":
            require(bool(self.rounds) == (self.state != "open"), "its state and rounds do not go together")
        for entrant in self.entrants:
            is_rival = isinstance(entrant.seat.computer, int)
            require(is_rival != bool(entrant.seat.person), "an entrant is neither a caller nor a rival")
        numbers = {number for fixture in self.fixtures() for number in fixture.entrants}
        numbers |= {number for one in self.rounds for number in one.byes}
        require(numbers <= set(range(len(self.entrants))), "a round has someone who has not entered")

    @property
    def is_over(self) -> bool:
        return self.state in ("finished", "cancelled")

    @property
    def origin(self) -> Origin:
        """Of its games."""
        return Origin("tournament", source=self.id)

    @property
    def callers(self) -> dict[int, Person]:
        """Those who are still in, by their numbers."""
        still_in = {number: entrant.seat for number, entrant in enumerate(self.entrants) if not entrant.left}
        return {number: seat.person for number, seat in still_in.items() if seat.person}

    def number_of(self, user_id: str) -> int | None:
        """Also of a caller who has left since the start."""
        for number, entrant in enumerate(self.entrants):
            if entrant.seat.person and entrant.seat.person.id == user_id:
                return number
        return None

    def has_caller(self, user_id: str) -> bool:
        return self.number_of(user_id) in self.callers

    def fixtures(self) -> Iterator[Fixture]:
        for one in self.rounds:
            yield from one.fixtures

    def with_entrant_out(self, number: int, why: Leaving) -> "Tournament":
        entrants = list(self.entrants)
        entrants[number] = replace(entrants[number], left=why)
        return replace(self, entrants=tuple(entrants))


class Summary(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What lists, profiles and the news need of a tournament."""

    id: _Number
    title: str = ""
    month: date | None = None
    host: AccountId | None = None
    state: State
    opened: Moment
    starts: Moment
    ended: Moment | None = None
    size: _Small = 0
    round: _Small = 0
    callers: tuple[AccountId, ...] = ()  # those who are in; empty once it is over
    podium: tuple[Seat, ...] = ()  # once it is finished, the winner first

    @property
    def at(self) -> datetime:
        """When it last made news."""
        return self.ended or self.opened


class Trophy(NamedTuple):
    place: int
    summary: Summary


class TournamentIndex(Document, frozen=True, kw_only=True):
    summaries: tuple[Summary, ...] = ()  # the oldest first

    def check(self) -> None:
        for summary in self.summaries:
            require(summary.title or summary.month, "a tournament has no title")
            require(bool(summary.podium) == (summary.state == "finished"), "a podium is out of place")
            check_moments(summary.month, summary.opened, summary.starts, summary.ended)

    @property
    def unfinished(self) -> list[Summary]:
        return [summary for summary in self.summaries if not summary.ended]

    def summary(self, id: int) -> Summary | None:
        return next((summary for summary in self.summaries if summary.id == id), None)

    def with_summary(self, new: Summary) -> "TournamentIndex":
        others = [summary for summary in self.summaries if summary.id != new.id]
        return TournamentIndex(summaries=tuple(sorted([*others, new], key=lambda summary: summary.id)))

    def trophies(self, user_id: str) -> list[Trophy]:
        """The latest first."""
        trophies = []
        for summary in self.summaries:
            for place, seat in enumerate(summary.podium, 1):
                if seat.person and seat.person.id == user_id:
                    trophies.append(Trophy(place, summary))
        return sorted(trophies, key=lambda trophy: trophy.summary.at, reverse=True)
