"""The admin tasks on who may come in and write: bans by address, and the switches."""

from datetime import timedelta

from door.commands.admin.console import Console
from door.ways.proxies import Proxies
from engine.errors import BadInput
from engine.store.address_bans import ban_on, covers
from engine.store.bookkeeping import AddressBan, Switch

_WHILE_CLOSED = {
    "sign-ups": "Sign-ups are closed. Only your own BBS's door still makes new accounts.",
    "walls": "The walls are closed. They can still be read.",
}


def ban_address(console: Console, address: str, length: timedelta | None) -> None:
    """End and refuse calls from an address or a network, such as 192.0.2.0/24."""
    network = console.deeds.network_to_ban(address)
    hit = [visit.person.address for visit in console.deeds.who() if covers(network, visit.address)]
    if hit:
        console.say(f"On from there just now: {', '.join(dict.fromkeys(hit))}.")
    if address in Proxies(console.config.proxies):
        console.say("That is your proxy. The callers whom it names are judged by their own addresses.")
    console.confirm(f"Ban {network}?")
    ban = console.deeds.ban_address(network, length)
    console.done(f"{network} is banned {_how_long(console, ban)}.")


def unban_address(console: Console, address: str) -> None:
    """Lift the ban on an address or a network."""
    bans = console.deeds.address_bans()
    wider = ban_on(address, bans, console.now())
    if wider and all(ban.network != console.deeds.network_to_ban(address) for ban in bans):
        raise BadInput(f"{address} is banned as part of {wider.network}; lift that ban")
    network = console.deeds.unban_address(address)
    console.done(f"The ban on {network} is lifted.")
    if wider := ban_on(address, console.deeds.address_bans(), console.now()):
        console.say(f"It is still banned as part of {wider.network}.")


def list_bans(console: Console) -> None:
    """List the banned addresses and accounts, and what is closed."""
    lines = [f"{ban.network:<30} {_how_long(console, ban)}" for ban in console.deeds.address_bans()]
    lines += sorted(f"{user.person.address:<30} account" for user in console.store.users.all() if user.banned)
    lines += [_WHILE_CLOSED[switch] for switch in console.store.closed()]
    for line in lines or ["Nobody is banned, and nothing is closed."]:
        console.say(line)


def close(console: Console, switch: Switch) -> None:
    """Close the sign-ups or the walls, at once."""
    console.deeds.set_switch(switch, is_open=False)
    console.done(f"{_WHILE_CLOSED[switch]} Undo it with: flutdoor admin open {switch}")


def reopen(console: Console, switch: Switch) -> None:
    """Open the sign-ups or the walls again."""
    console.deeds.set_switch(switch, is_open=True)
    console.done(f"The {switch} are open.")


def _how_long(console: Console, ban: AddressBan) -> str:
    return f"until {console.moment(ban.until)}" if ban.until else "for good"
