"""Files that only save time: each can be rebuilt from the game files, and is when it is lost or damaged."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from engine.club.standings import Ledger, Standings, Tally, end_order
from engine.document import Document
from engine.flut.game import Game
from engine.store.folder import Change, D, Damaged, Folder, StoreError
from engine.store.users import Users
from engine.time import Moment

GAME_INDEX = "index/games.json"
LEDGER = "index/ratings.json"
STANDINGS = "index/standings.json"
SEASONS = "seasons.json"


class GameIndex(Document, frozen=True, kw_only=True):
    """May list too much, never too little. A game stays `uncounted` until the standings have its result."""

    last: int = 0
    waiting: tuple[int, ...] = ()
    uncounted: tuple[int, ...] = ()

    def without(self, id: int, counted: bool) -> "GameIndex":
        return replace(
            self,
            waiting=tuple(other for other in self.waiting if other != id),
            uncounted=tuple(other for other in self.uncounted if other != id or not counted),
        )


class Seasons(Document, frozen=True, kw_only=True):
    ends: tuple[Moment, ...] = ()


def game_file(id: int) -> str:
    return f"games/{id}.json"


class Indexes:
    def __init__(self, folder: Folder, users: Users) -> None:
        self._folder = folder
        self._users = users

    def games(self) -> GameIndex:
        return self._read(GAME_INDEX, GameIndex) or self._rebuilt()[0]

    def ledger(self) -> Ledger:
        return self._read(LEDGER, Ledger) or self._rebuilt()[1]

    def standings(self) -> Standings:
        return self._read(STANDINGS, Standings) or self._rebuilt()[2]

    def all_games(self) -> Iterator[Game]:
        """Passes over files that cannot be read; `flutdoor check` names those."""
        for id in self._game_ids():
            with suppress(StoreError):
                if game := self._folder.read(game_file(id), Game):
                    yield game

    def current(self, change: Change) -> GameIndex:
        """The game index, for a change that is going to write it."""
        return self._read(GAME_INDEX, GameIndex) or self._write_rebuilt(change)

    def count(self, game: Game) -> None:
        """Enter an ended game in the standings, once."""
        with self._folder.change() as change:
            index = self.current(change)
            if game.id not in index.uncounted:
                return
            if game.result and game.result.ending == "played":
                ledger, standings = self._read(LEDGER, Ledger), self._read(STANDINGS, Standings)
                if not ledger or not standings or not self._comes_next(game, ledger, standings):
                    self._write_rebuilt(change)
                    return
                tally = Tally(ledger, standings, self._users.renamed().deleted)
                tally.count(game)
                change.write(LEDGER, tally.ledger())
                change.write(STANDINGS, tally.standings())
            change.write(GAME_INDEX, index.without(game.id, counted=True))

    def rebuild(self) -> None:
        with self._folder.change() as change:
            self._write_rebuilt(change)

    def start_season(self, now: datetime) -> None:
        with self._folder.change() as change:
            seasons = Seasons(ends=(*self._seasons().ends, now))
            change.write(SEASONS, seasons)
            self._write_rebuilt(change, seasons)

    def _comes_next(self, game: Game, ledger: Ledger, standings: Standings) -> bool:
        """Ratings depend on order, so a game out of turn, or half counted before a crash, needs a rebuild."""
        ends = self._seasons().ends
        in_season = standings.season == len(ends) + 1 and all(end < end_order(game)[0] for end in ends)
        in_step = (ledger.counted_to[1] if ledger.counted_to else None) == next(
            (report.game for report in standings.news), None
        )
        return in_season and in_step and (not ledger.counted_to or ledger.counted_to < end_order(game))

    def _write_rebuilt(self, change: Change, seasons: Seasons | None = None) -> GameIndex:
        index, ledger, standings = self._rebuilt(seasons)
        for name, document in ((LEDGER, ledger), (STANDINGS, standings), (GAME_INDEX, index)):
            try:
                self._folder.read(name, type(document))
            except Damaged:
                path = self._folder.root / name
                path.replace(path.with_suffix(f".damaged-{path.stat().st_mtime_ns}"))
            change.write(name, document)
        return index

    def _rebuilt(self, seasons: Seasons | None = None) -> tuple[GameIndex, Ledger, Standings]:
        games = sorted(self.all_games(), key=end_order)
        tally = Tally(Ledger(), Standings(), self._users.renamed().deleted)
        ends = list((seasons or self._seasons()).ends)
        for game in games:
            while ends and game.result and ends[0] < game.result.at:
                tally.close_season()
                del ends[0]
            tally.count(game)
        for _ in ends:
            tally.close_season()
        ids = set(self._game_ids())  # an unreadable game stays listed, since it may be mended
        index = GameIndex(
            last=max(ids, default=0),
            waiting=tuple(sorted(ids - {game.id for game in games if not game.waiting})),
            uncounted=tuple(sorted(ids - {game.id for game in games if game.result})),
        )
        return index, tally.ledger(), tally.standings()

    def _seasons(self) -> Seasons:
        return self._folder.read(SEASONS, Seasons) or Seasons()

    def _game_ids(self) -> list[int]:
        return sorted(int(stem) for stem in self._folder.stems("games") if stem.isascii() and stem.isdigit())

    def _read(self, name: str, kind: type[D]) -> D | None:
        with suppress(Damaged):
            return self._folder.read(name, kind)
        return None
