"""The list of games, the ratings and the standings.

These files only save time. Each is rebuilt from the games, and saved, when it is found lost or damaged.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from engine.club.events import Event, GameEnded, StandingsChanged
from engine.club.standings import Ledger, Seasons, Standings, Tally, can_count_on, end_order, tally_of
from engine.flut.game import Game
from engine.store import events
from engine.store.bookkeeping import GameIndex
from engine.store.errors import StoreError
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.registry import GAME, GAME_INDEX, LEDGER, SEASONS, STANDINGS
from engine.store.users import Users


class _Rebuilt(NamedTuple):
    games: GameIndex
    ledger: Ledger
    standings: Standings


class Indexes:
    def __init__(self, folder: Folder, users: Users, events: Events) -> None:
        self._folder = folder
        self._users = users
        self._events = events

    def games(self) -> GameIndex:
        return self._folder.read_unless_damaged(GAME_INDEX) or self._recovered().games

    def ledger(self) -> Ledger:
        return self._folder.read_unless_damaged(LEDGER) or self._recovered().ledger

    def standings(self) -> Standings:
        return self._folder.read_unless_damaged(STANDINGS) or self._recovered().standings

    def standings_as_kept(self) -> Standings:
        """Empty if the file is missing or damaged: a glance is not worth counting every game again."""
        return self._folder.read_unless_damaged(STANDINGS) or Standings()

    def all_games(self) -> Iterator[Game]:
        """Passes over files that cannot be read; `flutdoor check` names those."""
        for id in self._game_ids():
            game = self._readable(id)
            if game:
                yield game

    def count(self, happened: Sequence[Event]) -> None:
        """The standings' consumer: adds games that have ended, or counts all again if that will not do."""
        ended = [self._readable(event.game) for event in happened if isinstance(event, GameEnded)]
        games = [game for game in ended if game]
        if len(games) < len(happened) or not self._counted_on(games):
            self.rebuild()

    def rebuild(self) -> None:
        self._rebuild()

    def start_season(self, now: datetime) -> None:
        with self._folder.transaction() as transaction:
            transaction.write(SEASONS, Seasons(ends=(*self._seasons().ends, now)))
            self.rebuild()

    def _counted_on(self, ended: Sequence[Game]) -> bool:
        """False if they cannot simply be added to what is counted."""
        games = {game.id: game for game in ended if game.result and game.result.counts}
        if not games:
            return True
        ledger = self._folder.read_unless_damaged(LEDGER)
        standings = self._folder.read_unless_damaged(STANDINGS)
        in_order = sorted(games.values(), key=end_order)
        if not ledger or not standings or not can_count_on(ledger, standings, self._seasons(), in_order):
            return False
        tally = Tally(ledger, standings, self._users.renamed().deleted)
        for game in in_order:
            tally.count(game)
        with self._folder.transaction() as transaction:
            transaction.write(LEDGER, tally.ledger())
            transaction.write(STANDINGS, tally.standings())
            self._events.emit(StandingsChanged())
        return True

    def _recovered(self) -> _Rebuilt:
        if self._folder.root.is_dir():
            with suppress(StoreError), self._folder.transaction():
                return self._stored() or self._rebuild()  # another process may have been quicker
        return self._worked_out()  # looking works on a full or read-only disk too

    def _stored(self) -> _Rebuilt | None:
        games = self._folder.read_unless_damaged(GAME_INDEX)
        ledger = self._folder.read_unless_damaged(LEDGER)
        standings = self._folder.read_unless_damaged(STANDINGS)
        if games and ledger and standings:
            return _Rebuilt(games, ledger, standings)
        return None

    def _rebuild(self) -> _Rebuilt:
        with self._folder.transaction() as transaction:
            rebuilt = self._worked_out()
            transaction.write_over_damage(GAME_INDEX, rebuilt.games)
            transaction.write_over_damage(LEDGER, rebuilt.ledger)
            transaction.write_over_damage(STANDINGS, rebuilt.standings)
            self._events.take(events.STANDINGS)  # all that they tell is counted now
            self._events.emit(StandingsChanged())
        return rebuilt

    def _worked_out(self) -> _Rebuilt:
        games = list(self.all_games())
        tally = tally_of(games, self._seasons(), self._users.renamed().deleted)
        ids = set(self._game_ids())  # an unreadable game stays listed, since it may be mended
        not_waiting = {game.id for game in games if not game.waiting}
        finished = {game.id for game in games if game.result}
        index = GameIndex(
            last=max(ids, default=0),
            waiting=tuple(sorted(ids - not_waiting)),
            unfinished=tuple(sorted(ids - finished)),
        )
        return _Rebuilt(index, tally.ledger(), tally.standings())

    def _readable(self, id: int) -> Game | None:
        try:
            game = self._folder.read(GAME, id)
        except StoreError:
            return None
        return game if game and game.id == id else None

    def _seasons(self) -> Seasons:
        return self._folder.read(SEASONS) or Seasons()

    def _game_ids(self) -> list[int]:
        return sorted(map(int, self._folder.keys(GAME)))
