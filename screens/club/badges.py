"""The case with all of a caller's badges, earned or not, and the page that presents new ones."""

from collections.abc import Iterator, Sequence

from engine.club.badges import BADGES, Facts, known
from engine.store import topics
from engine.store.topics import Topic
from screens.club.drawing.badges import Exhibit, presentation_blocks, shelf_blocks
from screens.session.call import Call
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.pager import Block, Pager
from screens.ui.screen import Action, Screen


def invitation(wording: Wording, held: Sequence[str]) -> Message | None:
    """To try for the next badge, if any is left."""
    for name in BADGES:
        if name not in held:
            return Message(wording.say("profile.try", how=wording.say(f"badges.{name}_how")), palette.NOTICE)
    return None


async def present_badges(parent: Screen, names: Sequence[str]) -> None:
    """If their game has been voided since the notice was sent, there is only the case to show."""
    user_id = parent.call.user.id
    held = known(await parent.service.read(parent.store.badges.held, user_id))
    still_held = [name for name in names if name in held]
    if still_held:
        await parent.open(NewBadges(parent.call, still_held, held))
    else:
        await parent.open(BadgeCase(parent.call, user_id))


class BadgeCase(Pager):
    name = "badges"

    def __init__(self, call: Call, user_id: str) -> None:
        super().__init__(call)
        self._user_id = user_id
        self._owner = call.user.person
        self._exhibits: dict[str, Exhibit] = {}
        if call.display.scrolling:
            self.gap = 0

    def read(self) -> None:
        user = self.store.users.get(self._user_id)
        facts = Facts(user, self.store.indexes.career(user.id), self.store.boards.collection())
        held = self.store.badges.held(user.id)
        self._owner = user.person
        self._exhibits = {
            name: Exhibit(one, name in held, one.measure(facts)) for name, one in BADGES.items()
        }

    def watched(self) -> list[Topic]:
        return [topics.badges(self._user_id)]

    def title(self) -> str:
        return self.say("title.badges", name=self.wording.name(self._owner))

    def status(self) -> Message:
        earned = len([exhibit for exhibit in self._exhibits.values() if exhibit.is_earned])
        return Message(
            f"{self.say('profile.badges', n=earned, of=len(BADGES))} ({self.place()})", palette.LABEL
        )

    def blocks(self, page: Page) -> Iterator[Block]:
        return shelf_blocks(page, self.wording, self._exhibits)


class NewBadges(Pager):
    name = "new_badges"

    def __init__(self, call: Call, names: Sequence[str], held: Sequence[str]) -> None:
        super().__init__(call)
        self._badges = [BADGES[name] for name in names]
        self._held = held

    def blocks(self, page: Page) -> Iterator[Page]:
        return presentation_blocks(page, self.wording, self._badges)

    def status(self) -> Message | None:
        if self.number + 1 < self.count:
            return super().status()
        return invitation(self.wording, self._held) or Message(self.say("badges.all_earned"), palette.GOOD)

    def actions(self) -> list[Action]:
        case = Action("b", "all_badges", lambda: self.open(BadgeCase(self.call, self.call.user.id)))
        return [*super().actions(), case]
