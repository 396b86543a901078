"""Password hashes: scrypt, with the cost written into each hash so that it can be raised."""

import hashlib
import hmac
import os
import unicodedata

MAX_LENGTH = 128
_COST = (2**14, 8, 5)  # OWASP's scrypt setting for 16 MiB


def hash_password(password: str) -> str:
    salt = os.urandom(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _digest(password, salt, *_COST)])


def matches(password: str, stored: str) -> bool:
    _, n, r, p, salt, digest = stored.split("$")
    return hmac.compare_digest(digest, _digest(password, bytes.fromhex(salt), int(n), int(r), int(p)))


def _digest(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    secret = unicodedata.normalize("NFKC", password).encode()
    return hashlib.scrypt(secret, salt=salt, n=n, r=r, p=p, maxmem=2**28, dklen=32).hex()
