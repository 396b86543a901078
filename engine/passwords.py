"""Password hashes: scrypt, with the cost written into each hash so that it can be raised."""

import hashlib
import hmac
import os
import unicodedata

MAX_LENGTH = 128
_COST = (2**14, 8, 5)  # scrypt's n, r and p: OWASP's setting for 16 MiB
_MOST_MEMORY = 2**28  # leaves room for hashes that a later version has made dearer
_MOST_WORK = 2**24  # n times r times p; 25 times today's


def hash_password(password: str) -> str:
    n, r, p = _COST
    salt = os.urandom(16)
    digest = _digest(password, salt, n, r, p)
    return f"scrypt${n}${r}${p}${salt.hex()}${digest}"


def matches(password: str, stored: str) -> bool:
    _, n, r, p, salt, digest = stored.split("$")
    attempt = _digest(password, bytes.fromhex(salt), int(n), int(r), int(p))
    return hmac.compare_digest(attempt, digest)


def is_usable(stored: str) -> bool:
    """Whether scrypt will take this hash's cost, and finish within seconds."""
    n, r, p = map(int, stored.split("$")[1:4])
    is_power_of_two = n > 1 and n.bit_count() == 1
    if not is_power_of_two or r < 1 or p < 1 or n.bit_length() > 16 * r:
        return False
    memory = 128 * r * (n + p + 2)
    return memory <= _MOST_MEMORY and n * r * p <= _MOST_WORK


def _digest(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    secret = unicodedata.normalize("NFKC", password).encode()
    return hashlib.scrypt(secret, salt=salt, n=n, r=r, p=p, maxmem=_MOST_MEMORY, dklen=32).hex()
