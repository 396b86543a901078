"""Asks whose profile to open, for screens that name several callers but have no way to point at one."""

from collections.abc import Sequence

from engine.names import Person
from screens.session.call import Call
from screens.ui import palette
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.places import ProfilePlace
from screens.ui.screen import Screen

_LIST_WIDTH = 37


async def open_profile_among(parent: Screen, people: Sequence[Person]) -> None:
    deleted = parent.wording.renamed.deleted
    each_once = list({person.id: person for person in people if person.id not in deleted}.values())
    if not each_once:
        parent.tell("profile.nobody")
    elif len(each_once) == 1:
        await parent.go(ProfilePlace(each_once[0].id))
    else:
        await parent.open(People(parent.call, each_once))


class People(ListScreen[Person]):
    name = "people"

    def __init__(self, call: Call, people: Sequence[Person]) -> None:
        super().__init__(call)
        self.items = people

    def draw(self, page: Page) -> None:
        self.draw_list(page, page.centred(_LIST_WIDTH), 1, _LIST_WIDTH, page.height - 1)

    def columns(self, item: Person, width: int) -> list[Column]:
        you = self.say("club.you")
        note = you if item.id == self.call.user.id else ""
        name = self.wording.name(item, width - len(you) - 2)
        return [Column(name, style=palette.STRONG), Column(note, len(you), palette.LABEL)]

    async def pick(self, item: Person) -> None:
        """Back from the profile leads to where the caller came from."""
        await self.go(ProfilePlace(item.id))
        self.done = True
