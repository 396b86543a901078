"""A field for a caller's name. The names that fit stand above it, and one key takes each in turn.

Nothing is ever added to the text unasked, so whoever types a whole name gets just that name.
"""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from engine.club import rights
from engine.errors import Refused
from engine.names import MAX_HOST_NAME, Person
from engine.store.errors import StoreError
from screens.session.call import Call
from screens.terminal.events import Input
from screens.terminal.keys import RIGHT, TAB
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.screen import Question, Screen
from screens.ui.text_field import TextField

LONGEST_ADDRESS = MAX_HOST_NAME + 10  # leaves room for "@realm"
_MOST_NAMES = 8
_MORE = "..."
_LONGEST_DELAY = 0.1  # seconds that an echo may wait for the directory


async def ask_caller(screen: Screen, label: str, hint: str, banned_too: bool = False) -> Person | None:
    """None if the caller backs out. Keys count as in `dialogs.ask`."""
    catching_up = asyncio.create_task(_catch_up(screen.call))
    field = _NameField(screen, label, hint, catching_up)
    try:
        while field.is_open:
            screen.question = field.question()
            await field.take(await screen.next_input())
    finally:
        screen.question = None
        catching_up.cancel()
    screen.field_was_filled = True
    if not field.answer():
        return None
    user = await screen.service.read(screen.store.users.find, field.answer(), screen.call.user.realm)
    if not user or not (banned_too or rights.may_be_invited(user)):
        raise Refused("no_such_caller")
    return user.person


class _NameField(TextField):
    def __init__(self, screen: Screen, label: str, hint: str, catching_up: "asyncio.Task[None]") -> None:
        super().__init__(screen, label, LONGEST_ADDRESS, hint)
        self._call = screen.call
        self._catching_up = catching_up
        self._names: list[Person] = []  # that begin with `_looked_up`
        self._looked_up = ""
        self._taken: int | None = None  # which of them is in the field

    def question(self) -> Question:
        question = super().question()
        done, *other_keys = question.keys
        keys = (done, (self._key_to_show(), "complete"), *other_keys)
        # On paper, a list at every letter would break up the line that is being typed.
        is_unwanted = self._call.display.scrolling and self._taken is None
        if not self.text or self._is_out_of_date() or is_unwanted:
            return replace(question, keys=keys)
        return replace(question, keys=keys, message=self._names_in_words())

    async def take(self, event: Input) -> None:
        await super().take(event)
        if not self.is_open or not self.text or self._call.keyboard.has_more():
            return
        if not self._catching_up.done():
            await asyncio.wait([self._catching_up], timeout=_LONGEST_DELAY)
        if self._catching_up.done():
            await self._look_up()

    async def _press(self, key: str) -> None:
        if key in (TAB, RIGHT):
            await self._complete()
        else:
            await super()._press(key)

    async def _complete(self) -> None:
        await self._catching_up
        await self._look_up()
        if not self._names:
            self._screen.tell("names.none", palette.BAD)
            return
        if self._taken is None:
            self._taken = 0
        else:
            self._taken = (self._taken + 1) % len(self._names)
        self.text = self._looked_up = self._address(self._names[self._taken])

    async def _look_up(self) -> None:
        if self._names and not self._is_out_of_date():
            return
        call = self._call
        typed = self.text.lstrip()
        self._names = await call.service.read(call.store.names.completions, typed, call.user, _MOST_NAMES)
        self._looked_up = self.text
        self._taken = None

    def _is_out_of_date(self) -> bool:
        return self.text != self._looked_up

    def _names_in_words(self) -> Message:
        """As many as fit one line, beginning with the one that is in the field."""
        if not self._names:
            return Message(self._screen.say("names.none"), palette.LABEL)
        first = self._taken or 0
        names = [self._call.wording.name(person) for person in self._names[first:] + self._names[:first]]
        lead = f"{self._screen.key_name(self._key_to_show())}: "
        room = self._call.display.width - len(lead) - len(f", {_MORE}") - 2
        shown = list(names)
        while len(shown) > 1 and len(", ".join(shown)) > room:
            shown.pop()
        if len(shown) < len(names) or len(names) == _MOST_NAMES:
            shown.append(_MORE)
        return Message(lead + ", ".join(shown), palette.GOOD)

    def _address(self, person: Person) -> str:
        """What has to be typed to reach them."""
        if person.realm == self._call.user.realm and "@" not in person.name:
            return person.name
        return person.address

    def _key_to_show(self) -> str:
        if self._call.display.kind.has_commodore_keys:
            return RIGHT
        return TAB


async def _catch_up(call: Call) -> None:
    """Runs while the caller types. A directory that cannot be saved completes names all the same."""
    with suppress(StoreError):
        await call.service.read(call.store.names.catch_up)
