"""Asks which caller is meant, where several are named and there is no way to point at one."""

from collections.abc import Iterable

from engine.names import Person
from screens.session.call import Call
from screens.ui import palette
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.places import ProfilePlace
from screens.ui.screen import Screen

_LIST_WIDTH = 37


async def open_profile_among(parent: Screen, people: Iterable[Person]) -> None:
    person = await choose_person(parent, people, "title.people")
    if person:
        await parent.go(ProfilePlace(person.id))


async def choose_person(parent: Screen, people: Iterable[Person], question: str) -> Person | None:
    """`question` is the key of its title. None if the caller backs out, or there is nobody to choose."""
    deleted = parent.wording.renamed.deleted
    each_once = list({person.id: person for person in people if person.id not in deleted}.values())
    if not each_once:
        parent.tell("profile.nobody")
        return None
    if len(each_once) == 1:
        return each_once[0]
    people_list = _PeopleList(parent.call, each_once, question)
    await parent.open(people_list)
    return people_list.chosen


class _PeopleList(ListScreen[Person]):
    name = "people"

    def __init__(self, call: Call, people: list[Person], question: str) -> None:
        super().__init__(call)
        self.items = people
        self.chosen: Person | None = None
        self._question = question

    def title(self) -> str:
        return self.say(self._question)

    def draw(self, page: Page) -> None:
        self.draw_list(page, page.centred(_LIST_WIDTH), 1, _LIST_WIDTH, page.height - 1)

    def columns(self, item: Person, width: int) -> list[Column]:
        you = self.say("club.you")
        note = you if item.id == self.call.user.id else ""
        name = self.wording.name(item, width - len(you) - 2)
        return [Column(name, style=palette.STRONG), Column(note, len(you), palette.LABEL)]

    async def pick(self, item: Person) -> None:
        self.chosen = item
        self.done = True
