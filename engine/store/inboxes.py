"""Notices on disk. Any process may leave one, and whichever serves the caller shows it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from engine.club.events import Event, GameEnded, GameReopened, GameVoided
from engine.club.ignoring import ignores
from engine.club.notices import Broadcasts, Inbox, Notice, NoticeKind
from engine.club.standings import Standings
from engine.errors import Refused
from engine.store.errors import Damaged, StoreError
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.registry import BROADCASTS, INBOX, USER


class Inboxes:
    def __init__(self, folder: Folder, games: Games) -> None:
        self._folder = folder
        self._games = games

    def notices(self, user_id: str) -> tuple[Notice, ...]:
        """Oldest first. An inbox that cannot be read is no reason to fail a screen."""
        try:
            return self._inbox(user_id).notices
        except StoreError:
            return ()

    def send(self, user_id: str, notice: Notice) -> None:
        """Call it within the transaction that causes the notice, so a kill neither loses nor doubles it.

        Nothing is sent to an account that is gone or damaged, or that ignores the sender.
        """
        with self._folder.transaction() as transaction:
            user = self._folder.read_unless_damaged(USER, user_id)
            if user and not ignores(user, notice.sender_id):
                transaction.write_over_damage(INBOX, self._inbox(user_id).with_notice(notice), user_id)

    def dismiss(self, user_id: str, *seen: Notice) -> None:
        with self._folder.transaction() as transaction:
            inbox = self._inbox(user_id)
            if inbox.without(*seen) != inbox:
                transaction.write(INBOX, inbox.without(*seen), user_id)

    def broadcasts(self) -> Broadcasts:
        try:
            return self._folder.read(BROADCASTS) or Broadcasts()
        except StoreError:
            return Broadcasts()

    def broadcast(self, notice: Notice, until: datetime) -> None:
        """For everyone but the sender who is on between now and `until`. One write, however many they are."""
        with self._folder.transaction() as transaction:
            transaction.write_over_damage(BROADCASTS, self.broadcasts().with_notice(notice, until))

    def withdraw_broadcast(self, kind: NoticeKind, sender_id: str | None) -> None:
        with self._folder.transaction() as transaction:
            before = self.broadcasts()
            if before.without(kind, sender_id) != before:
                transaction.write(BROADCASTS, before.without(kind, sender_id))

    def tell_players(self, happened: Sequence[Event]) -> None:
        """The inboxes' consumer."""
        for event in happened:
            match event:
                case GameVoided(game):
                    self._tell_players_of(game, "game_voided")
                case GameReopened(game):
                    self._tell_players_of(game, "game_reopened")

    def tell_of_records_lost(self, before: Standings, after: Standings, happened: Sequence[Event]) -> None:
        """In the transaction that has counted what happened."""
        from engine.club.records_lost import records_lost  # a door's first screen does without

        ended = [event.game for event in happened if isinstance(event, GameEnded)]
        for user_id, notice in records_lost(before, after, ended):
            self.send(user_id, notice)

    def _tell_players_of(self, id: int, kind: NoticeKind) -> None:
        with suppress(Refused, Damaged):  # one bad game must not hold up the notices of others
            for person in self._games.get(id).people.values():
                self.send(person.id, Notice(kind, id))

    def _inbox(self, user_id: str) -> Inbox:
        return self._folder.read_unless_damaged(INBOX, user_id) or Inbox()
