"""No keys, in any window, end a call in an error. The `world` fixture checks that."""

import asyncio
import random
import struct

import pytest

from screens.ui import animation
from tests.screens.test_every_screen import furnish
from tests.support.caller import PASSWORD
from tests.support.emulators import EMULATORS

TYPED = [
    *"abcdefghijklmnoprstuvwxyz0123456789?+- \b\t\x0c",
    *"qqq\r\r\r\r",
    "c3\r",
    "d2d4\r",
    "1\r",
    "2\r",
    "y",
]


def random_key(rng, terminal):
    if rng.random() < 0.7:
        return terminal.encode(rng.choice(TYPED))
    if rng.random() < 0.5:
        return rng.choice([*terminal.arrows.values(), b"\x1b[H", b"\x1b[K", b"\x1b[U"])
    if rng.random() < 0.8:
        return b"\x1b[<0;%d;%dM" % (rng.randint(1, 80), rng.randint(1, 24))
    return b"\xff\xfa\x1f%b\xff\xf0" % struct.pack(
        "!HH", rng.choice((1, 40, 61, 78, 200)), rng.choice((1, 12, 24, 60))
    )


@pytest.mark.parametrize("seed", range(len(EMULATORS)))
async def test_random_keys(world, monkeypatch, seed):
    monkeypatch.setattr(animation, "_QUIET_WORK", 0)
    rng, terminal = random.Random(seed), list(EMULATORS.values())[seed]()
    furnish(world.store)
    await world.start(language=rng.choice(("en", "de", "pl")), limits={"password_delay_seconds": 1e-9})
    for opening in ("f", "x", "s", "sn", "sne", "fn", "fv", "d"):
        reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["telnet"])
        writer.write(b"\xff\xfb\x18\xff\xfa\x18\0%b\xff\xf0\xff\xfc\x1f" % terminal.reports.encode())
        writer.write(terminal.encode(f"Drip\r{PASSWORD}\r{opening}"))
        writer.write(b"".join(random_key(rng, terminal) for _ in range(80)))
        writer.write_eof()
        assert len(await reader.read()) > 500
        writer.close()
