"""Which account belongs to a caller whom a BBS sends us.

Giving one person two accounts is a nuisance, but giving two people one account loses somebody's games.
So in doubt the answer is: none.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.club.accounts import User
from engine.errors import Refused
from engine.names import MAX_HOST_NAME, name_key, same_name
from engine.text import printable

# Hosts that keep no user numbers write one of these for everybody.
_STOCK_NUMBERS = (None, 0, 1)
# A real name with one of these words in it is a host's or a shy caller's way of giving none.
_STOCK_WORDS = frozenset(
    (
        *("none", "no", "not", "null", "unknown", "anonymous", "anon", "private", "hidden", "withheld"),
        *("name", "user", "guest", "sysop", "first", "last", "doe", "unbekannt", "kein", "keine", "brak"),
    )
)


class HostIdentity(Struct, frozen=True):
    """A caller for whom a BBS vouches, in the BBS's own words."""

    realm: str
    alias: str
    real_name: str = ""
    number: int | None = None
    key: str | None = None  # the same for this caller for good

    @property
    def shown_name(self) -> str:
        name = printable(self.alias)[:MAX_HOST_NAME].strip()
        if not name:
            raise Refused("name_length", limit=MAX_HOST_NAME)
        return name

    @property
    def kept_real_name(self) -> str:
        return printable(self.real_name)[:MAX_HOST_NAME]


def recognise(
    caller: HostIdentity, by_key: Sequence[User], by_alias: Sequence[User], by_record: User | None
) -> User | None:
    """The caller's account, out of those that the store has found by a loose search.

    `by_record` is an account that has the caller's user number and real name, and shares neither with
    any other account. On a host that gives every caller one number there is no such account.
    """
    for user in by_key:
        if user.host_key == caller.key:
            return user
    namesakes = [user for user in by_alias if has_alias(user, caller.alias) and not _is_another(user, caller)]
    for user in namesakes:
        if caller.number is not None and user.host_number == caller.number:
            return user
    if by_record and _was_renamed(by_record, caller):
        return by_record
    return namesakes[0] if namesakes else None


def has_alias(user: User, alias: str) -> bool:
    if user.host_alias is not None:
        return same_name(user.host_alias, alias)
    # Store format 1 kept only the name that is shown: with single spaces, and cut to length.
    return same_name(user.name, re.sub(" +", " ", alias)[:MAX_HOST_NAME].strip(" "))


def brought_up_to_date(user: User, caller: HostIdentity) -> User:
    """Keeps whatever this caller's drop file does not say."""
    # Some formats write every name in capitals.
    only_shouted = caller.shown_name.isupper() and has_alias(user, caller.alias)
    return replace(
        user,
        name=user.name if only_shouted else caller.shown_name,
        host_alias=(user.host_alias or caller.alias) if only_shouted else caller.alias,
        host_key=caller.key or user.host_key,
        host_number=user.host_number if caller.number is None else caller.number,
        real_name=caller.kept_real_name or user.real_name,
    )


def _is_another(user: User, caller: HostIdentity) -> bool:
    """Whether the BBS has passed this account's alias on to someone else."""
    if user.host_key and caller.key:
        return user.host_key != caller.key
    if user.host_number is None or caller.number is None or user.host_number == caller.number:
        return False
    both_named = user.real_name and caller.kept_real_name
    return bool(both_named) and not same_name(user.real_name, caller.kept_real_name)


def _was_renamed(user: User, caller: HostIdentity) -> bool:
    return (
        caller.number not in _STOCK_NUMBERS
        and _is_a_full_name(caller.real_name)
        and same_name(user.real_name, caller.kept_real_name)
        and not _is_another(user, caller)
    )


def _is_a_full_name(real_name: str) -> bool:
    words = set(re.findall(r"[^\W\d_]{2,}", name_key(real_name)))
    return len(words) >= 2 and not words & _STOCK_WORDS
