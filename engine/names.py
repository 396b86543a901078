"""Who someone is, as games, walls and tables refer to them."""

import unicodedata

from msgspec import Struct

from engine.errors import Refused

TELNET_REALM = "net"
DOOR_REALM = "bbs"
MAX_NAME = 20
MAX_HOST_NAME = 40  # for names that a BBS has given out
_NAME_PUNCTUATION = " .-_'"
_RESERVED = frozenset({"computer", "komputer"})


class Person(Struct, frozen=True):
    id: str
    name: str  # at the time of writing
    realm: str  # `net`, `bbs` or an RLogin host's tag

    @property
    def address(self) -> str:
        return f"{self.name}@{self.realm}"


def name_key(name: str) -> str:
    """Names compare without letter case."""
    return unicodedata.normalize("NFKC", name).casefold()


def check_new_name(name: str) -> None:
    if not 0 < len(name) <= MAX_NAME:
        raise Refused("name_length", limit=MAX_NAME)
    if not name[0].isalnum() or not all(letter.isalnum() or letter in _NAME_PUNCTUATION for letter in name):
        raise Refused("name_letters")
    if name_key(name) in _RESERVED:
        raise Refused("name_taken")
