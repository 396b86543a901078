"""What the sysop's screens share: the deeds, the check of the mark, and lists that hold still."""

from collections.abc import Callable, Hashable, Sequence
from typing import ParamSpec, TypeVar

from engine.service.deeds import Deeds, Doer
from screens.session.call import Call
from screens.session.events import BackToMenu
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Item, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Screen

P = ParamSpec("P")
T = TypeVar("T")
ROOMY = 60  # a wider row has room for more columns


class SysopScreen(Screen):
    name = "sysop"  # they share one page of help
    subject = ""  # its title is `title.sysop_SUBJECT`

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.deeds = Deeds(call.store, Doer(call.user.id, call.has_sysop_level, call.line.address))

    def title(self) -> str:
        return self.say(f"title.sysop_{self.subject}")

    def look(self) -> None:
        """In place of `read`."""

    def read(self) -> None:
        """Every screen watches its caller's account, so the loss of the mark closes this one at once."""
        if not self.call.is_sysop:
            raise BackToMenu("refused.not_sysop")
        self.look()

    async def run(self) -> None:
        await self.call.writes_done()  # the sysop's own arrival
        await self.service.read(self.deeds.note_look, f"the {self.subject}")
        await super().run()

    async def do(self, deed: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        outcome = await self.service.write(deed, *args, **kwargs)
        self.service.referee.catch_up()  # in a door, nothing else would follow it up
        await self.reload()
        return outcome


class SysopList(SysopScreen, ListScreen[Item]):
    """Its texts are `sysop.SUBJECT_hint` and `sysop.SUBJECT_none`."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._as_read: Sequence[Item] = ()

    def find_items(self) -> Sequence[Item]:
        """Waits for the disk."""
        raise NotImplementedError

    def identity(self, item: Item) -> Hashable:
        return item

    def look(self) -> None:
        self._as_read = self.find_items()

    async def loaded(self) -> None:
        """The bar stays with its item, so that one which arrives does not slip under Enter."""
        identities = [self.identity(item) for item in self._as_read]
        if self.selected < len(self.items):
            chosen = self.identity(self.items[self.selected])
            if chosen in identities:
                self.selected = identities.index(chosen)
        if self.typed and identities != [self.identity(item) for item in self.items]:
            self.typed = ""  # that number is another item's now
        self.items = self._as_read
        self.selected = max(0, min(self.selected, len(self.items) - 1))

    def status(self) -> Message | None:
        if not self.items:
            return None
        return Message(self.say(f"sysop.{self.subject}_hint"))

    def remark_above_prompt(self) -> Message | None:
        return None if self.question else self.status()

    def draw(self, page: Page) -> None:
        if self.items:
            self.draw_items(page)
        else:
            page.paragraph(page.left, 1, self.say(f"sysop.{self.subject}_none"), page.span, palette.LABEL)

    def draw_items(self, page: Page) -> None:
        self.draw_list(page, page.left, 1, page.span, page.height - 1)
