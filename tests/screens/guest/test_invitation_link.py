"""A player who waits for others is shown the link that brings them."""

import pytest

from tests.support.caller import PASSWORD
from tests.support.inspector import Inspector
from tests.support.world import START, account, new_game


async def wait_in_game_1(caller):
    caller.type(f"Drip\r{PASSWORD}\rfvg1\r")
    return caller


@pytest.mark.parametrize("url", ["https://bbs.example.org/flut/", "https://bbs.example.org/flut"])
@pytest.mark.parametrize("is_challenge", [False, True])
async def test_the_host_sees_the_link(world, url, is_challenge):
    store = world.store
    if is_challenge:
        store.matchmaking.challenge(account(store, "Drip").id, account(store, "Drop").id, None, START)
    else:
        new_game(store, "Drip", None)
    await world.start(web={"url": url})
    host = await wait_in_game_1(await world.connect())
    await host.see("Invite by link", "https://bbs.example.org/flut/#game/1")


async def test_without_an_address_a_terminal_is_promised_no_link(world):
    new_game(world.store, "Drip", None)
    host = await wait_in_game_1(await world.connect())
    await host.see("Expires")
    assert not host.shows("link")


@pytest.mark.parametrize(("kind", "language"), [("atascii", "de"), ("petscii", "pl"), ("ansi", "de")])
async def test_the_link_fits_below_six_seats(world, monkeypatch, kind, language):
    new_game(world.store, "Drip", None, None, None, None, None, size=16)
    inspector = Inspector(monkeypatch)
    await world.start(language=language, web={"url": "https://bbs.example.org/"})
    host = await wait_in_game_1(await world.connect(kind))
    await host.see("bbs.example.org/#game/1")
    assert inspector.faults == set()
