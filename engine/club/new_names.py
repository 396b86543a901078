"""Which names a newcomer may choose: none that could pass for another caller's, or for the sysop's."""

import re
import unicodedata

from engine.errors import Refused
from engine.names import MAX_NAME, without_vowel_signs
from engine.text import printable

_PUNCTUATION = " .-_'"
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # Unicode counts these fillers as letters, but they show nothing
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_DIRECTION_MARK = "\u200e"  # the table of look-alikes wraps right-to-left letters in it

_COMPUTERS = ("computer", "komputer", "easycomputer", "normalcomputer", "hardcomputer")
_TITLES = ("sysop", "cosysop", "admin", "administrator", "moderator")  # also as one word of a name
_OFFICES = ("root", "system", "operator", "staff", "support", "flutdoor")


def check_new_name(name: str, by_sysop: bool = False) -> None:
    if not 0 < len(name) <= MAX_NAME:
        raise Refused("name_length", limit=MAX_NAME)
    if any(letter in _BLANK_LETTERS or not letter.isprintable() for letter in name):
        raise Refused("name_invisible")
    if not _is_plainly_written(name):
        raise Refused("name_letters")
    if _resembles_one_of(name, _COMPUTERS):
        raise Refused("name_taken")
    if _sounds_official(name) and not by_sysop:
        raise Refused("name_reserved")


def looks(name: str) -> set[str]:
    """How a name may appear on callers' screens. Two names that share a look can pass for each other."""
    as_sent = spellings(name)
    in_either_case = as_sent | {spelling.casefold() for spelling in as_sent}
    return {_skeleton(_skeleton(spelling).casefold()) for spelling in in_either_case}


def spellings(name: str) -> set[str]:
    """A terminal that lacks a letter is sent the nearest in ASCII."""
    if name.isascii():
        return {name}
    from anyascii import anyascii  # a door starts without it, and without the table below

    return {name, anyascii(name), anyascii(name.translate(_UMLAUTS))}


def _is_plainly_written(name: str) -> bool:
    if not name[0].isalnum() or name != printable(name):
        return False
    letters = without_vowel_signs(name)
    if letters != unicodedata.normalize("NFKC", letters):  # such as º or ², other letters in disguise
        return False
    return all(letter.isalnum() or letter in _PUNCTUATION for letter in letters)


def _sounds_official(name: str) -> bool:
    unnumbered = name.rstrip("0123456789")
    if _resembles_one_of(name, _TITLES + _OFFICES) or _resembles_one_of(unnumbered, _TITLES + _OFFICES):
        return True
    return any(_resembles_one_of(word, _TITLES) for word in _words(unnumbered))


def _resembles_one_of(name: str, others: tuple[str, ...]) -> bool:
    own_looks = looks("".join(_words(name)))
    return any(_skeleton(other) in own_looks for other in others)


def _words(name: str) -> list[str]:
    return re.split(f"[{re.escape(_PUNCTUATION)}]", name)


def _skeleton(text: str) -> str:
    """Each letter replaced by the model of all that look like it, as in Unicode's report UTS #39."""
    letters = unicodedata.normalize("NFKD", text)
    return "".join(_model_of(letter) for letter in letters if letter not in _BLANK_LETTERS)


def _model_of(letter: str) -> str:
    from confusable_homoglyphs.confusables import confusables_data as table

    # The table leads from a model to all its twins, and from a twin to its model alone.
    twins = table.get(letter) or table.get(_DIRECTION_MARK + letter + _DIRECTION_MARK, [])
    if len(twins) != 1:
        return letter
    twin: str = twins[0]["c"]
    twin_is_the_model = len(table[twin]) > 1 or len(twin) > 1 or twin < letter
    return twin.strip(_DIRECTION_MARK) if twin_is_the_model else letter
