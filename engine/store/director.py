"""Runs tournaments: starts them, pairs their rounds, takes in results, and crowns the winner.

It never counts on having been told. `advance` compares a tournament with its games, its entrants' accounts
and the clock, and does what is missing in one transaction. So any process may call it at any time, and a
kill leaves a round either paired, with all its games and notices, or not at all.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.club import crosstable
from engine.club import tournament_entry as entry
from engine.club import tournament_rounds as rounds
from engine.club.events import Event, GameEnded, GameReopened, GameVoided
from engine.club.notices import Notice
from engine.club.tournament import Fixture, Round, Tournament
from engine.errors import Refused
from engine.flut.game import Game
from engine.names import Person
from engine.store.clock import BoardClock
from engine.store.errors import Damaged, StoreError
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.inboxes import Inboxes
from engine.store.indexes import Indexes
from engine.store.seating import Seating
from engine.store.tournaments import Tournaments
from engine.store.users import Users


class Inspection(NamedTuple):
    is_due: bool  # `advance` has something to do
    running: list[Game]


class Director:
    def __init__(
        self,
        folder: Folder,
        tournaments: Tournaments,
        users: Users,
        games: Games,
        seating: Seating,
        indexes: Indexes,
        inboxes: Inboxes,
        clock: BoardClock,
    ) -> None:
        self._folder = folder
        self._tournaments = tournaments
        self._users = users
        self._games = games
        self._seating = seating
        self._indexes = indexes
        self._inboxes = inboxes
        self._clock = clock

    # What needs nobody

    def is_monthly_due(self, now: datetime) -> bool:
        return entry.month_due(self._tournaments.index(), self._clock.schedule, now) is not None

    def open_monthly(self, now: datetime) -> None:
        """Does nothing if another process has been quicker."""
        with self._folder.transaction():
            month = entry.month_due(self._tournaments.index(), self._clock.schedule, now)
            if month:
                id = self._tournaments.unused_id()
                self._tournaments.save(entry.monthly(id, month, self._clock.schedule, now))

    def inspect(self, id: int, now: datetime) -> Inspection:
        """Takes no lock."""
        tournament = self._tournaments.get(id)
        if tournament.is_over:
            return Inspection(False, [])
        has_barred_callers = bool(self._barred(tournament))
        if tournament.state == "open":
            return Inspection(has_barred_callers or now >= tournament.starts, [])
        games = self._tournaments.games_of(tournament)
        running = [game for game in games.values() if game.running]
        is_due = (
            has_barred_callers
            or self._is_time_up(tournament, now)
            or rounds.with_results(tournament, games) != tournament
            or any(self._clock.schedule.is_overdue(game, now) for game in running)
        )
        return Inspection(is_due, running)

    def advance(self, id: int, now: datetime) -> Tournament:
        with self._folder.transaction():
            before = self._tournaments.get(id)
            if before.is_over:
                return before
            self._clock.keep()  # the board may have been down, which gives the time back
            tournament = self._without_barred(before)
            if tournament.state == "running":
                tournament = self._played_on(tournament, now)
            elif now >= tournament.starts:
                tournament = self._started(tournament, now)
            if tournament != before:
                self._tournaments.save(tournament)
            is_deserted = tournament.state != "finished" and not tournament.callers
            if is_deserted and (tournament.rounds or now >= tournament.starts):
                return self._tournaments.cancel(id, now)
        return tournament

    def follow(self, happened: Sequence[Event]) -> None:
        """The tournaments' consumer. One that cannot be read holds up no other; the referee reports it."""
        now = self._clock.now()
        for summary in self._tournaments.index().unfinished:
            with suppress(Refused, Damaged):
                if _concerns(self._tournaments.get(summary.id), happened):
                    self.advance(summary.id, now)

    # What callers and the sysop ask for

    def start_now(self, id: int, host_id: str | None, now: datetime) -> Tournament:
        """Without a host, it is the sysop who asks."""
        with self._folder.transaction():
            tournament = self._tournaments.get(id)
            entry.check_taking_entries(tournament)
            if host_id:
                entry.check_host(tournament, host_id)
            if not tournament.entrants:
                raise Refused("nobody_entered")
            self._tournaments.save(replace(tournament, starts=now))
            return self.advance(id, now)

    def withdraw(self, id: int, user_id: str, now: datetime) -> Tournament:
        """From one that has begun, which resigns the caller's unfinished games."""
        with self._folder.transaction():
            tournament = self._tournaments.get(id)
            self._tournaments.save(entry.without_caller(tournament, user_id, "withdrew"))
            return self.advance(id, now)

    # The steps

    def _without_barred(self, tournament: Tournament) -> Tournament:
        for person in self._barred(tournament):
            tournament = entry.without_caller(tournament, person.id, "removed")
        return tournament

    def _started(self, tournament: Tournament, now: datetime) -> Tournament:
        if not tournament.callers:
            return tournament
        careers = [self._indexes.career_as_kept(person.id) for person in tournament.callers.values()]
        filled = entry.with_rivals(tournament, [career.climb.rung for career in careers])
        return self._with_next_round(replace(filled, state="running"), now)

    def _played_on(self, tournament: Tournament, now: datetime) -> Tournament:
        time_is_up = self._is_time_up(tournament, now)
        games = self._tournaments.games_of(tournament)
        for fixture in tournament.rounds[-1].fixtures:
            game = games.get(fixture.game)
            if game and game.running:
                games[game.id] = self._settled(tournament, fixture, game, time_is_up, now)
        tournament = rounds.with_results(tournament, games)
        if not rounds.is_round_over(tournament, games, time_is_up):
            return tournament
        tournament = rounds.with_round_closed(tournament, games)
        if not tournament.callers:
            return tournament
        if rounds.is_last_round(tournament):
            return self._finished(tournament, now)
        return self._with_next_round(tournament, now)

    def _settled(
        self, tournament: Tournament, fixture: Fixture, game: Game, time_is_up: bool, now: datetime
    ) -> Game:
        """After its own time limit, the leaving of an entrant, and the end of the round."""
        if self._clock.schedule.is_overdue(game, now):
            game = self._games.settle(game.id, now)
        for seat, number in enumerate(fixture.entrants, 1):
            if game.running and tournament.entrants[number].left:
                game = self._games.resign(game.id, game.people[seat].id, now)
        if game.running and time_is_up:
            game = self._games.edit(game.id, now, lambda game: rounds.ended_on_time(game, now))
        return game

    def _with_next_round(self, tournament: Tournament, now: datetime) -> Tournament:
        rng = Random()
        pairing = rounds.next_pairing(tournament, self._unreadable(tournament), rng)
        origin = tournament.origin
        fixtures = []
        for one, other in pairing.pairs:
            seats = tournament.entrants[one].seat, tournament.entrants[other].seat
            first_game, second_game = rounds.both_games(*seats, rng)
            fixtures.append(Fixture(self._seating.create(first_game, origin, now).id, (one, other)))
            fixtures.append(Fixture(self._seating.create(second_game, origin, now).id, (other, one)))
        tournament = replace(
            tournament, rounds=(*tournament.rounds, Round(now, tuple(fixtures), tuple(pairing.byes)))
        )
        if not fixtures:  # all but one have left
            return self._finished(tournament, now)
        for person in tournament.callers.values():
            self._inboxes.send(
                person.id, Notice("tournament_round", tournament.id, figure=len(tournament.rounds))
            )
        return tournament

    def _finished(self, tournament: Tournament, now: datetime) -> Tournament:
        callers = tournament.callers
        for standing in crosstable.standings(tournament):
            if standing.number in callers:
                notice = Notice("tournament_result", tournament.id, figure=standing.place)
                self._inboxes.send(callers[standing.number].id, notice)
        return replace(tournament, state="finished", ended=now)

    # What it goes by

    def _is_time_up(self, tournament: Tournament, now: datetime) -> bool:
        return now >= rounds.round_ends(tournament, self._clock.schedule)

    def _barred(self, tournament: Tournament) -> list[Person]:
        """Those who are still in, but banned or deleted."""
        barred = []
        for person in tournament.callers.values():
            try:
                if self._users.get(person.id).banned:
                    barred.append(person)
            except Refused:
                barred.append(person)
            except StoreError:  # the sysop may mend it
                continue
        return barred

    def _unreadable(self, tournament: Tournament) -> set[int]:
        """The entrants whose accounts cannot be read just now, and so cannot be given games."""
        numbers = set()
        for number, person in tournament.callers.items():
            try:
                self._users.get(person.id)
            except StoreError:
                numbers.add(number)
        return numbers


def _concerns(tournament: Tournament, happened: Sequence[Event]) -> bool:
    """Any event that is not about a game may: an account is gone, or events were lost."""
    own_games = {fixture.game for fixture in tournament.fixtures()}
    for event in happened:
        if not isinstance(event, GameEnded | GameVoided | GameReopened) or event.game in own_games:
            return True
    return False
