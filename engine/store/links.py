"""A hub's boards on disk: inviting them, letting them join, and ending their links."""

import hashlib
import hmac
from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from engine.club.events import StandingsChanged
from engine.club.links import Link, Links
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.host_keys import private_key
from engine.store.registry import HUB_KEY, LINKS


class KeptOut(Exception):
    """A board may not do what it asks. The reason is sent to it, and it finds the words."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class LinkedBoards:
    def __init__(self, folder: Folder, events: Events) -> None:
        self._folder = folder
        self._events = events

    def all(self) -> Links:
        return self._folder.read(LINKS) or Links()

    def proved_by(self, tag: str, secret: str) -> Link:
        link = self.all().boards.get(tag)
        if not link or not _matches(secret, link.secret):
            raise KeptOut("unlinked")
        return link

    def invited_by(self, tag: str, token: str) -> Link:
        link = self.all().boards.get(tag)
        if not link or not _matches(token, link.invitation):
            raise KeptOut("revoked")
        return link

    def hub_key(self, make: Callable[[], bytes]) -> bytes:
        """The hub's certificate with its private key, made on first use."""
        return private_key(self._folder, HUB_KEY, make)

    def invite(self, tag: str, port: int, token: str) -> None:
        """It replaces an earlier invitation. A board that has this tag stays linked until it is used."""
        with self._folder.transaction():
            link = self.all().boards.get(tag) or Link(tag=tag, port=port)
            self._save(replace(link, port=port, invitation=_digest(token), invitation_is_used=False))

    def join(self, tag: str, token: str, secret: str, version: str, now: datetime) -> None:
        """From now on the board proves itself with `secret`."""
        with self._folder.transaction():
            link = self.invited_by(tag, token)
            if link.invitation_is_used and not _matches(secret, link.secret):  # the same board may ask again
                raise KeptOut("used")
            link = replace(link, invitation_is_used=True, secret=_digest(secret), ended=None)
            self._save(replace(link, joined=link.joined or now, version=version))
            self._events.emit(StandingsChanged())  # the boards' table has another line

    def unlink(self, tag: str) -> None:
        """Its callers' accounts and games stay."""
        with self._folder.transaction():
            self._end(replace(self.all().boards[tag], invitation=""), "unlinked")

    def leave(self, tag: str, secret: str) -> None:
        with self._folder.transaction():
            self._end(self.proved_by(tag, secret), "left")

    def note_call(self, tag: str, version: str, now: datetime) -> None:
        with self._folder.transaction():
            link = self.all().boards[tag]
            self._save(replace(link, last_call=now, calls=link.calls + 1, version=version))

    def _end(self, link: Link, how: Literal["unlinked", "left"]) -> None:
        self._save(replace(link, secret="", ended=how))
        self._events.emit(StandingsChanged())

    def _save(self, link: Link) -> None:
        with self._folder.transaction() as transaction:
            transaction.write(LINKS, Links(boards={**self.all().boards, link.tag: link}))


def _digest(secret: str) -> str:
    """Tokens and secrets are long and random, so a quick hash protects them."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _matches(secret: str, digest: str) -> bool:
    return hmac.compare_digest(_digest(secret).encode(), digest.encode())
