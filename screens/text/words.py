"""All wording, from one file for each language."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from textwrap import wrap

DATA = Path(__file__).parents[1] / "data"
_LANGUAGES = DATA / "languages"

Entry = str | list[str]


class Words:
    """A table is parsed when it is first needed, for a quick door start."""

    def __init__(self, code: str) -> None:
        self.code = code
        _, *parts = re.split(
            r"^\[(\w+)\]$", (_LANGUAGES / f"{code}.toml").read_text("utf-8"), flags=re.MULTILINE
        )
        self._unread = dict(zip(parts[::2], parts[1::2], strict=True))
        self._entries: dict[str, Entry] = {}

    def __call__(self, key: str, /, **facts: object) -> str:
        """A list holds plural forms, chosen by the fact `n`."""
        if not self.has(key):
            raise KeyError(key)
        entry = self._entries[key]
        if isinstance(entry, list):
            entry = entry[_plural_form(facts["n"], len(entry))]
        return entry.format_map(facts) if facts else entry

    def has(self, key: str) -> bool:
        if key not in self._entries and (toml := self._unread.get(table := key.partition(".")[0])):
            self._entries |= {f"{table}.{name}": entry for name, entry in tomllib.loads(toml).items()}
            self._unread[table] = ""
        return key in self._entries


@cache
def languages() -> list[str]:
    return sorted((path.stem for path in _LANGUAGES.glob("*.toml")), key=lambda code: (code != "en", code))


@cache
def words_in(code: str) -> Words:
    return Words(code)


@lru_cache(maxsize=512)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    return (text,) if len(text) <= width else tuple(wrap(text, width, break_on_hyphens=False))


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "."


def _plural_form(n: object, forms: int) -> int:
    """One and many; with three forms, the Slavic few stands between them."""
    if n == 1:
        return 0
    few = isinstance(n, int) and n % 10 in (2, 3, 4) and n % 100 not in (12, 13, 14)
    return 1 if forms == 3 and few else forms - 1
