"""The browsers on which a caller's login is remembered.

A browser holds a secret, and the account only its digest. The digest covers the password's hash too, so a new
password, whoever sets it, makes every secret useless.
"""

import hashlib
from datetime import datetime, timedelta

from msgspec.structs import replace

from engine.club.accounts import User

REMEMBERED_FOR = timedelta(days=90)
MOST_DEVICES = 8


def digest_of(secret: str, user: User) -> str:
    """A secret is random and long, so it needs no slow hash."""
    return hashlib.sha256(f"{secret} {user.password}".encode()).hexdigest()


def knows(user: User, secret: str, now: datetime) -> bool:
    expires = user.devices.get(digest_of(secret, user))
    return expires is not None and now < expires


def with_device(user: User, digest: str, now: datetime) -> User:
    """Expired ones go, and the oldest if there are too many."""
    kept = [(other, expires) for other, expires in user.devices.items() if now < expires]
    kept.append((digest, now + REMEMBERED_FOR))
    return replace(user, devices=dict(kept[-MOST_DEVICES:]))


def without_device(user: User, secret: str) -> User:
    unwanted = digest_of(secret, user)
    kept = {digest: expires for digest, expires in user.devices.items() if digest != unwanted}
    return replace(user, devices=kept)
