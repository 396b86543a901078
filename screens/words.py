"""All wording, from one file for each language."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from textwrap import wrap

DATA = Path(__file__).parent / "data"
_LANGUAGES = DATA / "languages"
_LONG_TEXTS = "\n[help]\n"  # from here on a file is parsed only when needed, for a quick door start

Entry = str | list[str]


class Words:
    def __init__(self, code: str) -> None:
        self.code = code
        short, mark, long = (_LANGUAGES / f"{code}.toml").read_text(encoding="utf-8").partition(_LONG_TEXTS)
        self._entries, self._unread = _flattened(short), mark + long

    def __call__(self, key: str, /, **facts: object) -> str:
        """A list holds plural forms, chosen by the fact `n`."""
        entry = self.entry(key)
        if isinstance(entry, list):
            entry = entry[_plural_form(facts["n"], len(entry))]
        return entry.format_map(facts) if facts else entry

    def entry(self, key: str) -> Entry:
        if key not in self._entries:
            self._read_the_rest()
        return self._entries[key]

    def has(self, key: str) -> bool:
        self._read_the_rest()
        return key in self._entries

    def _read_the_rest(self) -> None:
        if self._unread:
            self._entries |= _flattened(self._unread)
            self._unread = ""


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


def _flattened(toml: str) -> dict[str, Entry]:
    return {
        f"{table}.{key}": entry
        for table, entries in tomllib.loads(toml).items()
        for key, entry in entries.items()
    }


def _plural_form(n: object, forms: int) -> int:
    """One and many; with three forms, the Slavic few stands between them."""
    if n == 1:
        return 0
    few = isinstance(n, int) and n % 10 in (2, 3, 4) and n % 100 not in (12, 13, 14)
    return 1 if forms == 3 and few else forms - 1
