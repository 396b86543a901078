import random
from datetime import UTC, datetime, timedelta

import pytest

from engine.fields import Field
from engine.service import workers
from engine.store.disk import Disk
from engine.store.indexes import Indexes
from tests.support.world import START, account, eventually, finish, new_game, pour, resigned

pytestmark = pytest.mark.usefixtures("straight_to_the_ending")


async def at_board(world, name, *texts, kind="ansi", **options):
    caller = await world.call(name, kind, **options)
    await caller.press("f1\r", "Flut: game", *texts)
    return caller


def moves(world, id=1):
    return [move.move for move in world.store.games.get(id).moves]


async def test_two_callers_play_a_whole_game_and_find_it_after_a_restart(world):
    drip, drop = await world.call("Drip"), await world.call("Drop", "utf8")
    await drop.press("f", "No games yet")
    await drip.press("fnx3\ry3\r\r", "The game begins when")
    await drop.see("Open to join", "Drip")
    await drop.press("1\rj", "Waiting for Drip")
    for caller, other, name in [(drip, drop, "Drop"), (drop, drip, "Drip")] * 14:
        game = world.store.games.get(1)
        if game.result:
            break
        await caller.see("Your turn")
        bucket = min(game.position.legal_pours(1 if caller is drip else 2))
        caller.type(f"{bucket}\r")
        await caller.see_one_of(f"Waiting for {name}", "You win", "wins")
        await other.see_one_of("Your turn", "You win", "wins")
    assert game.result.winners == (1,)
    score = "{}:{}".format(*game.result.scores)
    await drip.see(f"You win, {score}")
    await drop.see(f"Drip wins, {score}")
    await world.stop()
    await (await world.call("Drop")).press("f", "Finished", "You lost")


@pytest.mark.parametrize("level", "123")
async def test_three_keys_start_a_game_and_the_computer_answers_even_typed_ahead(world, level):
    caller = await world.call("Drip")
    await caller.press(f"fc{level}a1\r", "Flut: game 1")
    await eventually(lambda: len(moves(world)) == 2)
    await caller.see("Your turn", f"poured {moves(world)[1]}")


async def test_pours_typed_ahead_wait_for_the_computer(world):
    new_game(world.store, "Drip", "normal", size=16)
    caller = await at_board(world, "Drip")
    caller.type("a1\ra1\r")
    await eventually(lambda: len(moves(world)) >= 3)
    assert moves(world)[:3:2] == ["a1", "a1"]


@pytest.mark.parametrize("left", [False, True])
async def test_one_callers_hard_games_leave_the_computer_time_for_others(world, monkeypatch, left):
    """Games that their callers have all left count as one caller's."""
    for host in ("Drop", "Spill" if left else "Drop"):
        game = pour(world.store, new_game(world.store, host, "hard", "hard"), "a1")
        if left:
            world.store.games.resign(game.id, game.origin.host, START)
    new_game(world.store, "Drip", "normal")
    with monkeypatch.context() as endless:
        endless.setattr(workers, "_WORKER", (*workers._WORKER[:-1], "import time; time.sleep(99)"))
        for host in ("Drop", "Spill"):
            await world.call(host)
        caller = await at_board(world, "Drip")
    caller.type("a1\r")
    await eventually(lambda: len(moves(world, 3)) == 2)


async def test_ended_games_are_counted_in_their_order_without_a_rebuild(world, monkeypatch):
    games = [new_game(world.store, "Drip", "Drop") for _ in range(3)]
    for minutes, game in enumerate(reversed(games)):
        resigned(world.store, game, "Drip", now=START + timedelta(minutes=minutes))
    monkeypatch.delattr(Indexes, "_rebuild")
    await world.call("Drip")
    await eventually(lambda: world.store.indexes.standings().news)
    assert [report.game for report in world.store.indexes.standings().news] == [1, 2, 3]


async def test_a_refused_pour_says_why(world):
    pour(world.store, new_game(world.store, "Drip", "Drop"), "a1", "b1")
    caller = await at_board(world, "Drip")
    for keys, why in (("b1", "belongs to B"), ("d1", "from a1 to c3"), ("11", "column letter")):
        await caller.press(f"{keys}\r", why)
    await caller.press("a1\ra1\r", "not your turn")
    assert moves(world) == ["a1", "b1", "a1"]


async def test_arrows_and_the_mouse_pour_too(world):
    new_game(world.store, "Drip", "Drop", size=5)
    drip, drop = await at_board(world, "Drip", "Your turn"), await at_board(world, "Drop")
    drip.arrows("up", "left")
    await drip.press(" ", "Waiting for Drop")
    await drop.see("Your turn")
    drop.click(drop.find("d         e")[0] + 10, drop.find("4 │")[1])
    await drop.see("Waiting for Drip")
    assert moves(world) == ["b2", "e4"]
    drop.click(*drop.find("Back"))
    await drop.see("Your games")


async def test_one_caller_on_two_connections_takes_one_turn(world):
    new_game(world.store, "Drip", "Drop", pace="daily")
    twins = [await at_board(world, "Drip", "Your turn") for _ in range(2)]
    for twin, bucket in zip(twins, ("a1", "c3"), strict=True):
        await twin.press(f"{bucket}\r", "Pour?")
    await twins[0].press("y", "You may pour again")
    await twins[1].press("y", "had your turn")
    assert moves(world) == ["a1"]


async def test_daily_asks_first_and_follows_the_clock_across_midnight_and_summer_time(world):
    world.now = datetime(2026, 3, 28, 22, tzinfo=UTC)  # 23:00 on the eve of summer time
    new_game(world.store, "Drip", "Drop", size=5, pace="daily", now=world.now)
    caller = await at_board(world, "Drip", "Your turn")
    await caller.press("c3\r", "This is what c3 would do")
    world.store.walls.post("1", account(world.store, "Drop").id, "Think it over", world.now)
    await caller.quiet(0.4)
    assert caller.shows("»*«")
    await caller.press("\rn", "Your turn", "Drop: Think it over")
    assert moves(world) == []
    await caller.press("b2\ry", "You may pour again tomorrow 12:00")
    world.now += timedelta(hours=11, minutes=59)
    await caller.see("You may pour again today 12:00")
    await caller.press("b2\r", "had your turn")
    world.now += timedelta(minutes=1)
    await caller.see("Your turn")
    world.now += timedelta(days=2)
    await caller.see("Two pours today")
    await caller.press("b2\ry", "Your turn")
    await caller.press("b2\ry", "You may pour again")
    world.now += timedelta(days=5)
    await caller.see("You win", "timed out")


async def test_on_return_you_see_what_was_played(world):
    game = pour(world.store, new_game(world.store, "Drip", "Drop", "Spill", size=5), "a1", "c3", "e5")
    caller = await world.call("Drip")
    await caller.see("Your turn in 1 game")
    await caller.press("x", "Since your last visit:", "Drop c3, Spill e5")
    await caller.press("s", "Move 1 of 3")
    await caller.press("qqx", "Your turn", f"game {game.id}")
    await caller.quiet()
    assert not caller.shows("Since your last visit")


async def test_a_flood_is_previewed_played_in_waves_and_skipped_by_a_key(world, monkeypatch):
    pour(world.store, new_game(world.store, "Drip", "Drop", size=5), "c3", "d3", "c3", "d3")
    caller = await at_board(world, "Drip", "+2")
    await caller.press("v", "Preview on", "c3 would fill 2 buckets")
    assert caller.text.count("░+░") == 6
    monkeypatch.setattr("screens.flut.board._WAVE_SECONDS", 60)
    await caller.press("\r", "Flood! 1 full so far", "A Drip 1")
    await caller.press(" ", "Waiting for Drop", "A Drip 2")
    await caller.quiet()
    assert not caller.shows("not your turn")


@pytest.mark.parametrize(
    ("animation", "answers", "skipped"), [(True, True, False), (True, False, True), (False, True, True)]
)
async def test_waves_wait_for_the_line_and_can_be_turned_off(world, monkeypatch, animation, answers, skipped):
    monkeypatch.setattr("screens.flut.board._WAVE_SECONDS", 0.001)
    monkeypatch.setattr("screens.ui.animation.SLOW_LINE", 100)
    monkeypatch.setattr("screens.flut.drawing.chain._BIG", 7)
    monkeypatch.setattr("screens.flut.board._LONGEST_FLOOD", 5 if answers else 0.5)
    game = new_game(world.store, "Drip", "Drop", size=8)
    pour(world.store, game, *(f"{column}{row}" for column in "abcdef" for _ in range(2) for row in (1, 8)))
    caller = await world.call("Drip", answers=answers)
    await caller.press("cq" if animation else "caq", "Main menu")
    before = len(caller.received)
    await caller.press("xa1\r", "Waiting for Drop")
    waves = caller.received[before:].count(b"\x1b[6n")
    assert waves <= animation if skipped else waves == 6


async def test_resigning_asks_and_a_rematch_is_one_game_for_both(world):
    new_game(world.store, "Drip", "Drop")
    drip, drop = await at_board(world, "Drip"), await at_board(world, "Drop")
    await drip.press("r", "Resign?")
    await drip.press("n", "Your turn")
    await drip.press("r", "Resign?")
    await drip.press("y", "Drop wins by forfeit, 0:0")
    await drop.see("You win by forfeit")
    await drop.press("z", "Waiting for Drip to answer")
    await drip.press("z", "game 2", "Waiting for Drop")
    await drop.see("game 2", "Your turn")


async def test_inviting_by_name_and_filling_up_with_computers(world):
    drop, drip = await world.call("Drop"), await world.call("Drip")
    await drip.press("fnp4\r\riNobody\r", "Nobody has that name")
    await drip.press("idrop\r", "(invited)")
    await drop.see("invited to 1 game")
    await drop.press("xj", "You need not wait")
    await drip.press("c", "Give the open seats")
    await drip.press("y2", "Your turn", "Normal computer")
    await drop.see("Waiting for Drip")


async def test_one_key_goes_from_game_to_game(world):
    for _ in range(2):
        new_game(world.store, "Drip", "Drop")
    caller = await world.call("Drip")
    await caller.press("xa1\rx", "game 2", "Your turn")
    await caller.press("a1\rx", "No other game waits")


async def test_anyone_can_watch_live_and_step_through_afterwards(world):
    game = new_game(world.store, "Drip", "Drop", size=4)
    caller = await world.call("Spill")
    await caller.press("fv1\r", "Waiting for Drip")
    await caller.press("a1\r", "only watching")
    game = pour(world.store, game, "b2")
    await caller.see("poured b2", "Waiting for Drop")
    game = finish(world.store, game, choose=random.Random(1).choice)
    await caller.see("wins")
    await caller.press("s", "Chances of", "The pours that decided it")
    await caller.press("s\r\r", f"Move 2 of {len(game.moves)}: B {game.moves[1].move}", "% to win")
    await caller.press("t", "Better:")


async def test_hints_are_for_unrated_games_only(world):
    pour(world.store, new_game(world.store, "Drip", "easy", size=4), "b2", "c2", "b2", "c2")
    new_game(world.store, "Drip", "Drop")
    caller = await at_board(world, "Drip")
    await caller.see("game 2", "Resign")  # a caller who waits comes before the computer
    assert not caller.shows("Hint")
    await caller.press("x", "game 1", "Hint")
    await caller.press("t", "makes this game practice")
    await caller.press("y", "would pour into")


async def test_a_full_disk_says_so_and_the_move_is_neither_shown_nor_lost(world, monkeypatch):
    new_game(world.store, "Drip", "Drop")
    caller = await at_board(world, "Drip", "Your turn")

    def no_room(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(Disk, "write_synced", no_room)
        await caller.press("a1\r", "Not saved")
        await (await world.call("Drop")).press("sd2d4\r", "Not saved", "Pawns: 32")
    assert moves(world) == [] and caller.shows("to pour") and not caller.shows("poured")
    await caller.press("a1\r", "Waiting for Drop")


async def test_a_damaged_game_is_mentioned_and_spoils_no_other(world):
    for _ in range(2):
        new_game(world.store, "Drip", "Drop")
    (world.data / "games/1.json").write_text("{")
    caller = await world.call("Drip")
    await caller.press("f", "1 of your games cannot be read")
    await caller.press("\ra1\r", "game 2", "Waiting for Drop")
    assert (world.data / "games/1.json").read_text() == "{"


async def test_a_clock_set_back_is_mentioned_and_play_goes_on(world):
    new_game(world.store, "Drip", "Drop")
    world.now = START - timedelta(days=400)
    caller = await at_board(world, "Drip", "clock is behind")
    await caller.press("a1\r", "poured a1")
    assert world.store.games.get(1).last_event == START


@pytest.mark.parametrize("kind", ["ansi", "utf8", "amiga", "plain", "petscii", "atascii"])
async def test_the_largest_game_can_be_read_back_without_colour(world, kind):
    game = new_game(world.store, "Drip", *"BCDEF", size=16)
    game = pour(world.store, game, *[random.Random(2).choice] * 300)
    account(world.store, "Spill")
    caller = await world.call("Spill", kind)
    await caller.press("csqfv1\r", "Waiting for")
    lines = caller.terminal.lines
    top = max(y for y, line in enumerate(lines) if line.split()[:3] == ["a", "b", "c"])
    left, pitch = lines[top].index("a"), lines[top].index("b") - lines[top].index("a")
    looks, lakes = {}, {}
    for y in range(16):
        for x in range(16):
            seat, thirds = game.position[Field(x, y)]
            cell = lines[top + 1 + y].ljust(80)[left + x * pitch :][: max(2, pitch - 1)].upper()
            letter = cell[0]
            if thirds == 3:
                letter = lakes[x, y] = letter.strip() or lakes.get((x - 1, y)) or lakes[x, y - 1]
            assert (letter == " ABCDEF"[seat]) if seat else not letter.isalpha()
            looks.setdefault(cell, set()).add(thirds)
    assert {tuple(levels) for levels in looks.values()} == {(0,), (1,), (2,), (3,)}
