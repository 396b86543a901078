"""What bounds an SSH connection, tried with the library's client, which can be made to misbehave."""

import asyncio
import gc
import logging
import socket
import struct

import asyncssh
import pytest
from asyncssh.constants import MSG_GLOBAL_REQUEST, MSG_IGNORE
from asyncssh.packet import Boolean, String

from door.ways import stream
from door.ways.ssh import wire
from door.ways.ssh.line import SshLine
from door.ways.ssh.protocol import SshProtocol
from door.ways.ssh.wire import Turns
from screens.session.call import Call
from tests.support.caller import PATIENCE
from tests.support.ssh import described, library_caller, library_connection, new_key, start_with_ssh
from tests.support.world import START, account, eventually


@pytest.fixture
async def port(world, caplog):
    caplog.set_level(logging.INFO, "flutdoor")
    await start_with_ssh(world, limits={"input_kb_per_minute": 64})
    return world.server.ports["ssh"]


async def no_calls_are_left(world):
    await eventually(lambda: not world.server._tasks)


@pytest.mark.parametrize(
    "data",
    [b"GET / HTTP/1.1\r\n\r\n", b"x" * 10_000, b"SSH-2.0-big\r\n" + struct.pack("!I", 40_000) + bytes(12)],
    ids=["another protocol", "an endless greeting", "an oversized packet"],
)
async def test_what_is_not_ssh_is_dropped_and_logged(world, port, caplog, data):
    caller = await world.connect("plain", way="ssh", telnet=False)
    caller.terminal.feed = lambda data: None
    caller.send(data)
    await caller.hung_up_on()
    await no_calls_are_left(world)
    assert "nobody by ssh from 127.0.0.1" in caplog.text and "not valid SSH" in caplog.text


async def test_the_log_tells_of_a_client_that_is_too_old(world, port, caplog):
    with pytest.raises((asyncssh.Error, OSError)):
        await library_connection(port, encryption_algs=["aes128-cbc"])
    await eventually(lambda: "no algorithm in common" in caplog.text)


async def test_a_silent_client_is_dropped_and_holds_a_line_until_then(world):
    await start_with_ssh(world, limits={"login_seconds": 1, "connections": 1})
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["ssh"])
    assert await reader.readline() == b"SSH-2.0-flutdoor\r\n"
    await (await world.connect()).see("ALL LINES ARE BUSY")
    assert b"TOOK TOO LONG" in await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()


async def test_a_signature_by_another_key_proves_nothing(world, port):
    stolen, own = new_key(), new_key()
    world.store.ssh_keys.remember(account(world.store, "Drip").id, described(stolen), START)
    [forged] = asyncssh.load_keypairs([own])
    forged.public_data = stolen.public_data
    async with library_caller(port, keys=[forged]) as caller:
        await caller.sign_up("Mallory")
        await caller.press("c", "Password")
        assert not caller.shows("SSH keys")


async def test_a_certificate_is_passed_over_for_its_plain_key(world, port):
    key = new_key()
    world.store.ssh_keys.remember(account(world.store, "Drip").id, described(key), START)
    certificate = new_key().generate_user_certificate(key, "anyone")
    async with library_caller(port, keys=[(key, certificate)]) as caller:
        await caller.see("Main menu")


async def test_a_client_that_knows_only_passwords_gets_to_the_title_with_any(port):
    async with library_caller(port, preferred_auth="password") as caller:
        await caller.see("Name:")


async def test_a_second_channel_is_refused_and_the_call_goes_on(port):
    async with library_caller(port) as caller:
        with pytest.raises(asyncssh.ChannelOpenError, match="One session a call"):
            await caller.connection.open_session()
        with pytest.raises(asyncssh.ChannelOpenError):
            await caller.connection.create_tun(asyncssh.SSHTunTapSession)
        await caller.sign_up("Drip")


async def test_closing_the_channel_ends_the_call(world, port, caplog):
    async with library_caller(port) as caller:
        await caller.sign_up("Drip")
        await caller.hang_up()
        await eventually(lambda: "hung up" in caplog.text)
        with pytest.raises(asyncssh.ChannelOpenError):
            await caller.connection.open_session()


async def test_the_protocols_own_bytes_count_as_input(world, port, caplog):
    def flood(connection):
        for _ in range(20):
            connection.send_packet(MSG_IGNORE, String(bytes(20_000)))

    async with library_caller(port) as caller:
        await caller.see("Name:")
        flood(caller.connection)
        await caller.see("Too much input")
    async with library_connection(port) as without_session:
        flood(without_session)
        await eventually(lambda: caplog.text.count(", flood") == 2)


def ask_for_new_keys(connection):
    connection._send_kexinit()
    connection._kexinit_sent = True


async def test_key_exchanges_work_until_there_are_too_many(world, port):
    async with library_connection(port) as connection:
        await connection.open_session(term_type="xterm", encoding=None)
        for _ in range(10):
            assert not connection.is_closed()
            ask_for_new_keys(connection)
            await eventually(lambda: connection._kex_complete or connection.is_closed())
        await no_calls_are_left(world)


async def test_screens_do_not_pile_up_behind_an_unfinished_key_exchange(world, port):
    async with library_connection(port) as connection:
        writer, _, _ = await connection.open_session(term_type="xterm", encoding=None)
        connection._transport.pause_reading()
        writer.write(b"\x0c" * 200)
        ask_for_new_keys(connection)
        await no_calls_are_left(world)
        connection.abort()


async def test_a_caller_who_grants_no_window_is_dropped(world, port, monkeypatch):
    monkeypatch.setattr(stream, "STALLED_SECONDS", 0.1)
    async with library_connection(port) as connection:
        writer, _, _ = await connection.open_session(term_type="xterm", encoding=None, window=1024)
        writer.channel.pause_reading()
        writer.channel._deliver_data = lambda *_: None
        writer.write(b"\x0c" * 200)
        await asyncio.wait_for(connection.wait_closed(), PATIENCE)
    await no_calls_are_left(world)


@pytest.mark.parametrize("asks_for", ["screens", "answers"])
async def test_a_caller_who_never_reads_the_socket_is_dropped(world, port, monkeypatch, asks_for):
    monkeypatch.setattr(stream, "STALLED_SECONDS", 0.1)
    monkeypatch.setattr(wire, "MOST_UNSENT_BYTES", 4096)
    for listener in world.server._listeners:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    small.connect(("127.0.0.1", port))
    async with library_connection(port, sock=small) as connection:
        writer, _, _ = await connection.open_session(term_type="xterm", encoding=None)
        connection._transport.pause_reading()
        if asks_for == "screens":
            writer.write(b"\x0c" * 200)
        else:
            for _ in range(1500):
                connection.send_packet(MSG_GLOBAL_REQUEST, String("x"), Boolean(True))
        await no_calls_are_left(world)
        connection.abort()


async def test_between_two_turns_the_loop_serves_others():
    happened = []
    turns = Turns()

    def step():
        happened.append("step")
        asyncio.get_running_loop().call_soon(happened.append, "other")

    for _ in range(3):
        turns.take(step)
    await eventually(lambda: len(happened) == 6)
    assert happened == ["step", "other"] * 3


@pytest.mark.parametrize("ending", ["quits", "hangs up", "opens no session"])
async def test_an_ended_call_is_freed_without_the_collector(world, port, ending):
    def living():
        kinds = Call | SshLine | SshProtocol | asyncssh.SSHServerChannel
        return [type(thing) for thing in gc.get_objects() if issubclass(type(thing), kinds)]

    gc.freeze()
    gc.disable()
    try:
        if ending == "opens no session":
            async with library_connection(port, keys=[new_key()]):
                assert living()
        else:
            async with library_caller(port, keys=[new_key()]) as caller:
                await caller.sign_up("Drip")
                assert len(living()) == 4
                if ending == "quits":
                    await caller.press("q", "Goodbye")
                else:
                    caller.connection.abort()
        await eventually(lambda: not living())
    finally:
        gc.enable()
        gc.unfreeze()
