"""Short posts: one wall for everyone and one for each game."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.document import Document
from engine.errors import Refused
from engine.limits import Limits, counted
from engine.names import Person
from engine.store.folder import Folder
from engine.store.users import User, Users, user_file
from engine.text import printable
from engine.time import Moment

MAIN_WALL = "main"
POSTS_KEPT = 200


class Post(Struct, frozen=True):
    number: int
    person: Person
    at: Moment
    text: str


class Wall(Document, frozen=True, kw_only=True):
    last: int = 0
    posts: tuple[Post, ...] = ()


def wall_file(wall: str) -> str:
    return f"walls/{wall}.json"


class Walls:
    """A wall is named `main`, or by its game's number."""

    def __init__(self, folder: Folder, users: Users, limits: Limits) -> None:
        self._folder = folder
        self._users = users
        self._limits = limits

    def get(self, wall: str) -> Wall:
        return self._folder.read(wall_file(wall), Wall) or Wall()

    def unread(self, wall: str, user: User) -> int:
        last_read = user.walls_read.get(wall, 0)
        return sum(post.number > last_read and post.person.id != user.id for post in self.get(wall).posts)

    def post(self, wall: str, user_id: str, text: str, now: datetime) -> None:
        text = printable(text)
        if len(text) > self._limits.post_length:
            raise Refused("too_long", limit=self._limits.post_length)
        with self._folder.change() as change:
            user, old = self._users.get(user_id), self.get(wall)
            posted = counted(user.posted, now, self._limits.posts_per_hour, "too_many_posts")
            post = Post(old.last + 1, user.person, now, text)
            change.write(user_file(user_id), replace(user, posted=posted))
            change.write(wall_file(wall), Wall(last=post.number, posts=(*old.posts, post)[-POSTS_KEPT:]))

    def remove(self, wall: str, number: int) -> None:
        with self._folder.change() as change:
            old = self.get(wall)
            change.write(
                wall_file(wall), replace(old, posts=tuple(p for p in old.posts if p.number != number))
            )
