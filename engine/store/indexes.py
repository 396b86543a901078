"""The list of games, the ratings, the standings and the careers.

These files only save time. Each is rebuilt from the games, and saved, when it is found lost or damaged.
The code that counts is imported where it is used, since a door's first screen only reads.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from engine.club.careers import Career, Volume, volume_of
from engine.club.events import Event, GameEnded, StandingsChanged
from engine.club.ratings import Place
from engine.club.standings import Ledger, Seasons, Standings
from engine.flut.game import PACES, Game
from engine.store import events
from engine.store.bookkeeping import GameIndex
from engine.store.errors import StoreError
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.registry import CAREERS, GAME, GAME_INDEX, LEDGER, SEASONS, STANDINGS
from engine.store.users import Users


class _Rebuilt(NamedTuple):
    games: GameIndex
    ledger: Ledger
    standings: Standings


class _Recount(NamedTuple):
    indexes: _Rebuilt
    volumes: dict[int, Volume]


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

    def career(self, user_id: str) -> Career:
        number = volume_of(user_id)
        volume = self._stored_volume(number, self.standings()) or self._recovered_volume(number)
        return volume.careers.get(user_id, Career())

    def career_as_kept(self, user_id: str) -> Career:
        """For a glance, like `standings_as_kept`."""
        volume = self._folder.read_unless_damaged(CAREERS, volume_of(user_id)) or Volume()
        return volume.careers.get(user_id, Career())

    def places(self, user_id: str, below_the_top: bool = True) -> list[Place]:
        """The caller's place in each table that has them. The long ledger is read only if it must be."""
        standings = self.standings()
        places = []
        for pace in PACES:
            place = standings.place_of(user_id, pace)
            if not place and below_the_top and not standings.lists_everyone(pace):
                place = self.ledger().place_of(user_id, pace, self._users.renamed().deleted)
            if place:
                places.append(place)
        return places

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

    def list_solo_games(self) -> None:
        """Format 1 did not tell them from the rest."""
        with self._folder.transaction() as transaction:
            index = self.games()
            unfinished = [self._readable(id) for id in index.unfinished]
            solo = _solo_among([game for game in unfinished if game])
            if solo != index.solo:
                transaction.write(GAME_INDEX, replace(index, solo=solo))

    def start_season(self, now: datetime) -> None:
        with self._folder.transaction() as transaction:
            transaction.write(SEASONS, Seasons(ends=(*self._seasons().ends, now)))
            self.rebuild()

    def add_what_format_1_lacked(self) -> None:
        """Careers, highlights and movement, from the games that it had counted. No rating changes."""
        from engine.club.tally import end_order, tally_of, with_what_format_1_lacked

        with self._folder.transaction() as transaction:
            ledger, standings = self.ledger(), self.standings()
            if standings.volumes is not None:
                return
            last = ledger.counted_to
            counted = [game for game in self.all_games() if last and end_order(game) <= last]
            tally = tally_of(counted, self._seasons(), self._users.renamed().deleted)
            self._replace_volumes(tally.volumes())
            transaction.write(LEDGER, replace(ledger, baselines=tally.ledger().baselines))
            transaction.write(STANDINGS, with_what_format_1_lacked(standings, tally.standings()))

    def _counted_on(self, ended: Sequence[Game]) -> bool:
        """False if they cannot simply be added to what is counted."""
        from engine.club.tally import Tally, can_count_on, end_order

        games = {game.id: game for game in ended if game.result and game.result.counts}
        if not games:
            return True
        ledger = self._folder.read_unless_damaged(LEDGER)
        standings = self._folder.read_unless_damaged(STANDINGS)
        in_order = sorted(games.values(), key=end_order)
        if not ledger or not standings or not can_count_on(ledger, standings, self._seasons(), in_order):
            return False
        volumes = {}
        for number in {volume_of(person.id) for game in in_order for person in game.people.values()}:
            volume = self._stored_volume(number, standings)
            if not volume:
                return False
            volumes[number] = volume
        tally = Tally(ledger, standings, volumes, self._users.renamed().deleted)
        for game in in_order:
            tally.count(game)
        with self._folder.transaction() as transaction:
            for number, volume in tally.volumes().items():
                transaction.write_over_damage(CAREERS, volume, number)
            transaction.write(LEDGER, tally.ledger())
            transaction.write(STANDINGS, tally.standings())
            self._events.emit(StandingsChanged())
        return True

    def _recovered(self) -> _Rebuilt:
        if self._folder.root.is_dir():
            with suppress(StoreError), self._folder.transaction():
                return self._stored() or self._rebuild().indexes  # another process may have been quicker
        return self._worked_out().indexes  # looking works on a full or read-only disk too

    def _recovered_volume(self, number: int) -> Volume:
        with suppress(StoreError), self._folder.transaction():
            stored = self._stored_volume(number, self.standings())
            return stored or self._rebuild().volumes.get(number, Volume())
        return self._worked_out().volumes.get(number, Volume())

    def _stored_volume(self, number: int, standings: Standings) -> Volume | None:
        """None if it is lost or damaged."""
        if number not in (standings.volumes or ()):
            return Volume()
        return self._folder.read_unless_damaged(CAREERS, number)

    def _replace_volumes(self, volumes: dict[int, Volume]) -> None:
        with self._folder.transaction() as transaction:
            for key in self._folder.keys(CAREERS):
                if int(key) not in volumes:
                    transaction.remove(CAREERS, key)
            for number, volume in volumes.items():
                if self._folder.read_unless_damaged(CAREERS, number) != volume:
                    transaction.write_over_damage(CAREERS, volume, number)

    def _stored(self) -> _Rebuilt | None:
        games = self._folder.read_unless_damaged(GAME_INDEX)
        ledger = self._folder.read_unless_damaged(LEDGER)
        standings = self._folder.read_unless_damaged(STANDINGS)
        if games and ledger and standings:
            return _Rebuilt(games, ledger, standings)
        return None

    def _rebuild(self) -> _Recount:
        with self._folder.transaction() as transaction:
            recount = self._worked_out()
            rebuilt = recount.indexes
            self._replace_volumes(recount.volumes)
            transaction.write_over_damage(GAME_INDEX, rebuilt.games)
            transaction.write_over_damage(LEDGER, rebuilt.ledger)
            transaction.write_over_damage(STANDINGS, rebuilt.standings)
            self._events.take(events.STANDINGS)  # all that they tell is counted now
            self._events.emit(StandingsChanged())
        return recount

    def _worked_out(self) -> _Recount:
        from engine.club.tally import tally_of

        games = list(self.all_games())
        tally = tally_of(games, self._seasons(), self._users.renamed().deleted)
        ids = set(self._game_ids())  # an unreadable game stays listed, since it may be mended
        not_waiting = {game.id for game in games if not game.waiting}
        finished = {game.id for game in games if game.result}
        index = GameIndex(
            last=max(ids, default=0),
            waiting=tuple(sorted(ids - not_waiting)),
            unfinished=tuple(sorted(ids - finished)),
            solo=_solo_among(games),
        )
        return _Recount(_Rebuilt(index, tally.ledger(), tally.standings()), tally.volumes())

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


def _solo_among(games: Sequence[Game]) -> tuple[int, ...]:
    return tuple(sorted(game.id for game in games if game.running and game.is_solo))
