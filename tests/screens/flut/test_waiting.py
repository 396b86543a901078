"""The waiting room of a game that has not begun."""

import pytest

from engine.flut.game import Seat
from tests.support.world import account, new_game


async def host_who_has_invited(world):
    new_game(world.store, "Drip", Seat(account(world.store, "Drop").person, invited=True))
    caller = await world.call("Drip")
    await caller.press("f\r", "(invited)")
    return caller


async def test_stray_typing_does_not_give_a_guests_seat_to_the_computer(world):
    caller = await host_who_has_invited(world)
    await caller.press("cool\r", "stray typing")
    assert world.store.games.get(1).seat(2).invited


async def test_the_host_can_give_a_guests_seat_to_the_computer(world):
    caller = await host_who_has_invited(world)
    await caller.press("c", "Withdraw the invitations")
    await caller.press("y", "How well")
    await caller.press("1", "Your turn", "Easy computer")


@pytest.mark.parametrize("stray", ["c\r", "c3\r", "cool\r"])
async def test_stray_typing_does_not_fill_open_seats_with_computers(world, stray):
    new_game(world.store, "Drip", None)
    caller = await world.call("Drip")
    await caller.press("f\r", "(for any caller)")
    await caller.press(stray, "stray typing")
    assert world.store.games.get(1).waiting
