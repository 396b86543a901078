"""What has happened, told to the parts of the program that follow from it."""

from msgspec import Struct, field

from engine.document import Document
from engine.names import AccountId


class GameEnded(Struct, frozen=True, tag=True):
    game: int


class GameVoided(Struct, frozen=True, tag=True):
    game: int


class GameReopened(Struct, frozen=True, tag=True):
    game: int


class BoardSolved(Struct, frozen=True, tag=True):
    user: AccountId
    board: str
    stars_before: int = 0  # on all boards together


class BoardRemoved(Struct, frozen=True, tag=True):
    board: str


class DeedDone(Struct, frozen=True, tag=True):
    """Something that may earn a badge, and has no event of its own: a lesson, a Flut puzzle and the like."""

    user: AccountId


class StoreTakenOver(Struct, frozen=True, tag=True):
    """Its accounts have come from an older format, or from a backup."""


class AccountRenamed(Struct, frozen=True, tag=True):
    user: AccountId


class TournamentChanged(Struct, frozen=True, tag=True):
    """It has been opened, has started, has finished or is cancelled."""

    tournament: int


class StandingsChanged(Struct, frozen=True, tag=True):
    pass


class EventsLost(Struct, frozen=True, tag=True):
    """Stands in for whatever a damaged outbox held."""


Event = (
    GameEnded
    | GameVoided
    | GameReopened
    | BoardSolved
    | BoardRemoved
    | DeedDone
    | StoreTakenOver
    | AccountRenamed
    | TournamentChanged
    | StandingsChanged
    | EventsLost
)


class Outbox(Document, frozen=True, kw_only=True):
    """The events that each consumer has yet to see, oldest first."""

    queues: dict[str, tuple[Event, ...]] = field(default_factory=dict)
