import os
from datetime import timedelta

import pytest

from engine.service import workers
from engine.store.boards import OUR_BOARDS
from tests.support.processes import workers_of
from tests.support.world import START, eventually

ROW = "{}\n\n\n\n\n\n\n{}\n"  # a board of one row


async def on_board(world, name="Drip", kind="ansi", text="Pawns: 32"):
    caller = await world.call(name, kind)
    await caller.press("s", text)
    return caller


def sysop_board(world, name, start, target):
    (world.data / "boards").mkdir(parents=True, exist_ok=True)
    (world.data / "boards" / name).write_text(ROW.format(start, target))


@pytest.mark.parametrize("kind", ["ansi", "plain", "petscii", "atascii"])
async def test_solving_standard_sets_the_best_and_the_record(world, kind):
    caller = await on_board(world, kind=kind)
    assert caller.text.count("Pawns:") == 1
    chains = world.store.boards.get("standard").known_solution.split()
    await caller.press(
        "".join(f"{chain}\r" for chain in chains), "Solved in 18 moves", "Pawns: 1", "the record"
    )
    await caller.press("q", "Main menu")
    await world.stop()
    caller = await on_board(world, kind=kind)
    await caller.see("Best: 18", "Record: 18")
    await caller.press("qn", "Drip", "Standard", "18 moves")
    assert "18 moves" in (world.data / "bulletins/news.txt").read_text()


async def test_a_half_played_board_survives_a_hang_up(world):
    caller = await on_board(world)
    await caller.press("d2d4\rF3-D3\r", "Pawns: 30")
    await caller.hang_up()
    caller = await world.call("Drip")
    await caller.see("Half played: 2 moves")
    await caller.press("s", "Pawns: 30")
    await caller.press("uu", "Pawns: 32")
    await caller.press("rrr", "Pawns: 30", "no jump to redo")
    await caller.press("t", "Pawns: 32")


async def test_arrows_and_mouse_choose_a_pawn_and_then_its_landing(world):
    caller = await on_board(world)
    caller.arrows("up", "up")
    await caller.press("\r", "d2 can land on d4")
    caller.arrows("down", "down")
    await caller.press(" ", "Pawns: 31")
    labels = caller.terminal.lines[caller.find("a      b")[1]]
    row = next(y for y, line in enumerate(caller.terminal.lines) if line.lstrip().startswith("3"))
    caller.click(labels.index("f"), row)
    await caller.see("f3 can land on d3")
    caller.click(labels.index("d"), row)
    await caller.see("Pawns: 30")


async def test_a_chain_is_taken_whole_or_not_at_all(world):
    caller = await on_board(world)
    await caller.press("d2-d4-f4\r", "f4 is not free", "Pawns: 32")
    await caller.press("d1\r", "cannot jump")
    await caller.press("d2-\rd4\r", "Pawns: 31")


async def test_a_dead_end_is_named_and_a_hint_offers_the_way_back(world):
    caller = await on_board(world)
    await caller.press("d2d4\rd5d3\rb4d4\re4c4\rg4e4\rd7d5\r", "No jump is left", "Best: 26 left")
    await caller.press("h", "This is lost. Go back")
    await caller.press("y", "still wins", "With help")
    assert not caller.shows("Pawns: 26") and not caller.shows("Pawns: 32")


async def test_following_hints_wins_but_sets_no_record_even_after_undo(world):
    sysop_board(world, "Standard.sam", "##.#.", ".....")
    caller = await on_board(world, text="Pawns: 3")
    await caller.see("One pawn left")
    await caller.press("h", "Hint: a1-c1")
    await caller.press("\rh", "Pawns: 2", "still wins")
    await caller.press("\r", "Solved in")
    await caller.press("u", "Pawns: 2")
    await caller.press("r", "Solved in")
    assert world.store.solitaire.records() == {}
    await caller.press("ta1-c1-e1\r", "Solved in 1 move!", "That is the record")


async def test_watching_a_solution_leaves_the_board_as_it_was(world):
    sysop_board(world, "Standard.sam", "##.#.", "....#")
    caller = await on_board(world, text="Pawns: 3")
    await caller.press("w", "Watching", "Pawns: 2")
    await caller.press(" ", "R steps through", "Pawns: 3")
    await caller.press("rr", "Solved in 1 move")


async def test_a_search_holds_up_nobody_is_bounded_and_ends_by_a_key_or_a_hang_up(world, monkeypatch):
    endless = (*workers._WORKER[:-1], "import engine.service.jobs\nwhile True: pass")
    monkeypatch.setattr(workers, "_WORKER", endless)
    await world.start(limits={"searches_at_once": 1})
    first, second, third = [await on_board(world, name) for name in ("Drip", "Drop", "Spill")]
    for caller in (first, second):
        await caller.press("h", "Searching")
    await third.press("d2d4\r", "Pawns: 31")
    [worker] = workers_of(os.getpid())
    await first.press("x", "Stopped")
    await eventually(lambda: workers_of(os.getpid()) not in ([], [worker]))
    await second.hang_up()
    await eventually(lambda: not workers_of(os.getpid()))


async def test_a_sysops_boards_appear_at_once_and_a_bad_one_hides_none(world, caplog):
    caller = await on_board(world)
    sysop_board(world, "Mine.SAM", "##.", "..#")
    sysop_board(world, "Standard.sam", "##o", "..#")
    caller.type("n")
    caller.send(b"\x1b[K")
    await caller.see("From the sysop", "Mine", "1 board file is faulty")
    assert "Standard.sam, line 1" in caplog.text
    await caller.press("\ra1c1\r", "Solved in 1 move", "Record: 1")
    await caller.press("n", "Samotnik: boards", "solved")
    sysop_board(world, "Mine.SAM", "##..", "..#.")
    await caller.press("qqs", "Samotnik: Mine", "Pawns: 2")
    assert not caller.shows("Record") and not caller.shows("Best")
    (world.data / "boards/Mine.SAM").unlink()
    await caller.press("qs", "Samotnik: Standard", "Pawns: 32")


async def test_a_copy_of_our_standard_keeps_its_par(world):
    (world.data / "boards").mkdir(parents=True)
    (world.data / "boards/STANDARD.SAM").write_bytes((OUR_BOARDS / "Standard.sam").read_bytes())
    await on_board(world, text="Par: 18")


async def test_the_daily_puzzle_builds_a_streak_and_a_table(world):
    for days, streak in ((0, "1 day"), (1, "2 days"), (3, "1 day")):
        world.now = START + timedelta(days=days)
        caller = await world.call("Drip")
        jumps = world.store.boards.daily(world.now.date()).known_solution.split()
        await caller.press("d" + "".join(f"{jump}\r" for jump in jumps), "Solved in", f"Streak: {streak}")
        await caller.press("s", "1 Drip")
        await caller.press("qq", "Solved. Streak")
    assert len(world.store.users.find("Drip").boards) == 1


async def test_drawing_testing_and_publishing_a_board(world):
    await world.start(limits={"boards_per_caller": 1})
    caller = await on_board(world)
    await caller.press("newc4 d4 e4\rp", "Counted by diagonals")
    await caller.press("e4 e4\rsd4 e4\rt", "It can be solved")
    await caller.press("pstandard\r", "has that title")
    await caller.press("p", "Title:")
    await caller.press("../../x \x07#\r", "Published", "../../x #", "By Drip")
    [path] = world.folder.rglob("*.sam")
    assert path.parent == world.data / "published" and path.read_text().startswith(
        "Title: ../../x #\nBy: Drip@net\n"
    )
    other = await on_board(world, "Drop")
    other.type("n")
    other.send(b"\x1b[K")
    await other.press("x\rc4e4\r", "Solved in 1 move")
    await caller.press("ea1\rp", "Remove one first")
    await caller.press("q", "Leave without publishing?")
    await caller.press("y", "Samotnik: boards")
    await caller.press("x", "Remove your board")
    caller.type("y")
    await eventually(lambda: not path.exists())


async def test_the_sysop_can_turn_the_editor_off(world):
    await world.start(editor=False)
    caller = await on_board(world)
    await caller.press("ne\r", "Pawns: 32")
    assert b"Editor" not in caller.received


async def test_two_calls_of_one_account_play_one_board(world):
    first, second = await on_board(world), await on_board(world)
    await first.press("d2d4\r", "Pawns: 31")
    await second.see("Pawns: 31", "another call")
    await second.press("f3d3\r", "Pawns: 30")
    await first.see("Pawns: 30")
    await first.press("u", "Pawns: 31")
