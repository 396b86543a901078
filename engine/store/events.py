"""Events are stored with the change that caused them, and each consumer sees each exactly once.

A consumer's work and the removal of its events are one transaction, so a kill does both or neither.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.club.events import (
    AccountRenamed,
    BoardRemoved,
    BoardSolved,
    DeedDone,
    Event,
    EventsLost,
    GameEnded,
    GameReopened,
    GameVoided,
    Outbox,
    StandingsChanged,
    StoreTakenOver,
    TournamentChanged,
)
from engine.store.errors import Damaged
from engine.store.folder import Folder
from engine.store.registry import OUTBOX

Handler = Callable[[Sequence[Event]], None]


class Consumer(NamedTuple):
    name: str  # of its queue in the outbox
    wants: tuple[type[Event], ...]
    only_latest: bool = False  # it works from the store as it stands, and needs only to be woken


TOURNAMENTS = Consumer("tournaments", (GameEnded, GameVoided, GameReopened, AccountRenamed))
STANDINGS = Consumer("standings", (GameEnded, GameVoided, GameReopened))
INBOXES = Consumer("inboxes", (GameVoided, GameReopened))
BULLETINS = Consumer(
    "bulletins", (StandingsChanged, BoardSolved, BoardRemoved, AccountRenamed, TournamentChanged), True
)
STARS = Consumer("stars", (BoardSolved, AccountRenamed))
BADGES = Consumer(
    "badges",
    (*STANDINGS.wants, BoardSolved, DeedDone, TournamentChanged, AccountRenamed, StoreTakenOver),
)
# Each may cause events for those after it.
CONSUMERS = (TOURNAMENTS, STANDINGS, STARS, BADGES, INBOXES, BULLETINS)


class Events:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def emit(self, event: Event) -> None:
        with self._folder.transaction() as transaction:
            queues = dict(self._outbox().queues)
            for consumer in CONSUMERS:
                if isinstance(event, consumer.wants):
                    earlier = () if consumer.only_latest else queues.get(consumer.name, ())
                    queues[consumer.name] = (*earlier, event)
            transaction.write_over_damage(OUTBOX, Outbox(queues=queues))

    def waiting_for(self, consumer: Consumer) -> tuple[Event, ...]:
        return self._outbox().queues.get(consumer.name, ())

    def deliver(self, consumer: Consumer, handle: Handler) -> None:
        if not self.waiting_for(consumer):  # the usual case, which needs no lock
            return
        with self._folder.transaction():
            events = self.take(consumer)
            if events:
                handle(events)

    def take(self, consumer: Consumer) -> tuple[Event, ...]:
        with self._folder.transaction() as transaction:
            queues = dict(self._outbox().queues)
            events = queues.pop(consumer.name, ())
            if events:
                transaction.write_over_damage(OUTBOX, Outbox(queues=queues))
        return events

    def _outbox(self) -> Outbox:
        try:
            return self._folder.read(OUTBOX) or Outbox()
        except Damaged:
            return Outbox(queues={consumer.name: (EventsLost(),) for consumer in CONSUMERS})
