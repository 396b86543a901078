"""The documents that the store keeps for its own use. No rule of the games depends on them."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from engine.document import Document
from engine.flut.game import Game
from engine.names import AccountId, Person
from engine.time import Moment, check_moments

_GameNumber = Annotated[int, Meta(ge=0, le=10**8)]
_Count = Annotated[int, Meta(ge=0, le=10**9)]
Switch = Literal["sign-ups", "walls"]


class Marker(Document, frozen=True, kw_only=True):
    """Its format is that of the store as a whole."""

    era: str = ""  # changes with each restore


class Claim(Document, frozen=True, kw_only=True):
    """The accounts that one name, or one fact from a BBS, leads to."""

    users: tuple[AccountId, ...]  # the latest first


class GameIndex(Document, frozen=True, kw_only=True):
    last: _GameNumber = 0
    waiting: tuple[_GameNumber, ...] = ()
    unfinished: tuple[_GameNumber, ...] = ()  # waiting or running
    solo: tuple[_GameNumber, ...] = ()  # those of them that one caller plays against the computer

    def with_game(self, game: Game) -> "GameIndex":
        waiting = set(self.waiting) - {game.id}
        unfinished = set(self.unfinished) - {game.id}
        solo = set(self.solo) - {game.id}
        if game.waiting:
            waiting.add(game.id)
        if not game.result:
            unfinished.add(game.id)
        if game.running and game.is_solo:
            solo.add(game.id)
        return GameIndex(
            last=max(self.last, game.id),
            waiting=tuple(sorted(waiting)),
            unfinished=tuple(sorted(unfinished)),
            solo=tuple(sorted(solo)),
        )


class KeptDays(Document, frozen=True, kw_only=True):
    """Days on which the first release's daily puzzle was played here, in place of the calendar's."""

    days: tuple[date, ...] = ()


class Visit(Document, frozen=True, kw_only=True):
    """A caller who is on."""

    person: Person
    since: Moment
    game: _GameNumber | None = None  # whose board they are at, to play or to watch
    way: str = ""  # in
    address: str = ""  # empty for a caller who came through a door

    def check(self) -> None:
        check_moments(self.since)


class Switches(Document, frozen=True, kw_only=True):
    closed: tuple[Switch, ...] = ()  # by the sysop


class AddressBan(Struct, frozen=True):
    network: str  # or one address
    since: Moment
    until: Moment | None = None

    def stands_at(self, now: datetime) -> bool:
        return self.until is None or now < self.until


class AddressBans(Document, frozen=True, kw_only=True):
    bans: tuple[AddressBan, ...] = ()

    def check(self) -> None:
        from ipaddress import ip_network  # a door's first screen does without

        for ban in self.bans:
            ip_network(ban.network, strict=False)  # raises ValueError, as a check does
            check_moments(ban.since, ban.until)


class CallsOfDay(Struct, frozen=True):
    callers: _Count = 0
    ways: dict[str, _Count] = field(default_factory=dict)  # the calls by each way in


class Usage(Document, frozen=True, kw_only=True):
    """The last year's calls."""

    days: dict[date, CallsOfDay] = field(default_factory=dict)
    last_calls: dict[AccountId, date] = field(default_factory=dict)  # so that no caller counts twice
