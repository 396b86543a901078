"""A wall to read and post on: everyone's, or one game's."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.walls import MAIN_WALL, Post, Wall
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.club.drawing.wall import wall_pages
from screens.session.call import Call
from screens.ui.dialogs import ask_text
from screens.ui.page import Page
from screens.ui.pager import Pager
from screens.ui.places import PeoplePlace, Place, WallPlace
from screens.ui.screen import Action


class WallScreen(Pager):
    name = "wall"

    def __init__(self, call: Call, wall_name: str) -> None:
        super().__init__(call)
        self._wall_name = wall_name
        self._wall = Wall()
        self._last_read_on_arrival = self._last_read()  # later posts stay marked as new during this look

    def read(self) -> None:
        self._wall = self.store.walls.get(self._wall_name).seen_by(self.call.user)

    async def loaded(self) -> None:
        if self._last_read() != self._wall.last:
            with suppress(StoreError):  # reading needs no room on the disk
                await self.call.update_user(self._with_wall_read)

    def watched(self) -> list[Topic]:
        return [topics.wall(self._wall_name)]

    def title(self) -> str:
        if self._wall_name == MAIN_WALL:
            return super().title()
        return self.say("title.game_wall", id=self._wall_name)

    def actions(self) -> list[Action]:
        actions = [Action("p", "post", self._post), *super().actions()]
        if self._wall.posts:
            authors = tuple(post.person for post in reversed(self._wall.posts))
            actions.append(Action("a", "authors", partial(self.go, PeoplePlace(authors))))
        return actions

    def shows(self, place: Place) -> bool:
        return place == WallPlace(self._wall_name)

    def blocks(self, page: Page) -> Iterator[Page]:
        return wall_pages(page, self.wording, self._wall.posts[::-1], self._is_new)

    def _is_new(self, post: Post) -> bool:
        return post.number > self._last_read_on_arrival and post.person.id != self.call.user.id

    def _last_read(self) -> int:
        return self.call.user.walls_read.get(self._wall_name, 0)

    def _with_wall_read(self, user: User) -> User:
        return replace(user, walls_read={**user.walls_read, self._wall_name: self._wall.last})

    async def _post(self) -> None:
        await self.service.read(self.store.walls.check_open)  # before they have typed it all
        limit = self.service.limits.post_length
        text = await ask_text(self, "post", limit, self.say("club.post_hint", limit=limit))
        if not text:
            return
        user_id = self.call.user.id
        await self.service.write(self.store.walls.post, self._wall_name, user_id, text, self.service.now())
        self.number = 0  # the page on which the new post stands
