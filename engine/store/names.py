"""The directory of names on disk. It catches up with the accounts when it is used, so no sign-up waits."""

from contextlib import suppress

from msgspec.structs import replace

from engine.club import rights
from engine.club.accounts import Directory, User
from engine.club.completion import NameIndex
from engine.errors import Refused
from engine.names import Person
from engine.store.errors import StoreError
from engine.store.folder import Folder
from engine.store.registry import DIRECTORY
from engine.store.users import Users

_MOST_ACCOUNTS_READ = 40  # for one key, however many of them are banned


class Names:
    def __init__(self, folder: Folder, users: Users) -> None:
        self._folder = folder
        self._users = users
        self._index = NameIndex(Directory())

    def catch_up(self) -> None:
        """Reads only the accounts that the directory lacks."""
        stored = self._folder.read_unless_damaged(DIRECTORY) or Directory()
        known = {person.id: person for person in stored.people}
        new_names = self._users.renamed().names
        people = []
        for id in self._users.ids():
            person = known.get(id) or self._person(id)
            if person and id in new_names:
                person = replace(person, name=new_names[id])
            if person:
                people.append(person)
        directory = Directory(people=tuple(people))
        if directory != self._index.directory:
            self._index = NameIndex(directory)
        if directory != stored:
            with self._folder.transaction() as transaction:
                transaction.write_over_damage(DIRECTORY, directory)

    def completions(self, typed: str, asker: User, most: int) -> list[Person]:
        """As of the last `catch_up`. The asker and the banned are left out."""
        found: list[Person] = []
        tried = {asker.id}
        for id in self._index.ids_for(typed):
            if len(found) == most or len(tried) > _MOST_ACCOUNTS_READ:
                break
            if id in tried:  # under another spelling
                continue
            tried.add(id)
            with suppress(Refused, StoreError):
                user = self._users.get(id)
                if rights.may_be_invited(user):
                    found.append(user.person)
        return found

    def _person(self, id: str) -> Person | None:
        try:
            return self._users.get(id).person
        except (Refused, StoreError):  # `flutdoor check` names it
            return None
