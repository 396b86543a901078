"""The server with a way in that it has never heard of."""

import asyncio
import errno
import json
import socket

import pytest
from msgspec.structs import replace

from door.ways import listening
from door.ways.stream import StreamLine
from door.ways.way import Accepted, Way
from engine.errors import BadInput
from screens.terminal.kinds import KINDS
from screens.visit import Arrival
from tests.support.world import account, eventually


class PigeonWay(Way):
    """Its handshake is one line of JSON: the arrival's fields, and perhaps the caller's true address."""

    def __init__(self, limits):
        super().__init__("pigeon", 0)
        self.connections = []
        self._limits = limits

    async def accept(self, connection):
        self.connections.append(connection)
        line = StreamLine(self._limits)
        await connection.carry(line)
        await line.wait_until(lambda: b"\n" in line.inbox, 3600)
        facts = json.loads(line.take(line.inbox.index(b"\n") + 1))
        line.address = facts.pop("address", line.address)
        return Accepted(line, Arrival(self.name, KINDS["ansi"], **facts))


async def open_pigeon_way(world, **limits):
    await world.start(limits=limits)
    way = PigeonWay(world.config.limits)
    world.server.open(way)
    return way


async def arrive(world, **facts):
    caller = await world.connect(way="pigeon", telnet=False)
    caller.send(json.dumps(facts).encode() + b"\n")
    return caller


async def test_a_proved_account_lands_on_the_main_menu_with_its_time_left(world):
    await open_pigeon_way(world)
    caller = await arrive(world, account_id=account(world.store, "Drip").id, seconds_left=45 * 60)
    await caller.see("Main menu", "45 min Drip")
    await caller.press("q", "Goodbye")
    await caller.hung_up_on()


async def test_a_proof_opens_no_banned_or_deleted_account(world):
    await open_pigeon_way(world)
    banned, deleted = account(world.store, "Drip"), account(world.store, "Drop")
    world.store.users.update(banned.id, lambda user: replace(user, banned=True))
    world.store.users.delete(deleted.id)
    caller = await arrive(world, account_id=banned.id)
    await caller.hung_up_on()
    assert b"Main menu" not in caller.received
    await (await arrive(world, account_id=deleted.id)).see("Name:")


async def test_behind_a_gateway_the_callers_true_address_is_what_counts(world):
    await open_pigeon_way(world, connections_per_address=1)
    first = await arrive(world, address="192.0.2.7")
    await first.see("Name:")
    await (await arrive(world, address="192.0.2.7")).see("TOO MANY CALLS FROM YOUR ADDRESS")
    await (await arrive(world, address="192.0.2.8")).see("Name:")
    await first.hang_up()
    await eventually(lambda: len(world.server._tasks) == 1)
    await (await arrive(world, address="192.0.2.7")).see("Name:")


async def test_limits_hold_from_the_first_byte_and_a_slow_handshake_is_dropped(world):
    way = await open_pigeon_way(world, connections=1, login_seconds=1)
    silent, second = await asyncio.gather(*(world.connect(way="pigeon") for _ in range(2)))
    await silent.hung_up_on()
    await second.hung_up_on()
    assert sorted([silent.received, second.received]) == [b"", b"\r\nALL LINES ARE BUSY. CALL LATER.\r\n"]
    assert len(way.connections) == 1


async def test_an_error_in_a_handshake_is_logged_and_frees_its_place(world, caplog):
    world.expects_crash = True
    await open_pigeon_way(world, connections=1)
    await (await arrive(world, unheard_of=1)).hung_up_on()
    assert "TypeError" in caplog.text
    await eventually(lambda: not world.server._tasks)
    await (await arrive(world)).see("Name:")


async def test_keys_are_not_held_back_and_stopping_tells_the_caller_and_closes_the_port(world):
    way = await open_pigeon_way(world)
    caller, port = await arrive(world), world.server.ports["pigeon"]
    await caller.see("Name:")
    assert way.connections[0].socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    await world.stop()
    await caller.see("shutting down")
    assert way.connections[0].socket.fileno() == -1
    socket.create_server(("127.0.0.1", port)).close()


async def test_the_server_goes_on_listening_after_running_out_of_descriptors(world, monkeypatch, caplog):
    loop = asyncio.get_running_loop()
    real_accept = loop.sock_accept

    async def fail_once(_):
        monkeypatch.setattr(loop, "sock_accept", real_accept)
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(listening, "_SECONDS_BEFORE_RETRY", 0.01)
    monkeypatch.setattr(loop, "sock_accept", fail_once)
    await world.call("Drip")
    assert "cannot take a call: Too many open files" in caplog.text


def test_a_name_with_several_addresses_gets_one_port_on_all(monkeypatch):
    found = [(socket.AF_INET, 0, 0, "", (ip, 0)) for ip in ("127.0.0.1", "127.0.0.2", "127.0.0.1")]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    first, second = listening.open_port("twins", PigeonWay(None))
    with first, second:
        assert second.getsockname() == ("127.0.0.2", first.getsockname()[1])


def test_a_host_that_is_no_name_is_refused():
    with pytest.raises(BadInput, match="give an address of this machine"):
        listening.open_port("a..b", PigeonWay(None))
