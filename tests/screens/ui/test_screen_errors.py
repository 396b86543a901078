"""No error in a screen may loop, and any call can be sent back to the menu."""

import pytest

from engine.errors import Refused
from screens.club.wall import WallScreen
from screens.menu import MainMenu
from tests.support.world import new_game

RESTORED = "restored a backup"


class Fault:
    """Raises each time. A loop would never let the test go on, so it is cut short and counted."""

    def __init__(self, error):
        self.error, self.count = error, 0

    def __call__(self, *_):
        self.count += 1
        raise self.error if self.count < 100 else RuntimeError("this is a loop")


def calls(world):
    return list(world.server._calls)


@pytest.mark.parametrize("part", ["draw", "actions", "title"])
async def test_a_screen_that_cannot_be_drawn_closes_with_the_reason(world, monkeypatch, part):
    caller = await world.call("Drip")
    await caller.press("w", "The wall")
    fault = Fault(Refused("nothing_waits"))
    monkeypatch.setattr(WallScreen, part, fault)
    caller.type("\x0c")
    await caller.see("Main menu", "waits for you")
    assert fault.count < 10
    new_game(world.store, "Drip", "Drop", pace="daily")
    await caller.see("Your turn in 1 game")  # the menu watches its own files again


@pytest.mark.parametrize("part", ["read", "loaded", "watched", "alarm"])
async def test_a_reload_that_fails_and_asks_for_another_does_not_loop(world, monkeypatch, part):
    caller = await world.call("Drip")
    await caller.press("w", "The wall")
    [call] = calls(world)
    fault = Fault(Refused("nothing_waits"))

    def fail_and_go_stale(_):
        call.stale = True
        fault()

    monkeypatch.setattr(WallScreen, part, fail_and_go_stale)
    call.mark_stale()
    await caller.see("Main menu")
    assert fault.count < 10


@pytest.mark.parametrize("error", [Refused("nothing_waits"), KeyError("a bug")])
async def test_a_menu_that_cannot_be_drawn_ends_only_its_own_call(world, monkeypatch, error):
    world.expects_crash = True
    caller, other = await world.call("Drip"), await world.call("Drop")
    await other.press("s", "Pawns: 32")
    fault = Fault(error)
    monkeypatch.setattr(MainMenu, "draw", fault)
    await caller.press("\x0c", "something went wrong")
    assert fault.count < 10
    await other.press("d2d4\r", "Pawns: 31")


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", "Main menu"),
        ("x", "game 1"),
        ("xr", "You cannot come back"),
        ("xwphalf a post", "half a post"),
        ("sn?", "Help: Samotnik"),
        ("sw", "Watching"),
        ("*", "PRESS"),
    ],
)
async def test_return_to_menu_closes_whatever_is_open(world, keys, shown):
    new_game(world.store, "Drip", "Drop", pace="daily")
    caller = await world.call("Drip", "utf8")
    await caller.press(keys, shown)
    [call] = calls(world)
    call.line.inbox += b"q"  # typed for the screen that is going; at the menu it would hang up
    call.return_to_menu("warning.restored")
    await caller.see("Main menu", RESTORED)
    assert caller.brackets_pastes
    await caller.press("w", "The wall")


async def test_return_to_menu_leaves_a_login_alone(world):
    caller = await world.connect()
    await caller.see("Name:")
    [call] = calls(world)
    call.return_to_menu("warning.restored")
    await caller.sign_up("Drip")
    assert not caller.shows(RESTORED)


async def test_a_caller_whose_account_is_gone_is_told_so(world):
    caller = await world.call("Drip")
    world.store.users.delete(world.store.users.find("Drip").id)
    await caller.see("a backup from before it")
