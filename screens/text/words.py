"""All wording, from one folder of TOML files for each language."""

import tomllib
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
_LANGUAGES = DATA / "languages"
# In the order of need. Any other file of the folder follows, and may go on with a table of these.
_FIRST_FILES = (
    "basics.toml",
    "headlines.toml",
    "notices.toml",
    "screens.toml",
    "club.toml",
    "samotnik.toml",
    "ladder.toml",
    "puzzle.toml",
    "coach.toml",
    "refusals.toml",
    "help.toml",
)

Text = str | list[str]  # one form, or the plural forms


class Words:
    """One language. A key such as `menu.hint` names a table and an entry in it."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._tables: dict[str, dict[str, Text]] = {}
        self._files_read: set[str] = set()

    def __call__(self, key: str, /, **facts: object) -> str:
        """The text for `key`, with `facts` filled in. The fact `n` chooses among plural forms."""
        entry = self._entry(key)
        if entry is None:
            raise KeyError(key)
        if isinstance(entry, list):
            count = facts["n"]
            assert isinstance(count, int)
            entry = entry[self.plural_form(count)]
        return entry.format_map(facts) if facts else entry

    def has(self, key: str) -> bool:
        return self._entry(key) is not None

    def table(self, name: str) -> dict[str, Text]:
        """A whole table. All files are parsed for it."""
        if len(self._files_read) < len(self._files):
            for file in self._files:
                self._read(file)
        return self._tables[name]

    def has_typed_form(self, key: str) -> bool:
        """That form stands in the same file as `key`, so no other is parsed for it."""
        return self.has(key) and self._entry_so_far(f"{key}_typed") is not None

    @cached_property
    def plural_form(self) -> Callable[[int], int]:
        """From a count to the index of its plural form, by the language's own rule."""
        from gettext import c2py  # most calls start without a plural

        return c2py(self("common.plural_rule"))

    def _entry(self, key: str) -> Text | None:
        """Parses only as many files as it takes to find `key`, which keeps a door's start quick."""
        entry = self._entry_so_far(key)
        if entry is not None:
            return entry
        for file in self._files:
            self._read(file)
            entry = self._entry_so_far(key)
            if entry is not None:
                break
        return entry

    def _entry_so_far(self, key: str) -> Text | None:
        table, _, name = key.partition(".")
        return self._tables.get(table, {}).get(name)

    @cached_property
    def _files(self) -> list[str]:
        present = {path.name for path in (_LANGUAGES / self.code).iterdir() if path.suffix == ".toml"}
        return [file for file in _FIRST_FILES if file in present] + sorted(present - set(_FIRST_FILES))

    def _read(self, file: str) -> None:
        if file in self._files_read:
            return
        for table, entries in tomllib.loads((_LANGUAGES / self.code / file).read_text("utf-8")).items():
            self._tables.setdefault(table, {}).update(entries)
        self._files_read.add(file)


@cache
def languages() -> list[str]:
    """The codes of all languages, English first."""
    codes = [folder.name for folder in _LANGUAGES.iterdir() if folder.is_dir()]
    return sorted(codes, key=lambda code: (code != "en", code))


@cache
def words_in(code: str) -> Words:
    return Words(code)


@lru_cache(maxsize=512)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Breaks at spaces, or within a word too long for a line. `textwrap` would slow a door's start."""
    width = max(1, width)
    lines = []
    while len(text) > width:
        cut = text.rfind(" ", 0, width + 1)
        if cut <= 0:
            cut = width
        lines.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    if text or not lines:
        lines.append(text)
    return tuple(lines)


def shortened(text: str, width: int) -> str:
    """`text`, cut to `width` with a full stop if it is longer."""
    if len(text) <= width:
        return text
    return text[: width - 1].rstrip(" ,.") + "."


def shortened_by_words(text: str, width: int) -> str:
    """`text`, or as many of its words as fit before three dots."""
    if len(text) <= width:
        return text
    whole_words, _, _ = text[: width - len("..")].rpartition(" ")
    whole_words = whole_words.rstrip(" ,.:")
    if not whole_words:
        return shortened(text, width)
    return f"{whole_words}..."
