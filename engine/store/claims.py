"""Claims lead from a name, an SSH key, or what a BBS says of a caller, to accounts.

Each is a file of its own, so finding one account reads no others, and a damaged account keeps its name.
"""

import hashlib
from collections.abc import Sequence

from engine.club.accounts import SshKey, User
from engine.club.new_names import looks
from engine.names import TELNET_REALM, name_key
from engine.store.bookkeeping import Claim
from engine.store.errors import Damaged, StoreError
from engine.store.folder import Folder, Transaction
from engine.store.registry import CLAIM


def name_claim(realm: str, name: str) -> str:
    return _claim(realm, "name", name_key(name))


def look_claims(name: str) -> list[str]:
    """Only telnet callers choose their names, so only theirs must not look alike."""
    return [_claim(TELNET_REALM, "look", look) for look in sorted(looks(name))]


def key_claims(realm: str, key: str | None) -> list[str]:
    return [_claim(realm, "key", key)] if key else []


def ssh_key_claim(key: SshKey) -> str:
    return _claim(TELNET_REALM, "ssh key", key.fingerprint)


def record_claims(realm: str, number: int | None, real_name: str) -> list[str]:
    """For a BBS's user number and real name: each by itself, and the two together."""
    claims = []
    if number is not None:
        claims.append(_claim(realm, "number", number))
    if real_name:
        claims.append(_claim(realm, "real name", name_key(real_name)))
    if number is not None and real_name:
        claims.append(_claim(realm, "number, real name", number, name_key(real_name)))
    return claims


def claims_of(user: User) -> list[str]:
    claims = [name_claim(user.realm, user.name)]
    if user.realm == TELNET_REALM:
        claims += look_claims(user.name)
    claims += key_claims(user.realm, user.host_key)
    claims += record_claims(user.realm, user.host_number, user.real_name)
    claims += [ssh_key_claim(entry.key) for entry in user.ssh_keys]
    return claims


class Claims:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def holders(self, claim: str) -> tuple[str, ...]:
        """Account ids, the latest first."""
        stored = self._folder.read(CLAIM, claim)
        return stored.users if stored else ()

    def add(self, user_id: str, claims: Sequence[str]) -> None:
        with self._folder.transaction() as transaction:
            for claim in claims:
                holders = self.holders(claim)
                if user_id not in holders:
                    _store(transaction, claim, (user_id, *holders))

    def release(self, user_id: str, claims: Sequence[str]) -> None:
        with self._folder.transaction() as transaction:
            for claim in claims:
                holders = self.holders(claim)
                if user_id in holders:
                    _store(transaction, claim, [other for other in holders if other != user_id])

    def lead_to(self, user: User, by_every_fact: bool) -> bool:
        """Until a format 1 store is upgraded, only the name has a claim for sure, and perhaps another's."""
        if not by_every_fact:
            return bool(self.holders(name_claim(user.realm, user.name)))
        return all(user.id in self.holders(claim) for claim in claims_of(user))

    def rebuild(self, users: Sequence[User], deleted: frozenset[str]) -> None:
        """An account that is not among `users` cannot be read just now. It keeps what it holds."""
        due: dict[str, dict[str, None]] = {claim: {} for claim in self._folder.keys(CLAIM)}
        for user in sorted(users, key=lambda user: user.created, reverse=True):
            for claim in claims_of(user):
                due.setdefault(claim, {})[user.id] = None
        accounted_for = deleted | {user.id for user in users}
        with self._folder.transaction() as transaction:
            for claim, owners in due.items():
                try:
                    before = self.holders(claim)
                except Damaged:
                    if owners:
                        transaction.write_over_damage(CLAIM, Claim(users=tuple(owners)), claim)
                    continue
                except StoreError:  # `flutdoor check` names it
                    continue
                staying = [id for id in before if id in owners or id not in accounted_for]
                after = tuple(dict.fromkeys([*staying, *owners]))
                if after != before:
                    _store(transaction, claim, after)


def _claim(realm: str, *facts: object) -> str:
    text = "\n".join(map(str, (realm, *facts)))
    data = text.encode(errors="surrogatepass")  # a command line can hold bytes that are no characters
    return hashlib.sha256(data).hexdigest()[:32]


def _store(transaction: Transaction, claim: str, holders: Sequence[str]) -> None:
    if holders:
        transaction.write(CLAIM, Claim(users=tuple(holders)), claim)
    else:
        transaction.remove(CLAIM, claim)
