"""Tournaments on disk: reading them, and what callers and the sysop do to one. `director` does the rest."""

from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from engine.club import tournament_entry as entry
from engine.club.crosstable import summary_of
from engine.club.events import TournamentChanged
from engine.club.notices import Notice
from engine.club.tournament import Summary, Tournament, TournamentIndex, Trophy
from engine.errors import Refused
from engine.flut.game import Game
from engine.store.errors import Damaged, StoreError
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.inboxes import Inboxes
from engine.store.registry import TOURNAMENT, TOURNAMENT_INDEX
from engine.store.users import Users


class Tournaments:
    def __init__(self, folder: Folder, users: Users, games: Games, inboxes: Inboxes, events: Events) -> None:
        self._folder = folder
        self._users = users
        self._games = games
        self._inboxes = inboxes
        self._events = events

    # Reading

    def get(self, id: int) -> Tournament:
        tournament = self._folder.read(TOURNAMENT, id)
        if not tournament:
            raise Refused("no_tournament")
        if tournament.id != id:
            raise Damaged(self._folder.path(TOURNAMENT, id), "damaged (its id is not its file name)")
        return tournament

    def index(self) -> TournamentIndex:
        """If it is lost or damaged it is worked out, and the next change stores it again."""
        return self._folder.read_unless_damaged(TOURNAMENT_INDEX) or self._worked_out_index()

    def summary(self, id: int) -> Summary:
        return self.index().summary(id) or summary_of(self.get(id))

    def trophies(self, user_id: str) -> list[Trophy]:
        return self.index().trophies(user_id)

    def games_of(self, tournament: Tournament) -> dict[int, Game]:
        """Those that can be read, by number. A lost game's number may have gone to another game."""
        games, _unreadable = self._games.readable(fixture.game for fixture in tournament.fixtures())
        return {game.id: game for game in games if game.origin == tournament.origin}

    # Changing

    def open(self, title: str, host_id: str | None, entry_days: int, now: datetime) -> Tournament:
        """A caller who opens one has entered it. Without a host it is the sysop's, and no limit applies."""
        with self._folder.transaction():
            tournament = entry.opened(self.unused_id(), title, host_id, entry_days, now)
            if host_id:
                entry.check_open(self.index(), host_id, now)
                tournament = entry.with_caller(tournament, self._users.get(host_id))
            self.save(tournament)
        return tournament

    def enter(self, id: int, user_id: str, by_sysop: bool = False) -> Tournament:
        with self._folder.transaction():
            before = self.get(id)
            tournament = entry.with_caller(before, self._users.get(user_id))
            if tournament is not before:
                if not by_sysop:
                    entry.check_room(self.index(), user_id)
                self.save(tournament)
        return tournament

    def withdraw_entry(self, id: int, user_id: str) -> None:
        """Refused once it has begun, when leaving costs games."""
        with self._folder.transaction():
            tournament = self.get(id)
            entry.check_taking_entries(tournament)
            self.save(entry.without_caller(tournament, user_id, "withdrew"))

    def call_off(self, id: int, host_id: str, now: datetime) -> Tournament:
        with self._folder.transaction():
            entry.check_host(self.get(id), host_id)
            return self.cancel(id, now)

    def cancel(self, id: int, now: datetime) -> Tournament:
        """Ends its unfinished games without a result. Cancelling a finished one takes its trophies back."""
        with self._folder.transaction():
            before = self.get(id)
            if before.state == "cancelled":
                raise Refused("tournament_cancelled")
            for game_id in self.games_of(before):
                with suppress(Refused):  # it is over
                    self._games.cancel(game_id, now)
            for person in before.callers.values():
                self._inboxes.send(person.id, Notice("tournament_off", id))
            tournament = replace(before, state="cancelled", ended=now)
            self.save(tournament)
        return tournament

    def rebuild(self) -> None:
        with self._folder.transaction() as transaction:
            transaction.write_over_damage(TOURNAMENT_INDEX, self._worked_out_index())

    # Parts of a change

    def save(self, tournament: Tournament) -> None:
        with self._folder.transaction() as transaction:
            index = self.index()
            before, summary = index.summary(tournament.id), summary_of(tournament)
            transaction.write(TOURNAMENT, tournament, tournament.id)
            if summary != before:
                transaction.write_over_damage(TOURNAMENT_INDEX, index.with_summary(summary))
            if not before or before.state != summary.state:
                self._events.emit(TournamentChanged(tournament.id))

    def unused_id(self) -> int:
        return max(self._ids(), default=0) + 1

    def _worked_out_index(self) -> TournamentIndex:
        """Passes over files that cannot be read; `flutdoor check` names those."""
        summaries = []
        for id in self._ids():
            with suppress(StoreError, Refused):
                summaries.append(summary_of(self.get(id)))
        return TournamentIndex(summaries=tuple(summaries))

    def _ids(self) -> list[int]:
        return sorted(map(int, self._folder.keys(TOURNAMENT)))
