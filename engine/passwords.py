"""Password hashes: scrypt, with the cost written into each hash so that it can be raised."""

import hashlib
import hmac
import os
import unicodedata

MAX_LENGTH = 128
_COST = (2**14, 8, 5)  # scrypt's n, r and p: OWASP's setting for 16 MiB
_MOST_MEMORY = 2**28  # leaves room for hashes that a later version has made dearer


def hash_password(password: str) -> str:
    n, r, p = _COST
    salt = os.urandom(16)
    digest = _digest(password, salt, n, r, p)
    return f"scrypt${n}${r}${p}${salt.hex()}${digest}"


def matches(password: str, stored: str) -> bool:
    _, n, r, p, salt, digest = stored.split("$")
    attempt = _digest(password, bytes.fromhex(salt), int(n), int(r), int(p))
    return hmac.compare_digest(attempt, digest)


def _digest(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    secret = unicodedata.normalize("NFKC", password).encode()
    return hashlib.scrypt(secret, salt=salt, n=n, r=r, p=p, maxmem=_MOST_MEMORY, dklen=32).hex()
