"""A table whose names lead to profiles and challenges.

Its blocks only say where each name stands, as a `Mention`. A bar marks one of them, and arrows or a click
choose. Paper has no bar, and a finger needs taller rows, so there the keys ask which of the page's callers
is meant.
"""

from functools import partial

from engine.names import Person
from screens.session.call import Call
from screens.terminal.canvas import run
from screens.terminal.keys import DOWN, ENTER, UP
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page, Zone
from screens.ui.pager import Pager
from screens.ui.people_list import choose_person, open_profile_among
from screens.ui.places import ChallengePlace, ProfilePlace
from screens.ui.screen import Action

_STEPS = {UP: -1, DOWN: 1}
_LAST = -1


class PeoplePager(Pager):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._people: list[Person] = []  # on the page shown
        self._marked = 0  # the index of one of them
        self._wanted: str | None = None  # the account to mark when the page is next drawn

    def point_at(self, user_id: str) -> None:
        self._wanted = user_id

    def other_actions(self) -> list[Action]:
        """The screen's own keys."""
        return []

    def draw(self, page: Page) -> None:
        super().draw(page)
        deleted = self.wording.renamed.deleted
        mentions = [mention for mention in page.mentions if mention.person.id not in deleted]
        self._people = [mention.person for mention in mentions]
        if not self._has_bar():
            return
        self._settle_mark()
        for index, mention in enumerate(mentions):
            page.zones.append(Zone(mention.x, mention.y, mention.width, 1, partial(self._click, index)))
        x, y, width, _ = mentions[self._marked]
        text, styles = page.rows[y]
        is_inverse_already = not page.kind.has_colour and styles[x] == palette.SELECTED
        page.stamp(x, y, run(text[x : x + width], palette.TEXT if is_inverse_already else palette.CURSOR))

    def status(self) -> Message | None:
        if not self._has_bar():
            return super().status()
        hint = self.say("profile.pick")
        if self.count > 1:
            hint = f"{hint} ({self.place()})"
        return Message(hint)

    def actions(self) -> list[Action]:
        if not self._people:
            return [*self.other_actions(), *super().actions()]
        challenge = Action("c", "challenge_caller", self._challenge)
        if not self._has_bar():
            return [
                Action("p", "profile", self._open_profile),
                challenge,
                *self.other_actions(),
                *super().actions(),
            ]
        actions = [Action(ENTER, "profile", self._open_profile), challenge]
        if self.count > 1:
            actions.append(Action("+", "more", self._turn_round))
        return [*actions, *self.other_actions(), Action("p", "profile", self._open_profile, in_bar=False)]

    async def press(self, key: str) -> None:
        if key not in _STEPS or not self._has_bar():
            await super().press(key)
        elif 0 <= self._marked + _STEPS[key] < len(self._people):
            self._marked += _STEPS[key]
        elif key == DOWN:
            await self.turn(1)
        elif self.number > 0:
            await self.turn(-1)
            self._marked = _LAST

    async def turn(self, step: int) -> None:
        before = self.number
        await super().turn(step)
        if self.number != before:
            self._marked = 0

    def _has_bar(self) -> bool:
        kind = self.call.display.kind
        return bool(self._people) and not kind.scrolling and not kind.is_touched

    def _settle_mark(self) -> None:
        ids = [person.id for person in self._people]
        if self._wanted in ids:
            self._marked = ids.index(self._wanted)
        elif self._marked not in range(len(ids)):
            self._marked = len(ids) - 1
        self._wanted = None

    async def _turn_round(self) -> None:
        """From the last page to the first."""
        await self.turn((self.number + 1) % self.count - self.number)

    async def _click(self, index: int, _x: int, _y: int) -> None:
        self._marked = index
        await self._open_profile()

    async def _open_profile(self) -> None:
        if self._has_bar():
            await self.go(ProfilePlace(self._people[self._marked].id))
        else:
            await open_profile_among(self, self._people)

    async def _challenge(self) -> None:
        candidates = [self._people[self._marked]] if self._has_bar() else self._people
        person = await choose_person(self, candidates, "title.challenge_whom")
        if person:
            await self.go(ChallengePlace(person))
