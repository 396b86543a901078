"""Short messages from one caller to another. Each of the two keeps a copy of their conversation."""

from msgspec import Struct

from engine.club.walls import Wall
from engine.document import Document
from engine.names import Person

CONVERSATIONS_KEPT = 30
MESSAGES_KEPT = 40  # of each conversation


class Conversation(Struct, frozen=True):
    partner: Person
    wall: Wall  # which only these two can read


class Mailbox(Document, frozen=True, kw_only=True):
    conversations: tuple[Conversation, ...] = ()  # the one with the latest message first

    def check(self) -> None:
        for conversation in self.conversations:
            conversation.wall.check()

    def wall_with(self, partner_id: str) -> Wall:
        for conversation in self.conversations:
            if conversation.partner.id == partner_id:
                return conversation.wall
        return Wall()

    def with_wall(self, partner: Person, wall: Wall) -> "Mailbox":
        latest = Conversation(partner, Wall(last=wall.last, posts=wall.posts[-MESSAGES_KEPT:]))
        others = [
            conversation for conversation in self.conversations if conversation.partner.id != partner.id
        ]
        return Mailbox(conversations=(latest, *others)[:CONVERSATIONS_KEPT])
