import asyncio
import os
import subprocess
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from engine.fields import Field
from engine.samotnik.puzzle import Puzzle, parse_jumps
from tests.door.commands.in_process import complaint_of, output_of
from tests.support.processes import FLUTDOOR
from tests.support.world import START, account, eventually, finish, new_game, pour, solve

TINY = Puzzle(frozenset(Field(x, 0) for x in range(3)), frozenset({Field(0, 0), Field(1, 0)}), frozenset())


@pytest.fixture
async def admin(world):
    await world.start(real_time=True)

    async def run(*arguments, answer="y\n"):
        exit_code = 0 if answer.startswith("y") else 1
        words = ("admin", *arguments, "--data", world.data)
        return await asyncio.to_thread(output_of, *words, typed=answer, exit_code=exit_code)

    return run


async def test_a_rename_shows_everywhere_while_the_caller_is_on(world, admin):
    finish(world.store, new_game(world.store, "Drip", "Drop"))
    caller = await world.call("Drip")
    await admin("rename", "drip", "Trickle")
    await caller.see("Trickle")
    await caller.press("r", "1 Trickle")
    assert "Trickle@net" in await admin("users") and not world.store.users.find("Drip")
    assert "Trickle" in (world.data / "bulletins/scores.txt").read_text()
    assert "taken" in complaint_of("admin", "rename", "Trickle", "drop", "--data", world.data)


async def test_a_ban_ends_the_call_and_keeps_the_caller_out_until_lifted(world, admin):
    caller = await world.call("Drip")
    await admin("ban", "Drip")
    await caller.see("closed this account")
    await (await world.connect()).press("Drip\ropen sesame\r", "closed this account")
    await admin("unban", "Drip")
    await admin("password", "Drip", answer="y\nnew one\n")
    await (await world.connect()).log_in("Drip", "new one")


async def test_deleting_resigns_frees_the_name_and_leaves_the_rankings(world, admin):
    now = datetime.now(UTC)
    pour(world.store, new_game(world.store, "Drip", "Drop", now=now), *[min] * 4, now=now)
    doomed, other = await world.call("Drip"), await world.call("Drop")
    await other.press("f\r", "Waiting for Drip")
    await admin("delete", "Drip")
    await doomed.see("closed this account")
    await other.see("You win", "(deleted)")
    await (await (await world.connect()).sign_up("Drip")).press("f", "No games yet")
    assert [rating.person.name for rating in world.store.indexes.standings().top["turns"]] == ["Drop"]


async def test_games_posts_boards_and_seasons(world, admin):
    store, drip = world.store, account(world.store, "Drip")
    finish(store, new_game(store, "Drip", "Drop"))
    new_game(store, "Drip", "Drop", now=datetime.now(UTC))
    store.walls.post("main", drip.id, "Rude words", START)
    solve(store, drip, store.boards.publish(drip.person, "Rude title", TINY), parse_jumps("a1-c1"))
    player, reader = await world.call("Drip"), await world.call("Drop")
    await player.press("x", "game 2")
    await reader.press("w", "The wall", "Rude words")
    assert [len((await admin("games", *flags)).splitlines()) for flags in ([], ["--all"])] == [1, 2]
    await admin("end", 2)
    await player.see("called off")
    assert (await admin("posts")).startswith("main 1 ") and "Rude title" in await admin("boards")
    await admin("remove-post", "main", 1)
    await reader.see("Nothing here yet")
    await admin("remove-board", "rude title")
    assert await admin("boards") == "" and "Rude" not in (world.data / "bulletins/news.txt").read_text()
    await admin("season")
    await reader.press("qa", "Drip (Turns, season 1)")


async def test_void_takes_a_result_out_and_tells_a_player_on_any_screen(world, admin):
    finish(world.store, new_game(world.store, "Drip", "Drop"))
    caller = await world.call("Drip")
    await caller.press("r", "Rankings, season", "1516")
    assert "Nothing was changed" in await admin("void", 1, answer="n")
    await admin("void", 1)
    await caller.until(lambda: caller.shows("voided the result of game 1") and not caller.shows("1516"))
    assert "1516" not in (world.data / "bulletins/scores.txt").read_text()
    assert " void " in await admin("games", "--all")
    assert "no result that counts" in complaint_of("admin", "void", 1, "--data", world.data)
    assert "no such game" in complaint_of("admin", "void", 2, "--data", world.data)

    await caller.press("qf1\r", "The sysop has voided this", "result.")
    await eventually(lambda: not world.store.inboxes.notices(account(world.store, "Drip").id))
    await (await world.call("Drop")).see("voided the result of game 1")


async def test_reopen_lets_a_caller_who_ran_out_of_time_play_on(world, admin):
    game = pour(world.store, new_game(world.store, "Drip", "Drop"), *[min] * 4)
    assert "no time-out" in complaint_of("admin", "reopen", 1, "--data", world.data)
    assert world.store.games.settle(game.id, START + timedelta(days=8)).result
    caller = await world.call("Drip")
    await caller.press("f1\r", "Drop wins")
    await admin("reopen", 1)
    await caller.see("reopened game 1", "Resign")
    await caller.press("c3\r", "Waiting for Drop")
    assert world.store.indexes.standings().top["turns"] == []


async def test_the_sysop_takes_a_reserved_name_by_renaming(world, admin):
    caller = await world.connect()
    await caller.see("Name:")
    await caller.press("Sysop\r", "kept for the sysop")
    await caller.sign_up("Drip")
    await admin("rename", "Drip", "Sysop")
    await (await world.connect()).log_in("sysop")


async def test_a_restore_frees_a_game_number_without_trapping_the_caller_on_that_board(world, admin):
    drip, drop = await world.call("Drip"), await world.call("Drop")
    await admin("backup", world.folder / "backup.zip")
    await drip.press("fc1", "Flut: game 1")
    await drip.press("r", "Resign")
    await admin("restore", world.folder / "backup.zip")
    await drop.see("restored a backup")
    await drop.press("fc1", "Flut: game 1")
    await drip.see("Main menu", "restored a backup")
    await drip.press("fc1", "Flut: game 2")
    assert world.store.games.get(1).running


@pytest.mark.parametrize(
    "task",
    [
        ("ban", "Drip"),
        ("delete", "Drip"),
        ("password", "Drip"),
        ("end", 1),
        ("season",),
        ("remove-post", "main", 1),
    ],
)
async def test_anything_destructive_asks_first(world, admin, task):
    world.store.walls.post("main", new_game(world.store, "Drip", "Drop").origin.host, "Hello", START)
    await eventually(lambda: not world.store.has_events())
    with world.store.transaction():  # waits for the rest of the change that has emptied the outbox
        before = {path: path.read_bytes() for path in world.data.rglob("*.json")}
    assert "[y/N] Nothing was changed" in await admin(*task, answer="")
    assert before == {path: path.read_bytes() for path in world.data.rglob("*.json")}


async def test_a_restore_puts_everything_back_under_a_caller_and_keeps_what_it_replaced(world, admin):
    now, backup = datetime.now(UTC), world.folder / "backup.zip"
    game = pour(world.store, new_game(world.store, "Drip", "Drop", now=now), "a1", now=now)
    await admin("backup", backup)
    pour(world.store, game, "b2", now=now)
    caller, newcomer = await world.call("Drip"), await world.call("Spill")
    await caller.press("x", "poured b2")
    await admin("restore", backup, answer="n")
    await admin("restore", backup)
    await caller.see("Main menu", "restored a backup")
    await caller.press("f\r", "Waiting for Drop")
    await newcomer.hung_up_on()
    assert world.store.games.get(1) == game and not world.store.users.find("Spill")
    await admin("restore", next(world.data.glob("before-restore-*.zip")))
    assert len(world.store.games.get(1).moves) == 2
    assert "All is well" in await asyncio.to_thread(output_of, "check", "--data", world.data)
    assert "File exists" in complaint_of("admin", "backup", backup, "--data", world.data)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("../x.json", "", "no part of"), ("games/1.json", '{"format": 3}', "newer")],
)
def test_a_strange_backup_is_refused_whole(tmp_path, name, content, cause):
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as archive:
        archive.writestr("flutdoor-backup", "")
        archive.writestr(name, content)
    assert cause in complaint_of(
        "admin", "restore", tmp_path / "backup.zip", "--yes", "--data", tmp_path / "data"
    )
    assert not (tmp_path / "data").exists()


def test_rebuild_mends_lost_names(store):
    user = account(store, "Drip")
    next((store.folder.root / "names").iterdir()).unlink()
    assert "admin rebuild" in output_of("check", "--data", store.folder.root, exit_code=1)
    output_of("admin", "rebuild", "--data", store.folder.root)
    assert store.users.find("Drip") == user


def test_a_password_in_another_encoding_is_refused(store):
    user = account(store, "Drip")
    command = [*FLUTDOOR, "admin", "password", "Drip", "--yes", "--data", store.folder.root]
    strict = {**os.environ, "PYTHONIOENCODING": "utf-8:strict"}  # as in most locales
    result = subprocess.run(command, input="Kübel\n".encode("cp437"), capture_output=True, env=strict)
    assert result.returncode == 2 and b"printable characters" in result.stderr
    assert store.users.get(user.id) == user
