"""Who someone is, as games, walls and tables refer to them, and when two names are the same."""

import unicodedata
from typing import Annotated

from msgspec import Meta, Struct

TELNET_REALM = "net"
DOOR_REALM = "bbs"
MAX_NAME = 20
MAX_HOST_NAME = 40  # for names that a BBS has given out
_MOST_SIGNS = 3  # on one letter
_VOWELS_THAT_COUNT_AS_LETTERS = "\u0e33\u0eb3"  # the "am" of Thai and Lao
_INVISIBLE_SIGNS = "\u17b4\u17b5\u180b\u180c\u180d\u180f"  # of Khmer and Mongolian

AccountId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]


class Person(Struct, frozen=True):
    id: AccountId
    name: str  # at the time of writing
    realm: str  # `net`, `bbs`, or the tag of an RLogin host or a linked board

    @property
    def address(self) -> str:
        return f"{self.name}@{self.realm}"


def same_name(one: str, other: str) -> bool:
    """Only letter case is ignored. To a BBS, Strauß and Strauss are two people."""
    return _in_lower_case(one) == _in_lower_case(other)


def name_key(name: str) -> str:
    """A loose form to look a name up by. Names that differ, such as Bºb and Bob, can share one."""
    return unicodedata.normalize("NFKC", name).casefold()


def without_vowel_signs(name: str) -> str:
    """Without the marks that a script needs on its own letters, as Devanagari and Thai do for vowels.

    Any other mark stays: one with no letter, on a letter of another script, doubled, or piled up.
    """
    kept = ""
    signs = ""  # on the last letter that was kept
    for character in name:
        is_one_more = character not in signs and len(signs) < _MOST_SIGNS
        if kept and is_one_more and _is_sign_for(kept[-1], character):
            signs += character
        else:
            kept += character
            signs = ""
    return kept


def _is_sign_for(letter: str, sign: str) -> bool:
    is_mark = unicodedata.category(sign) in ("Mn", "Mc") or sign in _VOWELS_THAT_COUNT_AS_LETTERS
    if not is_mark or not letter.isalpha() or sign in _INVISIBLE_SIGNS:
        return False
    return _script_of(letter) == _script_of(sign)


def _script_of(character: str) -> str:
    script, _, _ = unicodedata.name(character, "").partition(" ")
    return script


def _in_lower_case(name: str) -> str:
    # Greek has two small forms of one capital.
    return unicodedata.normalize("NFC", name).lower().replace("ς", "σ")
