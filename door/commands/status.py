"""`flutdoor status`: one line for a BBS's logon script. On a linked board it also fetches the bulletins."""

import os
import sys
import time
from argparse import Namespace

from door.assembly import open_store
from door.bbs.dropfile import DropFile, read_drop_file
from door.bbs.host_codes import defuse
from door.bbs.status_line import what_waits
from door.config import Config, find_config, load_config
from door.ways import host_io
from door.ways.link.membership import is_member, read_membership
from engine.errors import BadInput
from screens.terminal import charsets
from screens.text.words import words_in

_SECONDS_FOR_THE_HUB = 0.65  # with our own start, a logon then waits for less than one
_SECONDS_TO_READ = 2
_CHARSETS = {
    "cp437": charsets.CP437,
    "utf8": charsets.UNICODE,
    "latin1": charsets.LATIN_1,
    "ascii": charsets.ASCII,
}


def run(arguments: Namespace) -> int:
    config = load_config(find_config(arguments.config, started_by_bbs=True), arguments.data)
    drop = read_drop_file(arguments.dropfile, os.environ)
    waiting = _at_the_hub_and_here(config, drop) if is_member(config.data) else _here(config, drop)
    if not waiting:
        return 0
    line = defuse(f"Flut: {waiting}").encode(drop.encoding)
    if arguments.show or arguments.connect is not None:
        _show(line + b"\r\n", arguments.connect, drop.socket)
    else:
        sys.stdout.buffer.write(line + b"\n")
    return 0


def _show(line: bytes, port: int | None, handle: int | None) -> None:
    """For hosts on Windows, which mostly show a caller nothing of stdout."""
    channel = None
    if port is not None:
        channel = host_io.connect_back(port)
    elif handle is not None:
        channel = host_io.inherited_socket(handle)
    if channel:
        channel.write(line)
    else:
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()
    time.sleep(_SECONDS_TO_READ)  # or the next menu would wipe it


def _here(config: Config, drop: DropFile) -> str:
    return what_waits(open_store(config), drop.identity, _charset(drop), config.language_at(drop.language))


def _at_the_hub_and_here(config: Config, drop: DropFile) -> str:
    from door.ways.link.cache import Cache, status_in  # only a member loads TLS
    from door.ways.link.hub_connection import hello_from, start_asking
    from door.ways.link.late_report import fetch_later
    from door.ways.link.protocol import Ask
    from door.ways.link.troubles import Trouble

    language = config.language_at(drop.language)
    say = words_in(language)
    cache = Cache(config.data)
    try:
        member = read_membership(config.data)
    except BadInput:  # which `check` explains, and a logon should not
        return _here(config, drop)
    ask = Ask(drop.identity, language)
    hello = hello_from(member, ask, config.own_language, cache.stamp())
    answer = start_asking(member, hello, _SECONDS_FOR_THE_HUB)
    here = _here(config, drop)  # meanwhile
    there = ""
    try:
        _, report = answer()
    except Trouble as trouble:
        if trouble.is_slowness:
            fetch_later(config.data, config.own_language, ask)
        earlier = cache.status(drop.identity)
        if earlier and trouble.reason != "unlinked":
            there = say("linked.status_cached", status=earlier)
    else:
        cache.keep(report, drop.identity)
        there = status_in(report)
    if here:
        here = say("linked.status_home", status=here)
    return _charset(drop).spell("; ".join(filter(None, (there, here))))


def _charset(drop: DropFile) -> charsets.Charset:
    if drop.ansi or drop.encoding == "utf8":
        return _CHARSETS[drop.encoding]
    return charsets.ASCII
