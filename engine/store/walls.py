"""The walls on disk. A wall is named `main`, or by its game's number."""

from datetime import datetime

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.walls import Wall
from engine.errors import Refused
from engine.limits import Limits, counted
from engine.store.folder import Folder
from engine.store.registry import WALL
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

    def post(self, name: str, user_id: str, text: str, now: datetime) -> None:
        def count_post(user: User) -> User:
            most = self._limits.posts_per_hour
            return replace(user, posted=counted(user.posted, now, most, "too_many_posts"))

        text = printable(text)
        if len(text) > self._limits.post_length:
            raise Refused("too_long", limit=self._limits.post_length)
        with self._folder.transaction() as transaction:
            author = self._users.update(user_id, count_post)
            transaction.write(WALL, self.get(name).with_post(author.person, text, now), name)

    def remove(self, name: str, number: int) -> None:
        with self._folder.transaction() as transaction:
            transaction.write(WALL, self.get(name).without_post(number), name)
