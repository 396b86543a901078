"""Who someone is, as games, walls and tables refer to them, and when two names are the same."""

import unicodedata
from typing import Annotated

from msgspec import Meta, Struct

TELNET_REALM = "net"
DOOR_REALM = "bbs"
MAX_NAME = 20
MAX_HOST_NAME = 40  # for names that a BBS has given out

AccountId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]


class Person(Struct, frozen=True):
    id: AccountId
    name: str  # at the time of writing
    realm: str  # `net`, `bbs` or an RLogin host's tag

    @property
    def address(self) -> str:
        return f"{self.name}@{self.realm}"


def same_name(one: str, other: str) -> bool:
    """Only letter case is ignored. To a BBS, Strauß and Strauss are two people."""
    return _in_lower_case(one) == _in_lower_case(other)


def name_key(name: str) -> str:
    """A loose form to look a name up by. Names that differ, such as Bºb and Bob, can share one."""
    return unicodedata.normalize("NFKC", name).casefold()


def _in_lower_case(name: str) -> str:
    # Greek has two small forms of one capital.
    return unicodedata.normalize("NFC", name).lower().replace("ς", "σ")
