"""Asking for a password, at the login and in Settings."""

import time

from engine import passwords
from engine.club.accounts import User
from engine.service.log import log
from screens.session.events import CallEnded
from screens.ui import palette
from screens.ui.dialogs import ask
from screens.ui.frame import Message
from screens.ui.screen import Question, Screen


async def prove_password(screen: Screen, user: User, label: str, hint: str = "") -> bool:
    """False if the caller backs out. Too many wrong ones end the call."""
    while password := await ask(screen, label, passwords.MAX_LENGTH, hint, secret=True):
        if await try_password(screen, user, password):
            return True
        screen.tell("login.wrong", palette.BAD)
    return False


async def try_password(screen: Screen, user: User, password: str) -> bool:
    """Whether it is right. Too many wrong ones end the call."""
    call = screen.call
    address = call.line.address
    logins = screen.service.logins
    await _hold_back(screen, logins.delay(address, user.id, first_try=call.wrong_passwords == 0))
    if user.password and await logins.verify(address, user.id, password, user.password):
        return True
    log.warning("wrong password for %s from %s", user.person.address, address)
    call.wrong_passwords += 1
    if call.wrong_passwords >= screen.service.limits.password_tries:
        raise CallEnded("tries")
    return False


async def ask_new_password(screen: Screen, hint: str) -> str:
    """Empty if the caller backs out."""
    while password := await ask(screen, "password", passwords.MAX_LENGTH, hint, secret=True):
        again = await ask(screen, "again", passwords.MAX_LENGTH, screen.say("login.again"), secret=True)
        if not again:
            break
        if again == password:
            return password
        screen.tell("login.differ", palette.BAD)
    return ""


async def _hold_back(screen: Screen, seconds: float) -> None:
    """The wait comes before the check, or a guesser would just hang up instead of waiting."""
    line = screen.call.line
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        if line.closed:
            raise CallEnded(None)
        screen.question = Question((), Message(screen.say("login.slowed"), palette.NOTICE))
        await screen.paint()
        await line.wait(left)
    screen.question = None
