"""Completing a name while it is typed."""

from bisect import bisect_left
from collections.abc import Iterator

from engine.club.accounts import Directory
from engine.club.new_names import spellings
from engine.names import name_key


class NameIndex:
    """Finds a name by its beginning, also as a terminal without its letters spells it."""

    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self._entries = sorted(
            (name_key(spelling), person.realm, person.id)
            for person in directory.people
            for spelling in spellings(person.name)
        )

    def ids_for(self, typed: str) -> Iterator[str]:
        """In the order of their names. After an @, `typed` may go on with the beginning of a realm."""
        yield from (id for _, _, id in self._beginning_with(typed))
        own_name, at_sign, tag = typed.rpartition("@")
        if not at_sign:
            return
        for name, realm, id in self._beginning_with(own_name):
            if name != name_key(own_name):
                return
            if realm.startswith(tag.lower()):
                yield id

    def _beginning_with(self, typed: str) -> Iterator[tuple[str, str, str]]:
        beginning = name_key(typed)
        for index in range(bisect_left(self._entries, (beginning,)), len(self._entries)):
            name, _, _ = self._entries[index]
            if not name.startswith(beginning):
                return
            yield self._entries[index]
