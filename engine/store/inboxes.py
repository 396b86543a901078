"""Notices for one account. Any process may leave one, and whichever serves the caller shows it."""

from collections.abc import Sequence
from contextlib import suppress

from engine.club.events import Event, GameReopened, GameVoided
from engine.club.notices import Inbox, Notice, NoticeKind
from engine.errors import Refused
from engine.store.errors import Damaged, StoreError
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.registry import INBOX, USER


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

    def send(self, user_id: str, kind: NoticeKind, game: int) -> None:
        with self._folder.transaction() as transaction:
            if self._folder.exists(USER, user_id):
                transaction.write_over_damage(INBOX, self._inbox(user_id).with_notice(kind, game), user_id)

    def dismiss(self, user_id: str, notice: Notice) -> None:
        with self._folder.transaction() as transaction:
            inbox = self._inbox(user_id)
            if notice in inbox.notices:
                transaction.write(INBOX, inbox.without(notice), user_id)

    def tell_players(self, happened: Sequence[Event]) -> None:
        """The inboxes' consumer."""
        for event in happened:
            match event:
                case GameVoided(game):
                    self._tell_players_of(game, "game_voided")
                case GameReopened(game):
                    self._tell_players_of(game, "game_reopened")

    def _tell_players_of(self, id: int, kind: NoticeKind) -> None:
        with suppress(Refused, Damaged):  # one bad game must not hold up the notices of others
            for person in self._games.get(id).people.values():
                self.send(person.id, kind, id)

    def _inbox(self, user_id: str) -> Inbox:
        return self._folder.read_unless_damaged(INBOX, user_id) or Inbox()
