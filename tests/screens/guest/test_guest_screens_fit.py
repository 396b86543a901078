"""The screens that only a link leads to, in every language and in each of the page's layouts."""

import asyncio
import json
import random
from contextlib import suppress

import pytest

from screens.terminal.ansi import ASK_CURSOR
from screens.text.words import languages, words_in
from tests.gallery.stage import LONG_NAME
from tests.support.caller import PATIENCE
from tests.support.flut_puzzles import TODAY, winning_keys, wrong_pour
from tests.support.inspector import Inspector
from tests.support.web import Socket, start_web
from tests.support.world import finish, new_game, pour

SKIP = "\x0c" * 2  # keys that wait make floods quick, and these only repaint
LAYOUTS = [("browser", 80, 24), ("browser-touch", 40, 29), ("browser-plain", 40, 24)]
# For each link, the keys to press, and words that must then have come.
WALKS = {
    "game/1": [("", "guest.invited")],
    "game/2": [("", "guest.watching"), ("-", None)],
    "game/3": [("", "keys.replay"), ("\r", "guest.replay"), ("\r", None)],
    "puzzle": [
        (f"{wrong_pour(TODAY)}\r{SKIP}", "keys.try_once_more"),
        (f"u{winning_keys(TODAY)}{SKIP}", "guest.solved"),
    ],
    "daily": [("", "keys.sign_up_or_log_in")],
}


def furnish(store):
    rng = random.Random(5)
    new_game(store, LONG_NAME, "Drip", None, None, None, "hard")
    pour(store, new_game(store, "Drip", LONG_NAME, "Kübel", "Drop", size=16), *[rng.choice] * 8)
    finish(store, new_game(store, "Drip", LONG_NAME, size=3), choose=rng.choice)


async def await_words(socket, text):
    """In what the page would show as the title, the message line or a key."""
    shown = []
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while text not in str(shown):
                data = await socket.read(None)
                if data == ASK_CURSOR:  # a flood goes on once the page has answered
                    socket.write(b"\x1b[1;1R")
                else:
                    shown += [json.loads(data).get(part) for part in ("title", "message", "keys")]
    assert text in str(shown)


@pytest.mark.parametrize("language", languages())
async def test_every_guest_screen_fits(world, monkeypatch, language):
    furnish(world.store)
    inspector = Inspector(monkeypatch)
    port = await start_web(world, language=language)
    words = words_in(language)
    for terminal, columns, rows in LAYOUTS:
        for link, walk in WALKS.items():
            socket = await Socket.open(port)
            socket.tell("hello", terminal=terminal, columns=columns, rows=rows, link=link)
            for keys, expected in walk:
                socket.write(keys.encode())
                if expected:
                    await await_words(socket, words(expected).partition("{")[0])
            socket.write(b"?")
            await await_words(socket, f"{words('keys.help')}:")
            socket.close()
    assert inspector.faults == set()
    assert {"guest_game", "guest_puzzle"} <= inspector.names
