"""The key that ignores a caller or hears them again, for any screen that shows one."""

from functools import partial

from engine.club.ignoring import ignores, with_ignored, without_ignored
from engine.names import Person
from screens.ui.screen import Action, Screen


def ignore_action(screen: Screen, key: str, person: Person) -> Action:
    if ignores(screen.call.user, person.id):
        return Action(key, "unignore", partial(_hear_again, screen, person))
    return Action(key, "ignore", partial(_ignore, screen, person))


async def _ignore(screen: Screen, person: Person) -> None:
    await screen.call.update_user(partial(with_ignored, other=person))
    screen.tell("notices.ignored", name=screen.wording.name(person))


async def _hear_again(screen: Screen, person: Person) -> None:
    await screen.call.update_user(partial(without_ignored, other_id=person.id))
    screen.tell("notices.heard_again", name=screen.wording.name(person))
