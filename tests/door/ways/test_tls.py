import asyncio
import ssl

import pytest

from tests.support.caller import PATIENCE, Caller
from tests.support.junk import JUNK, NAMED_TERMINAL
from tests.support.tls import certify, trust
from tests.support.world import free_port


@pytest.fixture
async def port(world):
    telnet = {"tls_port": free_port(), **certify(world.folder)}
    await world.start(telnet=telnet, limits={"input_kb_per_minute": 16})
    return telnet["tls_port"]


def connect(port, context):
    return asyncio.open_connection("127.0.0.1", port, ssl=context, server_hostname="localhost")


async def test_a_whole_call_and_a_caller_without_tls(world, port):
    tasks, plain = len(asyncio.all_tasks()), await world.connect(way="tls")
    plain.type("this is not a TLS handshake\r")
    await plain.hung_up_on()
    caller = await Caller(*await connect(port, trust(world.folder))).sign_up("Drip")
    assert [len(call.line.transport._ssl_protocol._ssl_buffer) for call in world.server._calls] == [4096]
    await caller.press("q", "Goodbye")
    await caller.hang_up()
    await world.nothing_is_left(tasks)


async def test_a_client_may_negotiate_in_the_last_packet_of_its_handshake(world, port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    incoming, outgoing, heard = ssl.MemoryBIO(), ssl.MemoryBIO(), b""
    client = trust(world.folder).wrap_bio(incoming, outgoing, server_hostname="localhost")

    async def patiently(step):
        while True:
            try:
                return step()
            except ssl.SSLWantReadError:
                writer.write(outgoing.read())
                incoming.write(await reader.read(65536))
                assert not reader.at_eof()

    async with asyncio.timeout(PATIENCE):
        await patiently(client.do_handshake)
        client.write(NAMED_TERMINAL + b"Drip\r")
        while b"is new here" not in heard:
            heard += await patiently(client.read)
    writer.close()


@pytest.mark.parametrize(("junk", "encrypted"), [("random", False), *((junk, True) for junk in JUNK)])
async def test_a_megabyte_of_junk_spoils_no_call_and_leaves_nothing(world, port, junk, encrypted):
    tasks, other = len(asyncio.all_tasks()), await world.call("Drip")
    _, writer = await (
        connect(port, trust(world.folder)) if encrypted else asyncio.open_connection("127.0.0.1", port)
    )
    writer.write(NAMED_TERMINAL + JUNK[junk])
    await other.press("sd2d4\r", "Pawns: 31")
    await other.hang_up()
    writer.transport.abort()
    await world.nothing_is_left(tasks)


async def test_a_renewed_certificate_is_taken_up_and_a_broken_one_is_not(world, port, caplog):
    old = trust(world.folder)
    (world.folder / "certificate.pem").write_text("half written")
    first = await world.keep(Caller(*await connect(port, old))).sign_up("Drip")
    assert "certificate.pem" in caplog.text
    certify(world.folder)
    await world.keep(Caller(*await connect(port, trust(world.folder)))).see("Name:")
    await first.press("s", "Pawns: 32")


async def test_the_limits_come_before_the_handshake(world):
    await world.start(telnet={"tls_port": free_port(), **certify(world.folder)}, limits={"connections": 1})
    await world.call("Drip")
    refused = await world.connect(way="tls")
    await refused.hung_up_on()
    assert refused.received == b""
