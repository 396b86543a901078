"""A login that a browser remembers, and all that ends it."""

import pytest
from msgspec.structs import replace

from engine.club import devices
from engine.passwords import hash_password
from tests.support.web import Refusal, open_page, start_web
from tests.support.world import START, account, problems


async def remembered(world):
    account(world.store, "Ada")
    caller = await open_page(world)
    caller.socket.tell("remember", wanted=True)
    await caller.log_in("Ada")
    return caller, (await caller.told("device"))["token"]


async def is_refused(world, token, **hello):
    caller = await open_page(world, device=token, **hello)
    await caller.see("Name:")
    return await caller.told("device", token="")


async def test_after_a_restart_the_caller_lands_where_they_were_and_no_secret_is_stored(world):
    caller, token = await remembered(world)
    await caller.press("s", "Pawns:")
    await world.stop()
    await caller.told("end", reason="server_down")
    again = await open_page(world, device=token, link=caller.latest("place")["link"])
    await again.see("Pawns:", "Ada")
    await again.press("q", "Main menu")
    await again.told("place", link="")
    assert not any(token[17:] in file.read_text() for file in world.data.rglob("*.json"))
    assert problems(world.store) == []


async def test_signing_out_ends_the_token_and_the_calls_of_other_tabs(world):
    caller, token = await remembered(world)
    assert await is_refused(world, token, sign_out=True)
    await caller.told("end", reason="signed_out")
    assert await is_refused(world, token)


@pytest.mark.parametrize("cause", ["password", "time", "deleted", "forged"])
async def test_what_else_ends_it(world, cause):
    _, token = await remembered(world)
    id = account(world.store, "Ada").id
    if cause == "password":
        world.store.users.update(id, lambda user: replace(user, password=hash_password("another one")))
    elif cause == "time":
        world.now += devices.REMEMBERED_FOR
    elif cause == "deleted":
        world.store.delete_account(id, world.now)
    else:
        token = f"{id}.{'a' * 43}"
    assert await is_refused(world, token)


def test_the_oldest_device_makes_room(world):
    user = account(world.store, "Ada")
    for secret in map(str, range(devices.MOST_DEVICES + 1)):
        user = devices.with_device(user, devices.digest_of(secret, user), START)
    assert [devices.knows(user, secret, START) for secret in "01"] == [False, True]


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
async def test_a_page_of_another_origin_gets_no_socket_on_which_to_show_a_token(world, origin):
    port = await start_web(world)
    with pytest.raises(Refusal, match="403"):
        await open_page(world, headers={"Origin": origin})
    await (await open_page(world, headers={"Origin": f"http://127.0.0.1:{port}"})).see("Name:")
