import asyncio
import socket
import struct
import sys

import pytest

from tests.support.caller import Caller
from tests.support.junk import NAMED_TERMINAL
from tests.support.tls import certify, trust
from tests.support.world import eventually, free_port

SECRET = "the north secret"
TEXT = b"PROXY TCP4 192.0.2.7 192.0.2.1 50000 23\r\n"


def binary(command, family, rest):
    return b"\r\n\r\n\0\r\nQUIT\n" + struct.pack("!BBH", command, family, len(rest)) + rest


def ends(family, source):
    return socket.inet_pton(family, source) * 2 + b"\xc3\x50\0\x17"


async def dial(world, *packets, way="telnet"):
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports[way])
    for packet in packets:
        writer.write(packet)
        await asyncio.sleep(0.005)
    return reader, writer


async def call(world, *packets):
    return world.keep(Caller(*await dial(world, *packets)))


def only_line(world):
    (only,) = world.server._calls
    return only.line


@pytest.mark.parametrize(
    ("header", "address"),
    [
        (TEXT, "192.0.2.7"),
        (b"PROXY TCP6 2001:db8::7 2001:db8::1 50000 23\r\n", "2001:db8::7"),
        (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
        (binary(0x21, 0x11, ends(socket.AF_INET, "192.0.2.7") + b"\x04\0\3abc"), "192.0.2.7"),
        (binary(0x21, 0x21, ends(socket.AF_INET6, "2001:db8::7")), "2001:db8::7"),
        (binary(0x20, 0x11, ends(socket.AF_INET, "192.0.2.7")), "127.0.0.1"),
        (b"", "127.0.0.1"),
    ],
)
async def test_a_header_names_the_caller_and_types_nothing(world, header, address):
    await world.start(proxies=["127.0.0.0/8"])
    caller = await call(world, header[:3], header[3:] + b"Drip\r")
    await caller.see("Drip is new")
    assert only_line(world).address == address


async def test_nobody_else_is_believed(world):
    await world.start(proxies=["192.0.2.1"])
    caller = await call(world, TEXT + b"Drip\r")
    await caller.see("Drip is new")
    assert only_line(world).address == "127.0.0.1"


@pytest.mark.parametrize(
    "header",
    [
        *(b"PROXY TCP4 2001:db8::7 a 1 2\r\n", b"PROXY TCP6 ::1%\x1b[2J a 1 2\r\n", b"PROXY " + b"x" * 200),
        *(binary(0x31, 0x11, bytes(12)), binary(0x21, 0x21, bytes(12))),
    ],
)
async def test_a_broken_header_ends_the_call_and_is_logged(world, caplog, header):
    await world.start(proxies=["127.0.0.1"])
    caller = await call(world, header)
    await caller.hung_up_on()
    assert caller.received == b"" and "a PROXY header" in caplog.text and "\x1b" not in caplog.text


async def test_limits_and_the_log_go_by_the_header(world, caplog):
    await world.start(proxies=["127.0.0.1"], limits={"connections_per_address": 1, "exempt_addresses": []})
    await (await call(world, TEXT)).see("Name:")
    await (await call(world, TEXT.replace(b".7", b".8"))).see("Name:")
    await (await call(world, TEXT)).see("TOO MANY CALLS FROM YOUR ADDRESS")
    assert "refused 192.0.2.7" in caplog.text


async def test_every_way_in_takes_the_header_and_keeps_its_calls_alive(world):
    await world.start(
        proxies=["127.0.0.1"],
        telnet={"tls_port": free_port(), **certify(world.folder)},
        rlogin={"port": free_port(), "hosts": [{"tag": "north", "secret": SECRET}]},
        ssh={"port": free_port()},
        web={"port": free_port()},
    )
    counted = world.server._limits._sources
    for way, opening, answer in (
        ("telnet", NAMED_TERMINAL, b"Name:"),
        ("tls", NAMED_TERMINAL, b"Name:"),
        ("rlogin", f"\0{SECRET}\0Drip\0ansi\0".encode(), b"Main menu"),
        ("ssh", b"SSH-2.0-test\r\n", b"SSH-2.0-"),
        ("web", b"", b""),
    ):
        reader, writer = await dial(world, TEXT, way=way)
        if way in ("tls", "web"):
            await writer.start_tls(trust(world.folder), server_hostname="localhost")
        writer.write(opening)
        if answer:
            await reader.readuntil(answer)
        (connection,) = counted
        assert connection.address == "192.0.2.7", way
        assert connection.socket.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        if sys.platform == "linux":  # macOS has another name for it, and Wine none
            assert connection.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == 60
        writer.transport.abort()
        await eventually(lambda: not counted)
