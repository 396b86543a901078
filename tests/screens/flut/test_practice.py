from datetime import timedelta

from tests.support.world import START, eventually, new_game, pour


async def test_the_caller_is_asked_once_before_help_makes_the_game_practice(world):
    pour(world.store, new_game(world.store, "Drip", "easy", size=5), "a1", "e5", "a2", "e4")
    caller = await world.call("Drip")
    await caller.press("f1\r", "Your turn", "Undo")
    await caller.press("u", "Undo makes this game practice")
    await caller.press("nt", "A hint makes this game practice")
    await caller.press("n", "Your turn")
    assert not world.store.games.get(1).practice
    await caller.press("u", "Undo makes this game practice")
    await caller.press("y", "a2 is taken back")
    await caller.press("u", "a1 is taken back")
    await caller.press("t", "would pour into")
    assert world.store.games.get(1).moves == ()


async def test_undo_and_a_new_pour_typed_while_the_computer_thinks(world):
    game = new_game(world.store, "Drip", "normal", size=5)
    world.store.games.make_practice(game.id, game.people[1].id, START)
    caller = await world.call("Drip")
    await caller.press("f1\r", "Your turn")
    caller.type("a1\rue5\r")

    def is_answered():
        moves = world.store.games.get(1).moves
        return len(moves) == 2 and moves[0].move == "e5"

    await eventually(is_answered)


async def test_a_second_connection_follows_an_undo(world):
    pour(world.store, new_game(world.store, "Drip", "easy", size=5), "a1", "e5", "a2", "e4")
    first, second = await world.call("Drip"), await world.call("Drip")
    await second.press("f1\r", "poured e4")
    await first.press("f1\ru", "Undo makes")
    await first.press("y", "taken back")
    await second.see("poured e5")


async def test_a_long_untouched_game_is_paused_and_plays_on(world):
    pour(world.store, new_game(world.store, "Drip", "easy", size=5), "a1", "e5")
    world.now += timedelta(days=400)
    caller = await world.call("Drip")
    assert not caller.shows("Your turn")
    await caller.press("fv", "Nobody")
    await caller.press("q", "Paused")
    await caller.press("1\r", "Your turn")
