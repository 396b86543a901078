"""Messages between callers on disk. Both copies and the notice are written in one transaction."""

from datetime import datetime

from engine.club.ignoring import ignores
from engine.club.messages import Mailbox
from engine.club.notices import Notice
from engine.errors import Refused
from engine.limits import Limits
from engine.names import Person
from engine.store.folder import Folder
from engine.store.inboxes import Inboxes
from engine.store.registry import MAILBOX, USER
from engine.store.users import Users
from engine.store.walls import count_post, fit_to_post


class Messages:
    def __init__(self, folder: Folder, users: Users, inboxes: Inboxes, limits: Limits) -> None:
        self._folder = folder
        self._users = users
        self._inboxes = inboxes
        self._limits = limits

    def mailbox(self, user_id: str) -> Mailbox:
        return self._folder.read_unless_damaged(MAILBOX, user_id) or Mailbox()

    def send(self, sender_id: str, recipient_id: str, text: str, now: datetime) -> None:
        """It counts as a post. A sender who is ignored is not told: they keep their copy, and that is all."""
        text = fit_to_post(text, self._limits)
        if sender_id == recipient_id:
            raise Refused("not_yourself")
        with self._folder.transaction():
            recipient = self._folder.read(USER, recipient_id)
            if not recipient or recipient.banned:
                raise Refused("cannot_be_reached")
            sender = count_post(self._users, sender_id, self._limits, now)
            self._add(sender_id, recipient.person, sender, text, now)
            if not ignores(recipient, sender_id):
                self._add(recipient_id, sender, sender, text, now)
                self._inboxes.send(recipient_id, Notice("message", sender=sender))

    def _add(self, owner_id: str, partner: Person, author: Person, text: str, now: datetime) -> None:
        with self._folder.transaction() as transaction:
            mailbox = self.mailbox(owner_id)
            wall = mailbox.wall_with(partner.id).with_post(author, text, now)
            transaction.write_over_damage(MAILBOX, mailbox.with_wall(partner, wall), owner_id)
