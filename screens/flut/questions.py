"""The two ways to fill a seat, which several screens ask about: a computer's level and a guest's name."""

from engine.club import rights
from engine.errors import Refused
from engine.flut.game import LEVELS, Level
from engine.names import MAX_HOST_NAME, Person
from screens.ui.dialogs import ask, choose
from screens.ui.screen import Screen

_LONGEST_ADDRESS = MAX_HOST_NAME + 10  # leaves room for "@realm"


async def ask_level(screen: Screen) -> Level | None:
    levels = {str(number): level for number, level in enumerate(LEVELS, 1)}
    key = await choose(screen, screen.say("flut.which_level"), *levels.items(), ("q", "back"), default="1")
    return levels[key] if key else None


async def ask_guest(screen: Screen) -> Person | None:
    name = await ask(screen, "invite", _LONGEST_ADDRESS, screen.say("waiting.invite_hint"))
    if not name:
        return None
    guest = await screen.service.read(screen.store.users.find, name, screen.call.user.realm)
    if not guest or not rights.may_be_invited(guest):
        raise Refused("no_such_caller")
    return guest.person
