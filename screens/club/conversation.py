"""The messages between the caller and one other, to read and to answer."""

from functools import partial

from engine.club.ignoring import ignores
from engine.club.walls import Wall
from engine.errors import Refused
from engine.names import Person
from engine.store import topics
from engine.store.topics import Topic
from screens.club.drawing.conversation import conversation_pages
from screens.session.call import Call
from screens.terminal.keys import DOWN, ENTER, PAGE_DOWN, PAGE_UP, UP
from screens.ui import palette
from screens.ui.dialogs import ask_text
from screens.ui.frame import Message
from screens.ui.ignoring import ignore_action
from screens.ui.page import Page
from screens.ui.places import MessagePlace, Place, ProfilePlace
from screens.ui.screen import Action, Screen

_PAGE_STEPS = {UP: 1, PAGE_UP: 1, DOWN: -1, PAGE_DOWN: -1}


class ConversationScreen(Screen):
    name = "conversation"

    def __init__(self, call: Call, partner: Person) -> None:
        if partner.id == call.user.id:
            raise Refused("not_yourself")
        super().__init__(call)
        self._partner = partner
        self._wall = Wall()
        self._pages_back = 0  # from the one with the latest message
        self._page_count = 1

    def read(self) -> None:
        wall = self.store.messages.mailbox(self.call.user.id).wall_with(self._partner.id)
        if wall.last != self._wall.last:
            self._pages_back = 0
        self._wall = wall

    def watched(self) -> list[Topic]:
        return [topics.mailbox(self.call.user.id)]

    def shows(self, place: Place) -> bool:
        return isinstance(place, MessagePlace) and place.partner.id == self._partner.id

    def title(self) -> str:
        return self.say("title.conversation", name=self.wording.name(self._partner))

    def draw(self, page: Page) -> None:
        pages = conversation_pages(page, self.wording, self._wall.posts, self._partner)
        self._page_count = len(pages)
        self._pages_back = min(self._pages_back, len(pages) - 1)
        page.blit(0, 0, pages[self._pages_back])

    def status(self) -> Message:
        if ignores(self.call.user, self._partner.id):
            return Message(self.say("messages.ignoring"), palette.LABEL)
        posts = self._wall.posts
        if posts and posts[-1].person.id == self._partner.id:
            return Message(self.say("messages.answer"), palette.NOTICE)
        return Message(self.say("messages.write"))

    def actions(self) -> list[Action]:
        actions = [Action(ENTER, "write", self._write)]
        if self._pages_back + 1 < self._page_count:
            actions.append(Action("-", "older", partial(self._turn, 1)))
        if self._pages_back:
            actions.append(Action("+", "newer", partial(self._turn, -1)))
        actions.append(Action("p", "profile", partial(self.go, ProfilePlace(self._partner.id))))
        actions.append(ignore_action(self, "i", self._partner))
        return actions

    async def press(self, key: str) -> None:
        if key in _PAGE_STEPS:
            await self._turn(_PAGE_STEPS[key])

    async def _turn(self, step: int) -> None:
        self._pages_back = max(0, self._pages_back + step)

    async def _write(self) -> None:
        limit = self.service.limits.post_length
        text = await ask_text(self, "message", limit, self.say("messages.hint", limit=limit))
        if text:
            send = self.store.messages.send
            await self.service.write(send, self.call.user.id, self._partner.id, text, self.service.now())
            await self.reload()
