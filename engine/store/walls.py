"""The walls on disk. A wall is named `main`, or by its game's number."""

from datetime import datetime

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.walls import Wall
from engine.errors import Refused
from engine.limits import Limits, counted
from engine.names import Person
from engine.store.folder import Folder
from engine.store.registry import SWITCHES, WALL
from engine.store.users import Users
from engine.text import printable


class Walls:
    def __init__(self, folder: Folder, users: Users, limits: Limits) -> None:
        self._folder = folder
        self._users = users
        self._limits = limits

    def names(self) -> list[str]:
        return self._folder.keys(WALL)

    def get(self, name: str) -> Wall:
        return self._folder.read(WALL, name) or Wall()

    def unread(self, name: str, user: User) -> int:
        return self.get(name).unread(name, user)

    def check_open(self) -> None:
        switches = self._folder.read_unless_damaged(SWITCHES)
        if switches and "walls" in switches.closed:
            raise Refused("walls_closed")

    def post(self, name: str, user_id: str, text: str, now: datetime) -> None:
        text = fit_to_post(text, self._limits)
        with self._folder.transaction() as transaction:
            self.check_open()
            author = count_post(self._users, user_id, self._limits, now)
            transaction.write(WALL, self.get(name).with_post(author, text, now), name)

    def remove(self, name: str, number: int) -> None:
        with self._folder.transaction() as transaction:
            transaction.write(WALL, self.get(name).without_post(number), name)


def fit_to_post(text: str, limits: Limits) -> str:
    text = printable(text)
    if len(text) > limits.post_length:
        raise Refused("too_long", limit=limits.post_length)
    return text


def count_post(users: Users, author_id: str, limits: Limits, now: datetime) -> Person:
    """Refuses one too many in an hour. Returns the author."""

    def with_one_more(user: User) -> User:
        if user.banned:  # so lately that their call has not ended yet
            raise Refused("account_gone")
        return replace(user, posted=counted(user.posted, now, limits.posts_per_hour, "too_many_posts"))

    return users.update(author_id, with_one_more).person
