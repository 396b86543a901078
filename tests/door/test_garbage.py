"""The server freezes what lives long, so a call that ends as a reference cycle costs a full collection."""

import gc

import pytest

from screens.session.call import Call
from screens.session.line import Line
from screens.ui.screen import Screen
from tests.support.world import eventually, new_game


@pytest.fixture
def living():
    """Names the kinds of a call's objects that were made during the test and are still there."""
    gc.freeze()
    gc.disable()
    yield lambda: {
        type(thing).__name__ for thing in gc.get_objects() if issubclass(type(thing), Call | Line | Screen)
    }
    gc.enable()
    gc.unfreeze()


@pytest.mark.parametrize(("keys", "text"), [("s", "Pawns: 32"), ("x", "Your turn"), ("r", "Rankings")])
@pytest.mark.parametrize("quits", [False, True])
async def test_an_ended_call_is_freed_without_the_collector(world, living, keys, text, quits):
    new_game(world.store, "Drip", "Drop")
    caller = await world.call("Drip")
    await caller.press(keys, text)
    assert {"Call", "TelnetLine"} < living()
    if quits:
        await caller.press("q", "Main menu")
        await caller.press("q", "Goodbye")
    await caller.hang_up()
    await eventually(lambda: not living())
