"""A wall to read and post on: everyone's, or one game's."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from engine.store import topics
from engine.store.folder import StoreError
from engine.store.topics import Topic
from engine.store.users import User
from engine.store.walls import MAIN_WALL, Wall
from screens.session.call import Call
from screens.ui import palette
from screens.ui.dialogs import ask_text
from screens.ui.page import Page
from screens.ui.pager import Pager
from screens.ui.screen import Action


class WallScreen(Pager):
    name = "wall"

    def __init__(self, call: Call, wall: str = MAIN_WALL) -> None:
        super().__init__(call)
        self._name = wall
        self._wall = Wall()
        self._read_before = call.user.walls_read.get(wall, 0)

    def read(self) -> None:
        self._wall = self.store.walls.get(self._name)

    async def loaded(self) -> None:
        def note(user: User) -> User:
            return replace(user, walls_read={**user.walls_read, self._name: self._wall.last})

        if self.call.user.walls_read.get(self._name, 0) != self._wall.last:
            with suppress(StoreError):  # reading needs no room on the disk
                await self.call.update_user(note)

    def watched(self) -> list[Topic]:
        return [topics.wall(self._name)]

    def title(self) -> str:
        return super().title() if self._name == MAIN_WALL else self.say("title.game_wall", id=self._name)

    def actions(self) -> list[Action]:
        return [Action("p", "post", self._post), *super().actions()]

    def blocks(self, page: Page) -> Iterator[Page]:
        if not self._wall.posts:
            yield page.text_block(self.say("club.empty_wall"))
        for post in reversed(self._wall.posts):
            block = page.scratch()
            end = block.put(
                page.left, 0, self.wording.name(post.person, 24 if page.wide else 14), palette.HEADING
            )
            end = block.put(end + 1, 0, self.wording.when(post.at), palette.LABEL)
            if post.number > self._read_before and post.person.id != self.call.user.id:
                block.put(end + 1, 0, self.say("club.new"), palette.NOTICE)
            block.paragraph(page.left + 2, 1, post.text, page.span - 2)
            yield block

    async def _post(self) -> None:
        most = self.service.limits.post_length
        if text := await ask_text(self, "post", most, self.say("club.post_hint", limit=most)):
            await self.service.write(
                self.store.walls.post, self._name, self.call.user.id, text, self.service.now()
            )
            self.number = 0
