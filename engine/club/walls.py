"""Short posts: one wall for everyone and one for each game."""

from datetime import datetime

from msgspec import Struct

from engine.club.accounts import User
from engine.club.ignoring import ignores
from engine.document import Document
from engine.names import Person
from engine.time import Moment, check_moments

MAIN_WALL = "main"  # any other wall is named by its game's number
POSTS_KEPT = 200


class Post(Struct, frozen=True):
    number: int
    person: Person
    at: Moment
    text: str


class Wall(Document, frozen=True, kw_only=True):
    last: int = 0  # the number of the latest post, which may have been removed
    posts: tuple[Post, ...] = ()

    def check(self) -> None:
        check_moments(*(post.at for post in self.posts))

    def with_post(self, person: Person, text: str, now: datetime) -> "Wall":
        post = Post(self.last + 1, person, now, text)
        return Wall(last=post.number, posts=(*self.posts, post)[-POSTS_KEPT:])

    def without_post(self, number: int) -> "Wall":
        return Wall(last=self.last, posts=tuple(post for post in self.posts if post.number != number))

    def seen_by(self, reader: User) -> "Wall":
        """Without the posts of those whom the reader ignores."""
        if not reader.ignored:
            return self
        posts = tuple(post for post in self.posts if not ignores(reader, post.person.id))
        return Wall(last=self.last, posts=posts)

    def unread(self, name: str, reader: User) -> int:
        last_read = reader.walls_read.get(name, 0)
        posts = self.seen_by(reader).posts
        return sum(post.number > last_read and post.person.id != reader.id for post in posts)
