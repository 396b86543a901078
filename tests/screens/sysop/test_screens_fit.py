"""The sysop's screens on every terminal, and in every language both wide and narrow."""

import pytest

from engine.service.deeds import Deeds
from tests.gallery.stage import LONG_NAME
from tests.screens.test_every_screen import log_in_and_walk
from tests.support.inspector import Inspector
from tests.support.sysop import RANT, call_from, make_sysop, troll, weeks_of_calls
from tests.support.world import account

NETWORK = "2001:db8:1234:5678::/64"
WALK = [
    ("", "notices.announcement"), ("m1\r", "announcement.heading"), ("?", None), ("qqq", "keys.daily"),
    ("!", "keys.sysop_sign-ups"), ("?", None), ("qs", "keys.yes"), ("y", "sysop.sign-ups_closed"),
    ("o", "title.sysop_callers"), ("1\r", "keys.purge"), ("a", "keys.for_good"), ("3b", "keys.yes"),
    ("y", "keys.unban"), ("qqn", "sysop.accounts"), ("a", "prompt.address"), ("\r1\r", "keys.yes"),
    ("nqp", "title.sysop_posts"), ("1\r", "keys.author"), ("r", "keys.yes"),
    ("nqb", "title.sysop_boards"), ("1\r", "keys.author"), ("at", "keys.yes"),
    ("nqqg", "sysop.ended"), ("3\r", "keys.void_game"), ("x", "keys.yes"),
    ("nqt", "title.sysop_tournaments"), ("1\r", "keys.enter_caller"), ("c", "keys.yes"),
    ("nqa", "prompt.announcement"), ("Hello\r", "sysop.announced"), ("qq", "goodbye.bye"),
]  # fmt: skip
TERMINALS = [
    ("ansi", "de", None),
    ("utf8", "pl", None),
    ("amiga", "en", None),
    ("plain", "de", (40, 24)),
    ("petscii", "pl", None),
    ("atascii", "de", None),
    ("utf8", "en", (40, 24)),
]


@pytest.mark.parametrize(("kind", "language", "size"), TERMINALS)
async def test_the_sysops_screens_fit(world, monkeypatch, kind, language, size):
    store = world.store
    make_sysop(store)
    troll(store, LONG_NAME)
    weeks_of_calls(store)
    call_from(store, LONG_NAME, "websocket", "2001:db8:1234:5678:9abc:def0:1234:5678")
    Deeds(store).announce(RANT[:140])
    inspector = Inspector(monkeypatch)
    await world.start(language=language)
    caller = await world.connect(kind, size=size)
    await log_in_and_walk(caller, kind, language, WALK)
    assert inspector.faults == set()
    assert {"sysop", "announcement"} <= inspector.names
    assert account(store, LONG_NAME).banned and Deeds(store).address_bans()[0].network == NETWORK
