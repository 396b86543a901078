"""Accounts on disk: finding, making, renaming and deleting them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from engine.club import identity
from engine.club.accounts import Renamed, User
from engine.club.events import AccountRenamed, DeedDone
from engine.club.identity import HostIdentity
from engine.errors import Refused
from engine.names import DOOR_REALM, TELNET_REALM, same_name
from engine.store.claims import Claims, claims_of, key_claims, look_claims, name_claim, record_claims
from engine.store.errors import Damaged, StoreError
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.registry import INBOX, MAILBOX, RENAMED, SWITCHES, USER


class Users:
    def __init__(self, folder: Folder, events: Events) -> None:
        self.claims = Claims(folder)
        self._folder = folder
        self._events = events

    # Reading

    def get(self, id: str) -> User:
        user = self._folder.read(USER, id)
        if not user:
            raise Refused("account_gone")
        if user.id != id:
            raise Damaged(self._folder.path(USER, id), "damaged (its id is not its file name)")
        return user

    def ids(self) -> list[str]:
        return self._folder.keys(USER)

    def all(self) -> Iterator[User]:
        """Passes over files that cannot be read; `flutdoor check` names those."""
        for id in self.ids():
            with suppress(StoreError, Refused):
                yield self.get(id)

    def find(self, name: str, realm: str = TELNET_REALM) -> User | None:
        """By `name@realm`, or by `name` in `realm`."""
        own_name, at_sign, tag = name.rpartition("@")
        if at_sign and (user := self._named(own_name.strip(), tag.strip().lower())):
            return user
        return self._named(name, realm)

    def renamed(self) -> Renamed:
        try:
            return self._folder.read(RENAMED) or Renamed()
        except StoreError:  # old names will do
            return Renamed()

    def check_available(self, name: str, owner: str | None = None, by_sysop: bool = False) -> None:
        """Whether a newcomer, or the account `owner`, may take this telnet name."""
        from engine.club.new_names import check_new_name  # a BBS names its callers itself

        if not owner:
            self._check_sign_ups_are_open()
        check_new_name(name, by_sysop)
        if any(user.id != owner for user in self._holding([name_claim(TELNET_REALM, name)])):
            raise Refused("name_taken")
        for user in self._holding(look_claims(name)):
            if user.id != owner:
                raise Refused("name_alike", name=user.name)

    def recognise(self, caller: HostIdentity) -> User | None:
        by_key = self._holding(key_claims(caller.realm, caller.key))
        by_alias = self._holding([name_claim(caller.realm, caller.shown_name)])
        return identity.recognise(caller, by_key, by_alias, self._sole_holder_of_record(caller))

    # Changing

    def sign_up(self, name: str, password: str | None, now: datetime) -> User:
        with self._folder.transaction():
            self.check_available(name)
            user = User(id=_new_id(), realm=TELNET_REALM, name=name, created=now, password=password)
            self._save(None, user)
        return user

    def admit(self, caller: HostIdentity, now: datetime) -> User:
        """The account of a BBS's caller, made or brought up to date."""
        known = self.recognise(caller)
        if known and known == identity.brought_up_to_date(known, caller):
            return known
        try:
            return self._admit_with_changes(caller, now)
        except StoreError:
            if known:  # a full disk is no reason to turn them away
                return known
            raise

    def update(self, id: str, edit: Callable[[User], User]) -> User:
        """For anything but the name and what a BBS knows the caller by."""
        with self._folder.transaction() as transaction:
            before = self.get(id)
            user = edit(before)
            if user != before:
                transaction.write(USER, user, id)
            if _may_earn_a_badge(before, user):
                self._events.emit(DeedDone(id))
        return user

    def rename(self, id: str, name: str) -> User:
        """Only the sysop renames, so a reserved name is allowed."""
        with self._folder.transaction():
            before = self.get(id)
            self.check_available(name, owner=id, by_sysop=True)
            user = replace(before, name=name)
            self._save(before, user)
        return user

    def delete(self, id: str) -> None:
        with self._folder.transaction() as transaction:
            self.claims.release(id, claims_of(self.get(id)))
            self._note_name(id, "")
            transaction.remove(USER, id)
            for kind in (INBOX, MAILBOX):
                if self._folder.exists(kind, id):
                    transaction.remove(kind, id)

    def rebuild_claims(self) -> None:
        with self._folder.transaction():
            self.claims.rebuild(list(self.all()), self.renamed().deleted)

    def _check_sign_ups_are_open(self) -> None:
        switches = self._folder.read_unless_damaged(SWITCHES)
        if switches and "sign-ups" in switches.closed:
            raise Refused("sign_ups_closed")

    def _named(self, name: str, realm: str) -> User | None:
        candidates = self._holding([name_claim(realm, name)])
        for user in candidates:
            if same_name(user.name, name):
                return user
        # No two telnet names are this close, so Strauß may log in from a terminal that has no ß.
        if candidates and realm == TELNET_REALM and name.isascii():
            return candidates[0]
        return None

    def _holding(self, claims: Sequence[str]) -> list[User]:
        return [self._holder(id) for claim in claims for id in self.claims.holders(claim)]

    def _holder(self, id: str) -> User:
        try:
            return self.get(id)
        except Refused:
            raise Damaged(self._folder.path(USER, id), "missing") from None

    def _sole_holder_of_record(self, caller: HostIdentity) -> User | None:
        if caller.number is None or not caller.kept_real_name:
            return None
        claims = record_claims(caller.realm, caller.number, caller.kept_real_name)
        holders = [self.claims.holders(claim) for claim in claims]
        if len(holders[0]) == 1 and all(others == holders[0] for others in holders):
            with suppress(Damaged):  # that account may be another caller's, whose trouble is not this one's
                return self._holder(holders[0][0])
        return None

    def _admit_with_changes(self, caller: HostIdentity, now: datetime) -> User:
        with self._folder.transaction():
            known = self.recognise(caller)
            if not known and caller.realm != DOOR_REALM:  # who gets into our own BBS is settled there
                self._check_sign_ups_are_open()
            newcomer = User(id=_new_id(), realm=caller.realm, name=caller.shown_name, created=now)
            user = identity.brought_up_to_date(known or newcomer, caller)
            self._save(known, user)
        return user

    def _save(self, before: User | None, user: User) -> None:
        with self._folder.transaction() as transaction:
            transaction.write(USER, user, user.id)
            claims = claims_of(user)
            self.claims.add(user.id, claims)
            if before:
                self.claims.release(user.id, [claim for claim in claims_of(before) if claim not in claims])
            if before and before.name != user.name:
                self._note_name(user.id, user.name)

    def _note_name(self, id: str, name: str) -> None:
        with self._folder.transaction() as transaction:
            renamed = self._folder.read(RENAMED) or Renamed()
            transaction.write(RENAMED, Renamed(names={**renamed.names, id: name}))
            self._events.emit(AccountRenamed(id))


def _may_earn_a_badge(before: User, after: User) -> bool:
    has_first_written = not before.posted and bool(after.posted)
    return has_first_written or after.lessons != before.lessons


def _new_id() -> str:
    return os.urandom(8).hex()
