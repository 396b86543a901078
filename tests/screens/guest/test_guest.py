"""What a link shows without an account, and what comes along into one."""

from engine.samotnik.puzzle import parse_jumps
from tests.support.caller import PASSWORD
from tests.support.flut_puzzles import TODAY, winning_pours, wrong_pour
from tests.support.web import open_page
from tests.support.world import finish, new_game, pour

SIGN_UP = f"Ada\r{PASSWORD}\r{PASSWORD}\r"


def stored(world):
    return {file: file.read_bytes() for file in world.data.rglob("*.json") if file.name != "clock.json"}


async def test_a_guest_follows_a_running_game_and_keeps_the_place(world):
    game = pour(world.store, new_game(world.store, "Drip", "Drop"), "a1")
    guest = await open_page(world, link=f"game/{game.id}")
    await guest.see("Watching", "Drip", "a1")
    pour(world.store, game, "c3")
    await guest.see("c3")
    await guest.press("y", "Name:")
    await guest.press(SIGN_UP, "Ada", "Drip", "Drop")
    await guest.press("q", "Main menu")


async def test_a_guest_replays_a_finished_game(world):
    game = finish(world.store, new_game(world.store, "Drip", "Drop"))
    guest = await open_page(world, link=f"game/{game.id}")
    await guest.see("win", "Enter Replay")
    assert not guest.shows("@")
    await guest.press("\r", "step through")
    await guest.press("\r", f"1 of {len(game.moves)}")
    await guest.press("?", "As a guest")
    await guest.press("qq", "Name:")
    await guest.told("place", link="")


async def test_an_invitation_leads_through_the_sign_up_to_the_seat(world):
    game = new_game(world.store, "Drip", None)
    guest = await open_page(world, link=f"game/{game.id}")
    await guest.see("You are invited", "Drip")
    await guest.press("\r", "Name:")
    await guest.press(SIGN_UP, "Ada", "Drip")
    await guest.press("j", "Waiting for Drip")


async def test_the_flut_puzzle_stores_nothing_until_there_is_an_account(world):
    guest = await open_page(world, link="puzzle")
    await guest.see("Guest", "Just one pour wins")
    before = stored(world)
    await guest.press(f"{wrong_pour(TODAY)}\r", "Press U")
    await guest.press("u", "Try 2")
    await guest.press(f"{winning_pours(TODAY)[0]}\r", "Right!")
    assert stored(world) == before
    await guest.press("y", "Name:")
    await guest.press(SIGN_UP, "Ada", "Right!", "Try 2")


async def test_a_guests_solve_of_samotnik_counts_after_the_sign_up(world):
    jumps = parse_jumps(world.store.boards.daily(world.store.schedule.day(world.now)).known_solution)
    guest = await open_page(world, link="daily")
    await guest.see("Pawns:")
    before = stored(world)
    await guest.press("".join(f"{jump}\r" for jump in jumps), "and it counts")
    assert stored(world) == before
    await guest.press("y", "Name:")
    await guest.press(SIGN_UP, "Ada", "Solved")
    assert len(world.store.solitaire.daily(world.store.schedule.day(world.now))) == 1


async def test_a_link_to_no_game_says_so_at_the_title(world):
    guest = await open_page(world, link="game/99")
    await guest.see("Name:", "game")
    await guest.told("place", link="")
