"""Names complete as they are typed, and only when the caller asks."""

import pytest

from screens.terminal.kinds import KINDS
from tests.support.world import account, new_game


async def at_the_field(world, kind="ansi"):
    new_game(world.store, "Drip", None, None)
    for name in ("Drop", "Droplet", "Żółw"):
        account(world.store, name)
    caller = await world.call("Drip", kind)
    await caller.press("f\ri", "Invite:", "Complete")
    return caller


def guests(world):
    return [seat.person.name for seat in world.store.games.get(1).seats if seat.invited]


@pytest.mark.parametrize("kind", KINDS)
async def test_one_key_takes_each_name_that_fits_in_turn(world, kind):
    caller = await at_the_field(world, kind)
    if kind == "petscii":
        caller.type("dr")
        await caller.see("Drop, Droplet")
        caller.arrows("right", "right")
    else:
        caller.type("dr\t\t")
    await caller.see("Invite: Droplet")
    await caller.press("\r", "(invited)")
    assert guests(world) == ["Droplet"]


async def test_the_names_that_fit_follow_every_letter(world):
    caller = await at_the_field(world)
    await caller.press("d", "Tab: Drop, Droplet")
    await caller.press("ropl", "Tab: Droplet")
    await caller.press("x", "No name begins like that")
    await caller.press("\x15z", "Tab: Zólw")
    await caller.press("\t\r", "(invited)")
    assert guests(world) == ["Żółw"]


async def test_nothing_is_completed_unasked(world):
    caller = await at_the_field(world)
    await caller.press("Drople", "Tab: Droplet")
    await caller.press("\r", "Nobody has that name")
    await caller.quiet()
    await caller.press("iDrop", "Tab: Drop, Droplet")
    await caller.press("\r", "(invited)")
    assert guests(world) == ["Drop"]
