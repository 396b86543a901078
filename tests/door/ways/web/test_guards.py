"""What ends a call on telnet ends it on the web port: for our page, and for fTelnet."""

import logging
import socket

import pytest
from msgspec.structs import replace

from door.ways import stream
from tests.door.ways.web.test_remembered import remembered
from tests.support.web import open_page, open_telnet_socket, start_web
from tests.support.world import account, eventually

both_clients = pytest.mark.parametrize("way", ["web", "websocket"])


async def call(world, way, **options):
    account(world.store, "Ada")
    if way == "web":
        caller = await open_page(world, **options)
    else:
        caller = await open_telnet_socket(world, ["binary"], **options)
    return await caller.log_in("Ada")


def ban(world):
    world.store.users.update(account(world.store, "Ada").id, lambda user: replace(user, banned=True))


@both_clients
async def test_a_shutdown_is_told_and_the_log_has_the_callers_own_address(world, caplog, way):
    caplog.set_level(logging.INFO)
    await start_web(world, proxies=["127.0.0.1"])
    caller = await call(world, way, headers={"X-Forwarded-For": "192.0.2.7"})
    await world.stop()
    await caller.see("shutting down")
    await caller.hung_up_on()
    [line] = [message for message in caplog.messages if f" by {way} from 192.0.2.7 " in message]
    assert line.startswith("Ada") and line.endswith("server_down")


async def test_a_ban_ends_the_call_and_a_remembered_login_opens_no_other(world):
    caller, token = await remembered(world)
    ban(world)
    await caller.told("end", reason="banned")
    again = await open_page(world, device=token, resume=caller.latest("welcome")["resume"])
    await again.told("end", reason="banned")
    assert not again.shows("Main menu")


async def test_a_ban_ends_a_call_that_is_held_for_a_sleeping_phone(world):
    await start_web(world)
    caller = await call(world, "web")
    caller.lose_connection()
    ban(world)
    await eventually(lambda: not world.server._tasks)


@both_clients
async def test_too_much_input_ends_the_call(world, way):
    await start_web(world, limits={"input_kb_per_minute": 2})
    caller = await call(world, way)
    caller.send(b"\0" * 4096)
    await eventually(lambda: not world.server._tasks)


@both_clients
async def test_a_caller_who_never_reads_is_dropped_and_not_held(world, monkeypatch, way):
    monkeypatch.setattr(stream, "STALLED_SECONDS", 0.1)
    monkeypatch.setattr(stream, "MOST_UNSENT_BYTES", 4096)
    await start_web(world)
    for listener in world.server._listeners:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    caller = await call(world, way)
    transport = caller._writer.writer.transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    transport.pause_reading()
    caller.send(b"\x0c" * 400)
    await eventually(lambda: not world.server._tasks)
