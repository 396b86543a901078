"""The documents that the store keeps for its own use. No rule of the games depends on them."""

from datetime import date
from typing import Annotated

from msgspec import Meta

from engine.document import Document
from engine.flut.game import Game
from engine.names import AccountId, Person
from engine.time import Moment, check_moments

_GameNumber = Annotated[int, Meta(ge=0, le=10**8)]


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

    def check(self) -> None:
        check_moments(self.since)
