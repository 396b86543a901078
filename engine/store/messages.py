"""Messages between callers on disk. Both copies and the notice are written in one transaction."""

from datetime import datetime

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.ignoring import ignores
from engine.club.messages import Mailbox
from engine.club.notices import Notice
from engine.errors import Refused
from engine.limits import Limits, counted
from engine.names import Person
from engine.store.folder import Folder
from engine.store.inboxes import Inboxes
from engine.store.registry import MAILBOX, USER
from engine.store.users import Users
from engine.text import printable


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

        def count(user: User) -> User:
            most = self._limits.posts_per_hour
            return replace(user, posted=counted(user.posted, now, most, "too_many_posts"))

        text = printable(text)
        if len(text) > self._limits.post_length:
            raise Refused("too_long", limit=self._limits.post_length)
        if sender_id == recipient_id:
            raise Refused("not_yourself")
        with self._folder.transaction():
            recipient = self._folder.read(USER, recipient_id)
            if not recipient or recipient.banned:
                raise Refused("cannot_be_reached")
            sender = self._users.update(sender_id, count).person
            self._add(sender_id, recipient.person, sender, text, now)
            if not ignores(recipient, sender_id):
                self._add(recipient_id, sender, sender, text, now)
                self._inboxes.send(recipient_id, Notice("message", sender=sender))

    def _add(self, owner_id: str, partner: Person, author: Person, text: str, now: datetime) -> None:
        with self._folder.transaction() as transaction:
            mailbox = self.mailbox(owner_id)
            wall = mailbox.wall_with(partner.id).with_post(author, text, now)
            transaction.write_over_damage(MAILBOX, mailbox.with_wall(partner, wall), owner_id)
