"""The admin tasks on accounts."""

import getpass
import sys

from msgspec.structs import replace

from door.commands.admin.console import Console
from engine import passwords
from engine.club.accounts import User
from engine.errors import BadInput
from engine.names import TELNET_REALM


def list_users(console: Console) -> None:
    """List the accounts."""
    for user in sorted(console.store.users.all(), key=lambda user: user.name.casefold()):
        state = "  banned" if user.banned else ""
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
    console.store.users.update(user.id, lambda user: replace(user, banned=True, devices={}))
    console.done(f"{user.person.address} is banned.")


def unban(console: Console, name: str) -> None:
    """Let a banned caller in again."""
    user = find_account(console, name)
    console.store.users.update(user.id, lambda user: replace(user, banned=False))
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


def _read_password() -> str:
    if sys.stdin.isatty():
        return getpass.getpass("New password: ")
    return sys.stdin.readline().rstrip("\r\n")


def find_account(console: Console, name_or_id: str) -> User:
    users = console.store.users
    user = users.find(name_or_id)
    if user:
        return user
    if name_or_id in users.ids():
        return users.get(name_or_id)
    fix = "give name@tag or the id, as flutdoor admin users lists them"
    raise BadInput(f"there is no account {name_or_id!a}; {fix}")
