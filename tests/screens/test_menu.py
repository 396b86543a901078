import asyncio

import pytest
from msgspec.structs import replace

from screens import menu
from tests.support.caller import PASSWORD
from tests.support.world import START, account, finish, new_game, solve


@pytest.fixture
def every_quick_q_is_a_slip(monkeypatch):
    """So that no test depends on how fast the machine is."""
    monkeypatch.setattr(menu, "SLIP_FROM_SECONDS", 0)
    monkeypatch.setattr(menu, "SLIP_UNTIL_SECONDS", 600)


async def test_one_q_too_many_does_not_hang_up(world, monkeypatch, every_quick_q_is_a_slip):
    caller = await world.call("Drip")
    await caller.press("c", "Animation")
    await caller.press("q", "Main menu")
    await caller.press("q", "One more Q hangs up")
    monkeypatch.setattr(menu, "SLIP_UNTIL_SECONDS", 0.01)
    await asyncio.sleep(0.02)
    await caller.press("q", "Goodbye")


async def test_a_script_that_answers_at_once_is_not_slipping(world, monkeypatch, every_quick_q_is_a_slip):
    monkeypatch.setattr(menu, "SLIP_FROM_SECONDS", 300)
    caller = await world.call("Drip")
    await caller.press("c", "Animation")
    await caller.press("q", "Main menu")
    await caller.press("q", "Goodbye")


@pytest.mark.parametrize("keys", ["q", "cqq", "c?qqq"])
async def test_qs_that_are_typed_ahead_all_count(world, keys, every_quick_q_is_a_slip):
    account(world.store, "Drip")
    caller = await world.connect()
    await caller.see("Name:")
    await caller.press(f"Drip\r{PASSWORD}\r{keys}", "Goodbye")


async def test_x_leads_a_newcomer_to_the_lesson(world):
    caller = await world.call("Drip")
    await caller.see("Learn Flut in a minute")
    await caller.press("x", "Flut: lesson")


async def test_x_leads_to_a_waiting_game_before_the_daily_puzzle(world):
    user = account(world.store, "Drip")
    solve(world.store, user, world.store.boards.get("standard"))
    world.store.users.update(user.id, lambda user: replace(user, unseen_finish=None))
    caller = await world.call("Drip")
    await caller.see("Solve today's peg puzzle")
    await caller.press("x", "Puzzle of 2026-03-23")
    game = new_game(world.store, "Drip", "Drop")
    await caller.press("q", "Your turn against Drop")
    await caller.press("x", f"Flut: game {game.id}")


async def test_the_menu_shows_what_goes_on_in_the_club(world):
    game = finish(world.store, new_game(world.store, "Drop", "Spill"))
    (winner,) = (game.people[seat].name for seat in game.result.winners)
    world.store.walls.post("main", account(world.store, "Drop").id, "Anyone for a game?", START)
    splash = await world.call("Splash")
    await splash.see("Only you just now")
    await splash.press("o", "only one on")
    caller = await world.call("Drip")
    await caller.see(
        f"New at the top: {winner}", f"{winner} leads, 1516", "Wall (1) Drop: Anyone for a game?"
    )
    await caller.see("Who is on Splash")


async def test_the_menu_opens_within_ten_seconds_at_2400_baud(world):
    finish(world.store, new_game(world.store, "Drip", "Drop"))
    new_game(world.store, "Drip", "Drop")
    caller = await world.call("Drip")
    await caller.see("Quit")
    caller.received = b""
    caller.type("\x0c")
    await caller.until(lambda: b"Quit" in caller.received)
    assert len(caller.received) <= 2400
