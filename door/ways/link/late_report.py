"""Fetches a report that a logon could not wait for, so that the next logon finds it in the cache.

It is a process of its own, which shares no descriptor with the BBS and so holds up nobody.
"""

import subprocess
import sys
from contextlib import suppress

import msgspec

from door.ways.link.cache import Cache
from door.ways.link.hub_connection import ask_hub, hello_from
from door.ways.link.membership import read_membership
from door.ways.link.protocol import Ask
from engine.errors import BadInput

_SECONDS = 10.0


def fetch_later(data: str, language: str, ask: Ask) -> None:
    """The caller's names go by a pipe, since a command line is there for all to see."""
    with suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, data, language],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),  # Windows has that instead
        )
        assert process.stdin
        with process.stdin as pipe:
            pipe.write(msgspec.json.encode(ask))


def _fetch(data: str, language: str) -> None:
    ask = msgspec.json.decode(sys.stdin.buffer.read(), type=Ask)
    cache = Cache(data)
    with suppress(BadInput):
        member = read_membership(data)
        _, report = ask_hub(member, hello_from(member, ask, language, cache.stamp()), _SECONDS)
        if read_membership(data) == member:  # the board may have left meanwhile
            cache.keep(report, ask.identity)


if __name__ == "__main__":
    _fetch(*sys.argv[1:])
