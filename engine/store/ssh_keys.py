"""Callers' SSH keys on disk. Each is kept in its account, and a claim leads from the key to that account."""

from datetime import datetime

from msgspec.structs import replace

from engine.club.accounts import RememberedKey, SshKey, User
from engine.errors import Refused
from engine.store.claims import ssh_key_claim
from engine.store.folder import Folder
from engine.store.users import Users

MOST_KEYS = 10  # for one account


class SshKeys:
    def __init__(self, folder: Folder, users: Users) -> None:
        self._folder = folder
        self._users = users

    def owner(self, key: SshKey) -> User | None:
        """The account has the last word, since a claim can be out of date in a folder that was edited."""
        for user_id in self._users.claims.holders(ssh_key_claim(key)):
            try:
                user = self._users.get(user_id)
            except Refused:  # deleted just now
                continue
            if user.has_ssh_key(key):
                return user
        return None

    def remember(self, user_id: str, key: SshKey, now: datetime) -> None:
        """Only for a key that the caller has proved."""
        with self._folder.transaction():
            owner = self.owner(key)
            if owner and owner.id == user_id:
                return
            if owner:
                raise Refused("key_taken")
            keys = (*self._users.get(user_id).ssh_keys, RememberedKey(key, now))
            if len(keys) > MOST_KEYS:
                raise Refused("too_many_keys", limit=MOST_KEYS)
            self._users.update(user_id, lambda user: replace(user, ssh_keys=keys))
            self._users.claims.add(user_id, [ssh_key_claim(key)])

    def forget(self, user_id: str, key: SshKey) -> None:
        with self._folder.transaction():
            keys = tuple(entry for entry in self._users.get(user_id).ssh_keys if entry.key != key)
            self._users.update(user_id, lambda user: replace(user, ssh_keys=keys))
            self._users.claims.release(user_id, [ssh_key_claim(key)])

    def forget_all(self, user_id: str) -> int:
        """Returns how many there were."""
        with self._folder.transaction():
            entries = self._users.get(user_id).ssh_keys
            for entry in entries:
                self.forget(user_id, entry.key)
        return len(entries)
