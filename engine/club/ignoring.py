"""A caller can ignore another, which stops their talk, invitations and notices. The other is not told."""

from msgspec.structs import replace

from engine.club.accounts import User
from engine.errors import Refused
from engine.names import Person

MOST_IGNORED = 100


def ignores(user: User, other_id: str | None) -> bool:
    return any(person.id == other_id for person in user.ignored)


def with_ignored(user: User, other: Person) -> User:
    if other.id == user.id:
        raise Refused("not_yourself")
    if ignores(user, other.id):
        return user
    if len(user.ignored) >= MOST_IGNORED:
        raise Refused("too_many_ignored", limit=MOST_IGNORED)
    return replace(user, ignored=(*user.ignored, other))


def without_ignored(user: User, other_id: str) -> User:
    return replace(user, ignored=tuple(person for person in user.ignored if person.id != other_id))
