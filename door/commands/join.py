"""`flutdoor join`: links this board to a hub."""

import hashlib
import os
import stat
import time
from argparse import Namespace
from contextlib import suppress

import msgspec

from door.assembly import bulletin_artist, open_store
from door.config import find_config, load_config
from door.ways.link.cache import Cache
from door.ways.link.hub_connection import ask_hub, hello_from
from door.ways.link.invitation import Invitation, read_invitation
from door.ways.link.membership import Membership, is_member, read_membership
from door.ways.link.protocol import Join
from engine.errors import BadInput
from engine.store.registry import JOINING, MEMBERSHIP
from engine.store.store import Store
from engine.text import one_line

_SECONDS = 10.0
_SEED_BYTES = 32


def run(arguments: Namespace) -> int:
    invitation = read_invitation(" ".join(arguments.invitation))
    config = load_config(find_config(arguments.config), arguments.data)
    store = open_store(config)
    _check_may_join(store, invitation)
    member = Membership(
        tag=invitation.tag,
        host=invitation.host,
        port=invitation.port,
        pin=invitation.pin,
        secret=_secret_for(store, invitation),
    )
    began_at = time.monotonic()
    hello = hello_from(member, Join(invitation.token), config.own_language)
    welcome, report = ask_hub(member, hello, _SECONDS)
    milliseconds = (time.monotonic() - began_at) * 1000
    with store.transaction() as transaction:
        transaction.write_bytes(MEMBERSHIP, msgspec.json.encode(member))
    store.write_bulletins(bulletin_artist(config))  # our own, under their other names
    Cache(config.data).keep(report)

    print(f"Linked to the hub at {member.address}, as {member.tag}.")
    print(one_line(f"  Hub:     flutdoor {welcome.version[:20]}; its certificate is the invitation's"))
    print(f"  Boards:  {welcome.boards}, with {welcome.callers} callers on now")
    print(f"  Answer:  {milliseconds:.0f} ms to connect and join")
    print(one_line(f"  Data:    {config.data}"))
    print(f"The door now opens the hub's game, where your callers are name@{member.tag}.")
    print("B on the main menu leads to this board's own. `flutdoor leave` ends the link.")
    if store.folder.root.stat().st_mode & stat.S_IWGRP and os.name == "posix":
        private = store.folder.path(MEMBERSHIP)
        print(one_line(f"Note: only its owner can read {private}; the BBS must run as that account."))
    return 0


def _check_may_join(store: Store, invitation: Invitation) -> None:
    data = str(store.folder.root)
    if store.links.all().current:
        raise BadInput(f"{data} is a hub's data folder; name the member board's with --config or --data")
    if not is_member(data):
        return
    present = None
    with suppress(BadInput):  # a damaged file is replaced
        present = read_membership(data)
    if present and present.pin != invitation.pin:
        raise BadInput(f"this board is linked to the hub at {present.address}; run flutdoor leave first")


def _secret_for(store: Store, invitation: Invitation) -> str:
    """The same each time that this folder tries this invitation, and stored before the first.

    So if the hub's answer is lost, or the disk is full, the invitation is not spent for nothing.
    """
    with store.transaction() as transaction:
        seed = store.folder.read_bytes(JOINING) or os.urandom(_SEED_BYTES)
        transaction.write_bytes(JOINING, seed)
    return hashlib.sha256(seed + invitation.as_line().encode()).hexdigest()
