"""The admin tasks on accounts."""

import getpass
import re
import sys

from msgspec.structs import replace

from door.commands.admin.console import NAMES_WIDTH, Console
from engine import passwords
from engine.club.accounts import User
from engine.errors import BadInput
from engine.flut.game import Game
from engine.names import TELNET_REALM
from engine.store.traces import Traces, traces_of
from screens.text import describe
from screens.text.traces import trace_counts


def list_users(console: Console) -> None:
    """List the accounts."""
    for user in sorted(console.store.users.all(), key=lambda user: user.name.casefold()):
        state = "  banned" if user.banned else ""
        if user.sysop:
            state += "  sysop"
        console.say(f"{user.person.address:<30} {user.id}  since {console.wording.date(user.created)}{state}")


def rename(console: Console, name: str, new_name: str) -> None:
    """Rename a telnet account, also to a reserved name such as Sysop."""
    user = find_account(console, name)
    if user.realm != TELNET_REALM:
        raise BadInput(f"{user.person.address} is named by their BBS; rename them there")
    console.store.users.rename(user.id, new_name)
    console.done(f"{user.name} is now {new_name}.")


def ban(console: Console, name: str) -> None:
    """End a caller's calls and refuse new ones."""
    user = find_account(console, name)
    console.confirm(f"Ban {user.person.address}?")
    console.deeds.ban(user.id)
    console.done(f"{user.person.address} is banned.")
    left = traces_of(console.store, user)
    if left != Traces():
        console.say(f"That leaves {_in_words(console, left)}.")
        for game in left.games:
            players = describe.seat_names(console.wording, game.seats, NAMES_WIDTH)
            console.say(f"  Game {game.id} ({players}) {_what_becomes_of(game)}.")
        console.say(f"To clear it all away: flutdoor admin purge {_as_argument(user)}")


def purge(console: Console, name: str) -> None:
    """Ban a troll, resign their games, and remove their posts, messages and boards."""
    user = find_account(console, name)
    calls = [call for call in console.deeds.who() if call.person.id == user.id]
    addresses = {call.address for call in calls if console.deeds.has_own_address(call)}
    there_is = _in_words(console, traces_of(console.store, user))
    console.confirm(f"Ban {user.person.address} and clear away {there_is}? Only the ban can be undone.")
    gone = console.deeds.purge(user.id)
    console.done(f"{user.person.address} is banned. Cleared away: {_in_words(console, gone)}.")
    for address in sorted(addresses):
        console.say(f"To keep them from signing up again: flutdoor admin ban-address {address} --for 7d")


def mark_sysop(console: Console, name: str, off: bool) -> None:
    """Give an account the sysop's menu, or with --off take it away."""
    user = find_account(console, name)
    console.deeds.mark(user.id, is_sysop=not off)
    if off:
        console.done(f"{user.person.address} is no longer marked as a sysop.")
    else:
        console.done(f"{user.person.address} is a sysop: ! on the main menu opens the sysop's menu.")


def unban(console: Console, name: str) -> None:
    """Let a banned caller in again."""
    user = find_account(console, name)
    console.deeds.unban(user.id)
    console.done(f"{user.person.address} may call again.")


def delete(console: Console, name: str) -> None:
    """Delete an account, resign its games and free its name."""
    user = find_account(console, name)
    console.confirm(f"Delete {user.person.address} and resign their games? This cannot be undone.")
    console.store.delete_account(user.id, console.now())
    console.done(f"{user.person.address} is deleted.")


def set_password(console: Console, name: str) -> None:
    """Set a caller's password, read from the terminal or stdin."""
    user = find_account(console, name)
    console.confirm(f"Replace the password of {user.person.address}?")
    password = _read_password()
    if not 0 < len(password) <= passwords.MAX_LENGTH or not password.isprintable():
        raise BadInput(f"a password has 1-{passwords.MAX_LENGTH} printable characters; nothing was changed")
    stored = passwords.hash_password(password)
    with console.store.transaction():
        console.store.users.update(user.id, lambda user: replace(user, password=stored))
        had_keys = console.store.ssh_keys.forget_all(user.id)  # whoever knew the old one may have added some
    if had_keys:
        console.say(f"The SSH keys of {user.person.address} are removed.")
    console.done(f"The password of {user.person.address} is set.")


def _in_words(console: Console, traces: Traces) -> str:
    return ", ".join(trace_counts(console.wording, traces)) or "nothing"


def _what_becomes_of(game: Game) -> str:
    if game.waiting:
        return "has not begun, and keeps their seat"
    if game.origin.kind == "tournament":
        return "will be resigned by its tournament"
    if game.clock:
        return "waits until their clock runs out"
    return f"waits for them, for up to {game.limit_days} days"


def _as_argument(user: User) -> str:
    """A caller chooses their name, and no shell must obey it."""
    is_harmless = re.fullmatch(r"\w+@\w+", user.person.address, re.ASCII)
    return user.person.address if is_harmless else user.id


def _read_password() -> str:
    """Empty if none can be read."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        return getpass.getpass("New password: ")
    except (EOFError, UnicodeError):
        return ""


def find_account(console: Console, name_or_id: str) -> User:
    users = console.store.users
    user = users.find(name_or_id)
    if user:
        return user
    if name_or_id in users.ids():
        return users.get(name_or_id)
    fix = "give name@tag or the id, as flutdoor admin users lists them"
    raise BadInput(f"there is no account {name_or_id!a}; {fix}")
