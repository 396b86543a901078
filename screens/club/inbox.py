"""All that waits for the caller, their conversations, and those whom they ignore."""

from contextlib import suppress

from engine.club.careers import Career
from engine.club.ignoring import ignores
from engine.club.messages import Conversation, Mailbox
from engine.club.notices import Notice
from engine.names import Person
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.club.drawing.empty_mail import draw_empty_mail
from screens.session.call import Call
from screens.terminal.keys import GO
from screens.text.digest import rating_change
from screens.text.notices import notice_text
from screens.ui import palette
from screens.ui.detour import taken_up
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.name_field import ask_caller
from screens.ui.page import Page
from screens.ui.places import MenuPlace, MessagePlace, Place
from screens.ui.screen import Action

Item = Notice | Conversation | Person  # a person is one who is ignored
_WIDE_ROW = 60
_WHEN_WIDTH = 15
_ASIDE_WIDTH = 10  # for a game's number, or a rating and its change


class InboxScreen(ListScreen[Item]):
    name = "inbox"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._mailbox = Mailbox()
        self._career = Career()

    async def run(self) -> None:
        assert self.call.notices, "the caller is in"
        self.call.notices.note_listed()
        await super().run()

    def read(self) -> None:
        self._mailbox = self.store.messages.mailbox(self.call.user.id)
        with suppress(StoreError):  # a result can be told without its rating
            self._career = self.store.indexes.career_as_kept(self.call.user.id)

    async def loaded(self) -> None:
        """The same item stays selected, so that one which arrives does not slip under Enter."""
        user, notices = self.call.user, self.call.notices
        assert notices
        selected = self.items[self.selected] if self.selected < len(self.items) else None
        # A conversation with an unread message is among the notices.
        unread = {notice.sender_id for notice in notices.waiting if notice.kind == "message"}
        read = [one for one in self._mailbox.conversations if one.partner.id not in unread]
        heard = [one for one in read if not ignores(user, one.partner.id)]
        self.items = [*notices.waiting, *heard, *user.ignored]
        if selected in self.items:
            self.selected = self.items.index(selected)

    def watched(self) -> list[Topic]:
        assert self.call.notices
        return [topics.mailbox(self.call.user.id), topics.STANDINGS, *self.call.notices.watched()]

    def shows(self, place: Place) -> bool:
        return place is MenuPlace.NOTICES

    def draw(self, page: Page) -> None:
        if self.items:
            self.draw_list(page, page.left, 1, page.span, page.height - 1)
        else:
            draw_empty_mail(page, self.say("inbox.empty"), self.say("inbox.how", key=self.key_name(GO)))

    def status(self) -> Message | None:
        return super().status() or Message(self.say("inbox.write"))

    def actions(self) -> list[Action]:
        return [Action("w", "write_to", self._write), *super().actions()]

    def section(self, item: Item) -> str:
        match item:
            case Notice():
                return self.say("inbox.waiting")
            case Conversation():
                return self.say("inbox.conversations")
        return self.say("inbox.ignored")

    def columns(self, item: Item, width: int) -> list[Column]:
        match item:
            case Notice():
                return self._columns_of_notice(item, width)
            case Conversation():
                return self._columns_of_conversation(item, width)
        return [Column(self.wording.name(item, width - 1))]

    async def pick(self, item: Item) -> None:
        match item:
            case Notice():
                await self.go(taken_up(self, item))
            case Conversation():
                await self.go(MessagePlace(item.partner))
            case Person():
                await self.go(MessagePlace(item))  # which has the key to hear them again

    def _columns_of_notice(self, notice: Notice, width: int) -> list[Column]:
        if width < _WIDE_ROW:
            return [Column(notice_text(self.wording, notice, width - 1), style=palette.NOTICE)]
        text = notice_text(self.wording, notice, width - _ASIDE_WIDTH - 4)
        aside = rating_change(notice, self._career)
        if not aside and notice.kind in ("turn", "invitation", "rematch", "result"):
            aside = self.say("inbox.game", game=notice.subject)
        return [Column(text, style=palette.NOTICE), Column(aside, _ASIDE_WIDTH, palette.LABEL)]

    def _columns_of_conversation(self, conversation: Conversation, width: int) -> list[Column]:
        name_width = width // 4 if width >= _WIDE_ROW else width // 3
        columns = [Column(self.wording.name(conversation.partner, name_width), name_width, palette.HEADING)]
        for latest in conversation.wall.posts[-1:]:
            columns.append(Column(latest.text, is_sentence=True))
            if width >= _WIDE_ROW:
                columns.append(Column(self.wording.when(latest.at), _WHEN_WIDTH, palette.LABEL))
        return columns

    async def _write(self) -> None:
        partner = await ask_caller(self, "to", self.say("inbox.to_whom"))
        if partner:
            await self.go(MessagePlace(partner))
