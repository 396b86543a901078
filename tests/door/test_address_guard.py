"""Bans by address, on a running server."""

import asyncio
from datetime import timedelta

import asyncssh
import pytest

from engine.service.deeds import Deeds
from engine.store import registry
from tests.support.link import League
from tests.support.ssh import library_connection
from tests.support.web import Refusal, fetch, open_page
from tests.support.world import START, account, free_port, problems

REFUSED = "THE SYSOP HAS BANNED YOUR ADDRESS"
ENDED = "The sysop has banned your address"


async def behind_proxy(world, address):
    caller = await world.connect()
    caller.send(f"PROXY TCP4 {address} 127.0.0.1 4000 23\r\n".encode())
    return caller


async def test_a_ban_ends_calls_refuses_every_way_in_and_expires(world):
    hosts = [{"tag": "north", "secret": "the north secret"}]
    await world.start(
        web={"port": free_port()}, ssh={"port": free_port()}, rlogin={"port": free_port(), "hosts": hosts}
    )
    logged_in, at_the_title, page = await world.call("Drip"), await world.connect(), await open_page(world)
    for caller in (at_the_title, page):
        await caller.see("Name:")
    Deeds(world.store).ban_address("127.0.0.0/24", timedelta(hours=1))
    for caller in (logged_in, at_the_title, page):
        await caller.see(ENDED)
        await caller.hung_up_on()

    await (await world.connect()).see(REFUSED)
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["rlogin"])
    assert REFUSED.encode() in await reader.read()
    writer.close()
    assert REFUSED.encode() in (await fetch(world.server.ports["web"], "GET /"))[2]
    with pytest.raises(asyncssh.DisconnectError, match=REFUSED):
        await library_connection(world.server.ports["ssh"])

    world.now = START + timedelta(hours=1)
    await world.call("Drip")


async def test_behind_a_proxy_each_caller_is_judged_by_their_own_address(world):
    account(world.store, "Drip")
    deeds = Deeds(world.store)
    deeds.ban_address("127.0.0.1", None)
    deeds.ban_address("192.0.2.0/24", None)
    await world.start(proxies=["127.0.0.1"], web={"port": free_port()})
    await (await behind_proxy(world, "192.0.2.9")).see(REFUSED)
    with pytest.raises(Refusal):
        await open_page(world, headers={"X-Forwarded-For": "192.0.2.9"})

    stays = await (await behind_proxy(world, "198.51.100.1")).log_in("Drip")
    goes = await open_page(world, headers={"X-Forwarded-For": "2001:db8::1:2"})
    await goes.see("Name:")
    deeds.ban_address("2001:db8::9", None)
    await goes.see(ENDED)
    await stays.press("w", "The wall")


async def test_a_damaged_list_is_named_by_check_and_stops_no_server(world):
    Deeds(world.store).ban_address("192.0.2.7", None)
    file = world.data / registry.ADDRESS_BANS.file()
    file.write_text(file.read_text().replace("192.0.2.7", "192.0.2"))
    assert problems(world.store) == ["sysop/bans.json"]
    await world.call("Drip")


async def test_a_linked_boards_callers_go_on_at_home(world):
    league = League(world)
    try:
        north = await league.member("north")
        caller = await north.call("Drip")
        Deeds(world.store).ban_address("127.0.0.1", None)
        await caller.see("your BBS's own game")
        await league.nobody_is_on()
        await (await north.call("Drop", number=8)).see("your BBS's own game")
        assert not world.store.users.find("Drop@north")
    finally:
        await league.close()
