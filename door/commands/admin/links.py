"""The admin tasks of a hub."""

import ipaddress
import os
import sys
import time
from collections import Counter

from door.commands.admin.console import Console
from door.config import TAG_RULE, is_tag
from door.ways.link.invitation import TOKEN_BYTES, Invitation, read_address
from door.ways.link.membership import is_member
from door.ways.link.ports import Listening, read_listening
from engine.club.league import HUB
from engine.club.links import Link
from engine.errors import BadInput
from engine.store.store import Store
from engine.text import one_line

_SECONDS_FOR_THE_SERVER = 3.0


def invite(console: Console, tag: str, address: str) -> None:
    """Print the line with which another board can join this one."""
    from door.ways.link.certificate import HubCertificate  # no other task needs TLS

    tag = tag.strip().lower()
    host, port = read_address(address)
    _check_may_invite(console, tag)
    store = console.store
    earlier = store.links.all().boards.get(tag)
    invitation = Invitation(tag, host, port, HubCertificate(store).pin, os.urandom(TOKEN_BYTES).hex())
    store.links.invite(tag, port, invitation.token)
    print(invitation.as_line(), flush=True)  # alone on stdout, for scripts

    notes = [f"Send that line, in private, to the sysop of {tag}, who runs: flutdoor join LINE"]
    if earlier and earlier.is_invited:
        notes.append(f"The earlier invitation for {tag} no longer works.")
    if earlier and earlier.is_linked:
        notes.append(f"The board that is {tag} now stays linked until this one is used.")
    if accounts := _accounts_by_realm(store)[tag]:
        notes.append(
            f"Whoever joins with it speaks for the accounts name@{tag}, of which there are {accounts}."
        )
    for note in (*notes, *_notes_on_the_port(console, host, port)):
        print(one_line(note), file=sys.stderr)


def list_links(console: Console) -> None:
    """List the boards that were invited: their last call, callers and version."""
    store = console.store
    links = store.links.all()
    if not links.boards:
        console.say("No board is linked. Invite one: flutdoor admin invite TAG --address HOST:PORT")
        return
    accounts = _accounts_by_realm(store)
    on_now = Counter(visit.person.realm for visit in store.presence.visits())
    row = "{:<9}{:<17}{:<18}{:>6}{:>9}{:>8}  {}".format
    console.say(row("Board", "State", "Last call", "Calls", "Callers", "On now", "Version"))
    for tag, link in sorted(links.boards.items()):
        last_call = console.moment(link.last_call) if link.last_call else "never"
        console.say(
            row(tag, _state(link), last_call, link.calls, accounts[tag], on_now[tag], link.version or "-")
        )


def unlink(console: Console, tag: str) -> None:
    """End a board's link and its calls, or withdraw its invitation."""
    tag = tag.strip().lower()
    link = console.store.links.all().boards.get(tag)
    if not link or not (link.is_linked or link.is_invited):
        raise BadInput(f"no board {tag!a} is linked or invited; see flutdoor admin links")
    console.confirm(
        f"Unlink {tag}, and end its calls?" if link.is_linked else f"Withdraw {tag}'s invitation?"
    )
    console.store.links.unlink(tag)
    if link.is_linked:
        console.done(f"{tag} is unlinked. Its callers' accounts and games stay, in case you invite it again.")
    else:
        console.done(f"The invitation for {tag} is withdrawn.")


def _check_may_invite(console: Console, tag: str) -> None:
    if not is_tag(tag) or tag == HUB:
        raise BadInput(f"tag {tag!a} must be {TAG_RULE}, nor {HUB}")
    if any(host.tag.lower() == tag for host in console.config.rlogin.hosts):
        raise BadInput(
            f"{tag} calls by RLogin; take it out of rlogin.hosts first. Its callers keep their accounts"
        )
    if is_member(console.config.data):
        raise BadInput("this board is a member of a hub, so it cannot be one; run flutdoor leave first")


def _state(link: Link) -> str:
    if link.is_invited:
        return "linked, invited" if link.is_linked else "invited"
    return link.ended or "linked"


def _accounts_by_realm(store: Store) -> Counter[str]:
    return Counter(user.realm for user in store.users.all())


def _notes_on_the_port(console: Console, host: str, port: int) -> list[str]:
    """Whether the other board will get through, as far as can be told from here."""
    config = console.config
    if console.store.presence.has_server():
        listening = _once_the_server_has_tried(console.store, port)
        if not listening:
            return [f"Problem: the server has not opened port {port}; see its log, or restart it."]
        own_port = listening.set_port or port
        if fault := listening.faults[own_port]:
            return [f"Problem: the server cannot open the link port: {fault}."]
        own_host = listening.host
        notes = [f"The server is listening for boards on port {own_port}; it needs no restart."]
    else:
        own_host, own_port = config.telnet.host, config.link.port or port
        notes = [f"No server is running. Start flutdoor serve, which will open port {own_port} for boards."]
    if _is_this_machine(own_host) and not _is_this_machine(host):
        fix = 'set host = "0.0.0.0" under [telnet], and restart it'
        notes.append(f"Problem: on {own_host} only this machine can reach the server; {fix}.")
    if own_port != port:
        notes.append(f"The invitation names port {port}, so that must be forwarded to {own_port}.")
    elif not _is_this_machine(host):
        notes.append(f"A firewall or router must let TCP port {port} through.")
    return notes


def _once_the_server_has_tried(store: Store, port: int) -> Listening | None:
    give_up_at = time.monotonic() + _SECONDS_FOR_THE_SERVER
    while True:
        listening = read_listening(store)
        fault = listening.faults.get(listening.set_port or port) if listening else None
        if fault == "":
            return listening
        if time.monotonic() > give_up_at:  # not sooner, since a fault may be from an earlier try
            return listening if fault else None
        time.sleep(0.05)


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
