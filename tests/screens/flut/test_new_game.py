"""The form for a new game."""

import pytest

from engine.flut.game import Seat
from tests.support.world import account

# Each way from three players to two, and back to three or more.
FEWER_AND_MORE = {
    "typed": ("p2\r", "p3\r"),
    "stepped": ("p\r-", "+"),
    "by preset": ("g", "ggg"),
}


async def form_with_three_players(world):
    account(world.store, "Drop")
    account(world.store, "Spill")
    caller = await world.call("Drip")
    await caller.press("fnp3\riSpill\riDrop\r", "Spill", "Drop")
    return caller


@pytest.mark.parametrize("way", FEWER_AND_MORE)
async def test_a_guest_whose_seat_has_left_the_form_is_not_invited(world, way):
    fewer, more = FEWER_AND_MORE[way]
    caller = await form_with_three_players(world)
    await caller.press(f"{fewer}{more}\r", "The game begins when")
    seats = world.store.games.get(1).seats
    assert seats[1].person.name == "Spill"
    assert set(seats[2:]) == {Seat()}


async def test_a_guest_whose_seat_has_left_the_form_can_be_given_another(world):
    caller = await form_with_three_players(world)
    await caller.press("p2\r2iDrop\r\r", "The game begins when")
    assert [seat.person.name for seat in world.store.games.get(1).seats] == ["Drip", "Drop"]


async def test_a_guest_takes_an_open_seat_before_a_computers(world):
    for name in ("Drop", "Spill"):
        account(world.store, name)
    caller = await world.call("Drip")
    await caller.press("fnp3\r2iDrop\r", "Easy computer", "Drop")
    await caller.press("iSpill\r\r", "The game begins when")
    assert [seat.person.name for seat in world.store.games.get(1).seats] == ["Drip", "Spill", "Drop"]
