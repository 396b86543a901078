"""The form for a new game."""

import pytest

from engine.flut.game import Seat
from tests.support.world import account, eventually

pytestmark = pytest.mark.usefixtures("straight_to_the_ending")

# Each way from three players to two, and back to three or more.
FEWER_AND_MORE = {
    "typed": ("p2\r", "p3\r"),
    "stepped": ("p\r-", "+"),
    "by preset": ("g", "gggg"),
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


async def test_a_fast_start_is_played_as_shown_and_kept_for_the_rematch(world):
    caller = await world.call("Drip")
    await caller.press("fng", "Fast start", "The start", "About 11 turns")
    await caller.press("2\r", "Your turn")
    game = world.store.games.get(1)
    assert game.rules == 2 and not game.position.is_empty
    two = next(field for field in game.position.legal_pours(1) if game.position[field].thirds == 2)
    await caller.press(f"{two}\r", "Flood!")
    await eventually(lambda: len(world.store.games.get(1).moves) == 2)
    await caller.see(f"poured {world.store.games.get(1).last_pour}", "Your turn")
    await caller.press("r", "Resign?")
    await caller.press("y", "Drip: resigned")
    await caller.press("z", "Flut: game 2")
    assert world.store.games.get(2).start == game.start


@pytest.mark.parametrize(("keys", "is_kept"), [("t", True), ("x6\r", True), ("x7\r", False), ("g", False)])
async def test_a_fast_start_goes_with_its_settings(world, keys, is_kept):
    caller = await world.call("Drip")
    await caller.press(f"fng{keys}\r", "The game begins when")
    assert bool(world.store.games.get(1).start) == is_kept


async def test_the_form_warns_of_a_forced_draw(world):
    caller = await world.call("Drip")
    await caller.press("fnd", "can force a draw")
    await caller.press("x5\ry5\r", "About 16 turns")
    await caller.quiet()
    assert not caller.shows("can force a draw")
