"""Accounts, and the claims that lead from a name or a BBS's user record to one."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.document import Document
from engine.errors import Refused
from engine.names import MAX_HOST_NAME, TELNET_REALM, Person, check_new_name, name_key
from engine.store.folder import Change, Damaged, Folder, StoreError
from engine.text import printable
from engine.time import Moment

RENAMED = "renamed.json"
_Id = Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
_Hash = Annotated[str, Meta(pattern=r"^scrypt(\$[0-9]+){3}(\$([0-9a-f]{2})+){2}$")]


class Preferences(Struct, frozen=True, omit_defaults=True):
    language: str | None = None
    animation: bool = True
    mouse: bool | None = None  # None: where the terminal is known to have one
    preview: bool | None = None  # None: where the line is likely to be fast
    terminals: dict[str, str] = field(default_factory=dict)  # what a terminal reported -> what it is


class BoardProgress(Struct, frozen=True, omit_defaults=True):
    jumps: str = ""  # the attempt under way
    helped: bool = False
    fewest_pawns: int | None = None
    fewest_moves: int | None = None  # of a solve without help
    solved: bool = False


class User(Document, frozen=True, kw_only=True):
    id: _Id
    realm: str
    name: str
    created: Moment
    password: _Hash | None = None
    banned: bool = False
    host_key: str | None = None
    host_number: int | None = None
    real_name: str = ""
    preferences: Preferences = field(default_factory=Preferences)
    lesson_taken: bool = False
    games: dict[int, int] = field(default_factory=dict)  # id -> moves seen; one more once the result is
    hosted: tuple[Moment, ...] = ()  # when games were started, for the hourly limit
    walls_read: dict[str, int] = field(default_factory=dict)
    posted: tuple[Moment, ...] = ()
    last_board: str = "standard"
    boards: dict[str, BoardProgress] = field(default_factory=dict)  # by the puzzle's fingerprint
    streak: int = 0
    streak_day: date | None = None

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.realm)


class Claim(Document, frozen=True, kw_only=True):
    """A file of its own, so that a damaged account still holds its name."""

    user: _Id


class Renamed(Document, frozen=True, kw_only=True):
    """Today's name of everyone who has had another; empty for the deleted."""

    names: dict[str, str] = field(default_factory=dict)

    @property
    def deleted(self) -> frozenset[str]:
        return frozenset(id for id, name in self.names.items() if not name)


class HostIdentity(Struct, frozen=True):
    """A caller for whom a BBS vouches."""

    realm: str
    alias: str
    real_name: str = ""
    number: int | None = None
    key: str | None = None


def user_file(id: str) -> str:
    return f"users/{id}.json"


def _claim_file(realm: str, *facts: object) -> str:
    digest = hashlib.sha256("\n".join(map(str, (realm, *facts))).encode()).hexdigest()
    return f"names/{digest[:32]}.json"


def _name_claim(realm: str, name: str) -> str:
    return _claim_file(realm, "name", name_key(name))


def claim_files(user: User) -> list[str]:
    """The surest first."""
    files = [_claim_file(user.realm, "key", user.host_key)] if user.host_key else []
    if user.host_number is not None:
        files.append(_claim_file(user.realm, "number, alias", user.host_number, name_key(user.name)))
        if user.real_name:
            files.append(
                _claim_file(user.realm, "number, real name", user.host_number, name_key(user.real_name))
            )
    return [*files, _name_claim(user.realm, user.name)]


class Users:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def get(self, id: str) -> User:
        user = self._folder.read(user_file(id), User)
        if not user:
            raise Refused("account_gone")
        if user.id != id:
            raise Damaged(self._folder.root / user_file(id), "damaged (its id is not its file name)")
        return user

    def all(self) -> Iterator[User]:
        """Passes over files that cannot be read; `flutdoor check` names those."""
        for id in self._folder.stems("users"):
            with suppress(StoreError, Refused):
                yield self.get(id)

    def find(self, name: str, realm: str = TELNET_REALM) -> User | None:
        """By `name` in `realm`, or by `name@realm`."""
        own, at, tag = name.rpartition("@")
        found = self._claimed(_name_claim(tag.strip().lower(), own.strip())) if at else None
        return found or self._claimed(_name_claim(realm, name))

    def renamed(self) -> Renamed:
        with suppress(StoreError):  # old names will do
            return self._folder.read(RENAMED, Renamed) or Renamed()
        return Renamed()

    def sign_up(self, name: str, password: str | None, now: datetime) -> User:
        check_new_name(name)
        with self._folder.change() as change:
            if self.find(name):
                raise Refused("name_taken")
            user = User(id=_new_id(), realm=TELNET_REALM, name=name, created=now, password=password)
            self._save(change, None, user)
        return user

    def recognise(self, identity: HostIdentity, now: datetime) -> User | None:
        stranger = _new_user(identity, now)
        for user in filter(None, map(self._claimed, claim_files(stranger))):
            if not _surely_differ(user, stranger):
                return user
        return None

    def admit(self, identity: HostIdentity, now: datetime) -> User:
        """The account of a BBS's caller, made or brought up to date."""
        known = self.recognise(identity, now)
        if known and known == _updated(known, _new_user(identity, now)):
            return known
        with self._folder.change() as change:
            known, new = self.recognise(identity, now), _new_user(identity, now)
            user = _updated(known, new) if known else new
            self._save(change, known, user)
        return user

    def update(self, id: str, edit: Callable[[User], User]) -> User:
        with self._folder.change() as change:
            before = self.get(id)
            if (user := edit(before)) != before:
                change.write(user_file(id), user)
        return user

    def rename(self, id: str, name: str) -> User:
        check_new_name(name)
        with self._folder.change() as change:
            before = self.get(id)
            holder = self.find(name, before.realm)
            if holder and holder.id != id:
                raise Refused("name_taken")
            user = replace(before, name=name)
            self._save(change, before, user)
        return user

    def delete(self, id: str) -> None:
        with self._folder.change() as change:
            self._release(change, self.get(id), keep=[])
            self._note_name(change, id, "")
            change.remove(user_file(id))

    def unclaimed(self) -> list[User]:
        """Accounts that no name leads to, as after a lost `names` folder."""
        return [user for user in self.all() if not (self._folder.root / claim_files(user)[0]).exists()]

    def restore_claims(self) -> None:
        with self._folder.change() as change:
            for user in sorted(self.unclaimed(), key=lambda user: user.created, reverse=True):
                for name in claim_files(user):
                    if not (self._folder.root / name).exists():
                        change.write(name, Claim(user=user.id))

    def _claimed(self, name: str) -> User | None:
        claim = self._folder.read(name, Claim)
        if not claim:
            return None
        try:
            return self.get(claim.user)
        except Refused:
            raise Damaged(self._folder.root / user_file(claim.user), "missing") from None

    def _save(self, change: Change, before: User | None, user: User) -> None:
        change.write(user_file(user.id), user)
        for name in claim_files(user):
            if self._folder.read(name, Claim) != Claim(user=user.id):
                change.write(name, Claim(user=user.id))
        if before:
            self._release(change, before, keep=claim_files(user))
            if before.name != user.name:
                self._note_name(change, user.id, user.name)

    def _release(self, change: Change, user: User, keep: list[str]) -> None:
        for name in claim_files(user):
            if name not in keep and self._folder.read(name, Claim) == Claim(user=user.id):
                change.remove(name)

    def _note_name(self, change: Change, id: str, name: str) -> None:
        renamed = self._folder.read(RENAMED, Renamed) or Renamed()
        change.write(RENAMED, Renamed(names={**renamed.names, id: name}))


def _new_id() -> str:
    return os.urandom(8).hex()


def _new_user(identity: HostIdentity, now: datetime) -> User:
    name = printable(identity.alias)[:MAX_HOST_NAME].strip()
    if not name:
        raise Refused("name_length", limit=MAX_HOST_NAME)
    return User(
        id=_new_id(),
        realm=identity.realm,
        name=name,
        created=now,
        host_key=identity.key,
        host_number=identity.number,
        real_name=printable(identity.real_name)[:MAX_HOST_NAME],
    )


def _surely_differ(known: User, new: User) -> bool:
    """Guards against a name that the BBS has passed on to someone else."""
    if known.host_key and new.host_key:
        return known.host_key != new.host_key
    numbers, names = (
        {known.host_number, new.host_number},
        {name_key(known.real_name), name_key(new.real_name)},
    )
    return len(numbers - {None}) == 2 and len(names - {""}) == 2


def _updated(known: User, new: User) -> User:
    """Keeps what this drop file's format does not say."""
    return replace(
        known,
        name=known.name if name_key(known.name) == name_key(new.name) and new.name.isupper() else new.name,
        host_key=new.host_key or known.host_key,
        host_number=known.host_number if new.host_number is None else new.host_number,
        real_name=new.real_name or known.real_name,
    )
