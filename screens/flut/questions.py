"""The two ways to fill a seat, which several screens ask about: a computer's level and a guest's name."""

from engine.flut.game import LEVELS, Level
from engine.names import Person
from screens.ui.dialogs import choose
from screens.ui.name_field import ask_caller
from screens.ui.screen import Screen


async def ask_level(screen: Screen) -> Level | None:
    levels = {str(number): level for number, level in enumerate(LEVELS, 1)}
    key = await choose(screen, screen.say("flut.which_level"), *levels.items(), ("q", "back"), default="1")
    return levels[key] if key else None


async def ask_guest(screen: Screen) -> Person | None:
    return await ask_caller(screen, "invite", screen.say("waiting.invite_hint"))
