"""Calls on the web port's socket."""

import asyncio

import pytest
from websockets.frames import Frame, Opcode

from door.ways.web.framed import LONGEST_MESSAGE, _binary_header
from tests.support.caller import PATIENCE
from tests.support.tls import certify, trust
from tests.support.web import Socket, fetch, open_page, open_telnet_socket, start_web
from tests.support.world import eventually


async def test_our_page_signs_up_and_is_told_why_the_call_ends(world):
    caller = await open_page(world)
    await caller.sign_up("Ada")
    await caller.press("q")
    await caller.hung_up_on()
    assert caller.latest("end")["reason"] == "bye"


@pytest.mark.parametrize("offered", [["binary", "base64", "plain"], ["telnet"]], ids=["fTelnet", "VTX"])
async def test_telnet_clients_call_from_any_site_and_the_path_leads_nowhere_else(world, offered):
    port = await start_web(world)
    elsewhere = {"Origin": "https://bbs.example.org"}
    caller = await open_telnet_socket(world, offered, headers=elsewhere, path=f"/127.0.0.1/{port}")
    await caller.sign_up("Ada")


async def test_a_lost_socket_comes_back_to_the_same_screen(world):
    caller = await open_page(world)
    await caller.sign_up("Ada")
    await caller.press("s", "Pawns:")
    caller.lose_connection()
    again = await open_page(world, resume=caller.latest("welcome")["resume"])
    await again.see("Pawns:", "Ada")
    assert again.latest("welcome")["resumed"]


async def test_a_second_tab_takes_the_call_over(world):
    first = await open_page(world)
    await first.sign_up("Ada")
    second = await open_page(world, resume=first.latest("welcome")["resume"])
    await second.see("Main menu")
    await first.told("end", reason="moved")
    await second.press("s", "Pawns:")


async def test_held_calls_leave_an_address_room_and_the_oldest_goes(world):
    await start_web(world, limits={"connections_per_address": 3, "exempt_addresses": []})
    tokens = []
    for _ in range(5):
        caller = await open_page(world)
        await caller.see("Name:")
        tokens.append(caller.latest("welcome")["resume"])
        caller.socket.close(4000)
        await eventually(lambda: [call.line._lost for call in world.server._calls] == [True])  # one is held
    assert (await (await open_page(world, resume=tokens[-1])).told("welcome"))["resumed"]
    assert not (await (await open_page(world, resume=tokens[0])).told("welcome"))["resumed"]


async def test_an_oversized_message_ends_the_call_for_good(world):
    caller = await open_page(world)
    await caller.see("Name:")
    caller.send(b"x" * (LONGEST_MESSAGE + 1))
    await caller.hung_up_on()
    again = await open_page(world, resume=caller.latest("welcome")["resume"])
    assert not (await again.told("welcome"))["resumed"]


async def test_a_slow_request_and_a_missing_hello_are_dropped(world, monkeypatch):
    monkeypatch.setattr("door.ways.web.way.HANDSHAKE_SECONDS", 0.5)
    port = await start_web(world)
    silent = await Socket.open(port)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"GET / HT")
    assert b"200" not in await asyncio.wait_for(reader.read(), PATIENCE)
    assert await asyncio.wait_for(silent.read(1), PATIENCE) == b""
    writer.close()
    silent.close()


async def test_only_our_files_are_served_also_to_an_address_whose_calls_are_used_up(world):
    port = await start_web(world, limits={"connections_per_address": 1, "exempt_addresses": []})
    await (await open_page(world)).see("Name:")
    for status, headers, content in await asyncio.gather(*(fetch(port, "GET /") for _ in range(5))):
        assert status == 200 and b"<script" in content
        assert "default-src 'none'" in headers["content-security-policy"]
    for path in ("/../way.py", "/%2e%2e/way.py", "//etc/passwd", "/page/"):
        assert (await fetch(port, f"GET {path}"))[0] == 404
    await (await open_page(world)).told("end", reason="busy")


@pytest.mark.parametrize(("proxies", "second"), [(["127.0.0.1"], "Name:"), ([], "busy")])
async def test_a_forwarded_address_is_believed_only_from_a_proxy(world, proxies, second):
    await start_web(world, proxies=proxies, limits={"connections_per_address": 1, "exempt_addresses": []})
    await (await open_page(world, headers={"X-Forwarded-For": "192.0.2.1"})).see("Name:")
    claims_another = await open_page(world, headers={"X-Forwarded-For": "192.0.2.9, 192.0.2.1"})
    await claims_another.told("end", reason="busy")
    other = await open_page(world, headers={"X-Forwarded-For": "192.0.2.2"})
    await (other.told("end", reason="busy") if second == "busy" else other.see(second))


async def test_with_a_certificate_it_serves_https_and_takes_up_a_renewal(world, tmp_path):
    port = await start_web(world, telnet=certify(tmp_path))
    caller = await open_page(world, ssl=trust(tmp_path))
    await caller.sign_up("Ada")
    caller.lose_connection()
    certify(tmp_path)
    assert (await fetch(port, "GET /", trust(tmp_path)))[0] == 200
    again = await open_page(world, ssl=trust(tmp_path), resume=caller.latest("welcome")["resume"])
    await again.press("s", "Pawns:", "Ada")


@pytest.mark.parametrize("length", [1, 125, 126, 65_535, 65_536])
def test_our_frames_are_those_of_the_library(length):
    data = bytes(length)
    assert _binary_header(length) + data == Frame(Opcode.BINARY, data).serialize(mask=False)
