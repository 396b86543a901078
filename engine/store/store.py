"""The parts of one data folder, put together, and the few changes that span several of them."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime, tzinfo
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from engine.club import rights
from engine.club.events import BoardRemoved, Event
from engine.club.ladder import rival_in
from engine.errors import Refused
from engine.flut.game import Game
from engine.flut.pace import Schedule
from engine.limits import Limits
from engine.samotnik.board import Board
from engine.store import events, system
from engine.store.boards import Boards
from engine.store.bookkeeping import Switch, Switches, Usage
from engine.store.clock import BoardClock, ReadClocks
from engine.store.errors import StoreError
from engine.store.folder import Folder, Transaction
from engine.store.games import Games
from engine.store.inboxes import Inboxes
from engine.store.indexes import Indexes
from engine.store.live_queue import LiveQueue
from engine.store.presence import Presence
from engine.store.registry import BULLETIN, SWITCHES, TOURNAMENT, TOURNAMENT_INDEX
from engine.store.seating import Seating
from engine.store.solitaire import Solitaire
from engine.store.users import Users
from engine.store.walls import Walls

if TYPE_CHECKING:
    from engine.store.badges import Badges
    from engine.store.director import Director
    from engine.store.flut_puzzles import FlutPuzzles
    from engine.store.ladder import Ladder
    from engine.store.links import LinkedBoards
    from engine.store.matchmaking import Matchmaking
    from engine.store.messages import Messages
    from engine.store.names import Names
    from engine.store.ssh_keys import SshKeys
    from engine.store.stars import Stars
    from engine.store.tournaments import Tournaments

# Draws the bulletins from the store as it stands: each file's name and content.
DrawBulletins = Callable[["Store"], dict[str, bytes]]


class Store:
    def __init__(
        self,
        root: Path,
        limits: Limits,
        zone: tzinfo | None = None,
        boards: Path | None = None,
        read_clocks: ReadClocks = system.read_clocks,
        holds_monthly_tournament: bool = False,
    ) -> None:
        self.limits = limits
        self.holds_monthly_tournament = holds_monthly_tournament
        self.folder = Folder(root, limits.store_file_mb * 2**20, self._upgrade)
        self.clock = BoardClock(self.folder, zone, read_clocks)
        self.events = events.Events(self.folder)
        self.users = Users(self.folder, self.events)
        self.indexes = Indexes(self.folder, self.users, self.events)
        self.presence = Presence(self.folder)
        self.games = Games(self.folder, self.users, self.indexes, self.events, self.clock, self.presence)
        self.inboxes = Inboxes(self.folder, self.games)
        self.live_queue = LiveQueue(self.folder, self.users, self.presence, self.inboxes)
        self.seating = Seating(
            self.folder,
            self.users,
            self.games,
            self.clock,
            limits,
            self.presence,
            self.inboxes,
            self.live_queue,
        )
        self.walls = Walls(self.folder, self.users, limits)
        self.boards = Boards(self.folder, boards, limits, self.events)
        self.solitaire = Solitaire(self.folder, self.users, self.boards, self.events, self.inboxes)

    # The other parts are loaded on first use, since a door's first screen does without them.

    @cached_property
    def messages(self) -> "Messages":
        from engine.store.messages import Messages

        return Messages(self.folder, self.users, self.inboxes, self.limits)

    @cached_property
    def ladder(self) -> "Ladder":
        from engine.store.ladder import Ladder

        return Ladder(
            self.folder,
            self.users,
            self.games,
            self.seating,
            self.indexes,
            self._count_waiting_results,
            self.clock,
        )

    @cached_property
    def stars(self) -> "Stars":
        from engine.store.stars import Stars

        return Stars(self.folder, self.users, self.boards, self.events)

    @cached_property
    def flut_puzzles(self) -> "FlutPuzzles":
        from engine.store.flut_puzzles import FlutPuzzles

        return FlutPuzzles(self.folder, self.users, self.events)

    @cached_property
    def badges(self) -> "Badges":
        from engine.store.badges import Badges

        return Badges(
            self.folder,
            self.users,
            self.games,
            self.boards,
            self.indexes,
            self.tournaments,
            self.inboxes,
            self._count_waiting_results,
        )

    @cached_property
    def tournaments(self) -> "Tournaments":
        from engine.store.tournaments import Tournaments

        return Tournaments(self.folder, self.users, self.games, self.inboxes, self.events)

    @cached_property
    def director(self) -> "Director":
        from engine.store.director import Director

        return Director(
            self.folder,
            self.tournaments,
            self.users,
            self.games,
            self.seating,
            self.indexes,
            self.inboxes,
            self.clock,
        )

    @cached_property
    def matchmaking(self) -> "Matchmaking":
        from engine.store.matchmaking import Matchmaking

        return Matchmaking(self.folder, self.users, self.seating, self.live_queue, self.inboxes, self.limits)

    @cached_property
    def names(self) -> "Names":
        from engine.store.names import Names

        return Names(self.folder, self.users)

    @cached_property
    def ssh_keys(self) -> "SshKeys":
        from engine.store.ssh_keys import SshKeys

        return SshKeys(self.folder, self.users)

    @cached_property
    def links(self) -> "LinkedBoards":
        from engine.store.links import LinkedBoards

        return LinkedBoards(self.folder, self.events)

    # Small things that belong to no part

    @property
    def schedule(self) -> Schedule:
        return self.clock.schedule

    def needs_director(self) -> bool:
        """False if surely no tournament is unfinished or due."""
        if self.holds_monthly_tournament:
            return True
        index = self.folder.read_unless_damaged(TOURNAMENT_INDEX)
        return bool(index.unfinished if index else self.folder.keys(TOURNAMENT))

    def closed(self) -> tuple[Switch, ...]:
        """What the sysop has closed."""
        return (self.folder.read_unless_damaged(SWITCHES) or Switches()).closed

    def usage(self) -> Usage:
        from engine.store.usage import read_usage

        return read_usage(self.folder)

    def sum_up_calls(self) -> None:
        from engine.store.usage import sum_up

        sum_up(self.folder, self.schedule.day(self.clock.now()))

    # Changes that span parts

    def transaction(self) -> AbstractContextManager[Transaction]:
        """Makes the store calls within it one change."""
        return self.folder.transaction()

    def has_events(self) -> bool:
        try:
            return any(map(self.events.waiting_for, events.CONSUMERS))
        except StoreError:
            return True  # delivering them tells what is wrong

    def deliver_events(self, draw_bulletins: DrawBulletins) -> list[StoreError]:
        """A consumer that fails keeps its events for the next time, and holds up no other."""
        handlers: dict[events.Consumer, events.Handler] = {
            events.TOURNAMENTS: self._follow_in_tournaments,
            events.STANDINGS: self._count_results,
            events.STARS: lambda happened: self.stars.count(happened),
            events.BADGES: lambda happened: self.badges.award(happened),
            events.INBOXES: self.inboxes.tell_players,
            events.BULLETINS: lambda _: self.write_bulletins(draw_bulletins),
        }
        errors = []
        for consumer in events.CONSUMERS:
            try:
                self.events.deliver(consumer, handlers[consumer])
            except StoreError as error:
                errors.append(error)
        return errors

    def write_bulletins(self, draw: DrawBulletins) -> None:
        """Drawn under the lock, so an older state never replaces a newer."""
        with self.transaction() as transaction:
            for name, content in draw(self).items():
                if self.folder.read_bytes(BULLETIN, name) != content:
                    transaction.write_bytes(BULLETIN, content, name)

    def rematch(self, id: int, user_id: str, now: datetime) -> Game:
        """On the ladder, that is a new challenge to the same rival."""
        old = self.games.get(id)
        rival = rival_in(old)
        if not rival:
            return self.seating.rematch(id, user_id, now)
        rights.check_rematch(old, user_id)
        return self.ladder.challenge(user_id, rival, now)

    def remove_board(self, board: Board) -> None:
        with self.transaction():
            self.boards.remove(board)
            self.solitaire.forget_record(board)
            self.events.emit(BoardRemoved(board.key))

    def leave_games(self, user_id: str, now: datetime) -> None:
        """Resigns those that run, and withdraws from those that have not begun."""
        with self.transaction():
            games, _ = self.games.of(self.users.get(user_id))
            for game in games:
                leave = self.seating.withdraw if game.waiting else self.games.resign
                with suppress(Refused):  # it is over, or they have left it
                    leave(game.id, user_id, now)

    def delete_account(self, user_id: str, now: datetime) -> None:
        with self.transaction():
            self.leave_games(user_id, now)
            self.users.delete(user_id)
            self.indexes.rebuild()

    def rebuild(self) -> None:
        with self.transaction():
            self.users.rebuild_claims()
            self.indexes.rebuild()
            self.stars.rebuild()
            self.tournaments.rebuild()
            self.badges.rebuild()

    def restore(self, files: dict[str, bytes]) -> str | None:
        """Returns the path of a copy of what was replaced, if there was anything."""
        from engine.store import upkeep

        return upkeep.restore(self.folder, self.users, self.indexes, self.events, files, self.clock.now())

    def _follow_in_tournaments(self, happened: Sequence[Event]) -> None:
        if self.needs_director():
            self.director.follow(happened)

    def _count_waiting_results(self) -> None:
        """For a part of the store that cannot wait for the next delivery."""
        self.events.deliver(events.STANDINGS, self._count_results)

    def _count_results(self, happened: Sequence[Event]) -> None:
        before = self.indexes.standings_as_kept()
        self.indexes.count(happened)
        self.inboxes.tell_of_records_lost(before, self.indexes.standings_as_kept(), happened)

    def _upgrade(self) -> None:
        from engine.store import upkeep  # it loads zipfile, which would slow every door's start

        upkeep.upgrade(self.folder, self.users, self.indexes, self.events)
