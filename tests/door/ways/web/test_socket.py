"""Calls on the web port's socket."""

import pytest

from tests.support.web import open_page, open_telnet_socket, start_web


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
