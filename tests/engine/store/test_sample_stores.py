"""What each store format holds must open, whole, in every later version. Never edit a sample."""

import io
import json
import shutil
import subprocess
import sys
import tarfile
import threading
import zipfile
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import pytest

from engine import passwords
from engine.club import solitaire
from engine.club.identity import HostIdentity
from engine.errors import Refused
from engine.flut.game import Origin
from engine.samotnik.puzzle import chains
from engine.store import backup, health
from tests.support.disks import contents, killed_at_each_step, room_for_only
from tests.support.processes import door32, running
from tests.support.world import (
    START,
    account,
    clocks_at,
    eventually,
    new_game,
    open_store,
    pour,
    problems,
)

SAMPLES = Path(__file__).with_name("sample_stores")
FORMAT_1_RELEASE = "1e6ea43"


@pytest.fixture
def format_1(tmp_path):
    return shutil.copytree(SAMPLES / "format-1", tmp_path / "data")


def formats(root):
    return {json.loads(path.read_bytes())["format"] for path in root.rglob("*.json")}


def upgrade(root):
    with open_store(root).transaction():
        pass


@cache  # a real hash is slow
def opens_with_sesame(stored):
    return passwords.matches("open sesame", stored)


def assert_holds_the_sample(store):
    assert (problems(store), list(health.unclaimed(store))) == ([], [])
    user = store.users.find("trickle")
    assert opens_with_sesame(user.password)
    assert store.users.renamed().names == {user.id: "Trickle"}
    assert (user.preferences.language, user.preferences.animation, user.lesson_taken) == ("pl", False, True)
    assert user.preferences.terminals == {"telnet syncterm ansi": "amiga"}
    assert store.users.recognise(HostIdentity("bbs", "KÜBEL", "Test Caller", 7)).name == "Kübel"
    assert store.users.find("spill@north").password is None

    ended, running, waiting = store.games.of(user)[0]
    assert (ended.result.winners, ended.position.winners()) == ((1,), [1])
    assert ended.origin == Origin("caller", user.id)
    assert waiting.seat(2).invited and waiting.open_seats() == [3]
    assert (running.pace, running.settings.direction, running.seat(3).computer) == ("daily", "x", "hard")
    assert [move.move for move in running.moves] == ["c3"]

    standings = store.indexes.standings()
    assert (standings.season, standings.champions[0].rating.points) == (2, 1516)
    posts = store.walls.get("main").posts + store.walls.get("2").posts
    assert [post.text for post in posts] == ["Grüße", "Good luck"]

    standard, day = store.boards.get("standard"), date(2026, 3, 23)
    assert chains(solitaire.attempt(user, standard)) == ["d2-d4", "f3-d3"]
    assert solitaire.progress(user, standard).fewest_moves == 18
    assert store.solitaire.records()[standard.puzzle.fingerprint()].moves == 18
    assert (solitaire.streak(user, day), len(store.solitaire.daily(day))) == (1, 1)
    published = [board for board in store.boards.boards()[0] if board.author]
    assert [(board.title, board.author.name) for board in published] == [("Tiny", "Kübel")]


def assert_holds_the_backup(store):
    assert (problems(store), list(health.unclaimed(store))) == ([], [])
    # Names that sign-up now refuses, and a game that would now be too short to count.
    strauss, tom, _ = (store.users.find(name) for name in ("Strauß", "Tºm", "Sysop"))
    assert opens_with_sesame(tom.password)
    assert store.games.get(3).rated
    assert store.games.get(2).origin == Origin("rematch", strauss.id, 1)
    ratings = {rating.person.name: rating.points for rating in store.indexes.standings().top["turns"]}
    assert (ratings["Strauß"], ratings["Tºm"]) == (1516, 1468.74)

    first = store.users.recognise(HostIdentity("bbs", "Renamed", "Test Caller", 7))
    second = store.users.recognise(HostIdentity("bbs", "Drip"))
    assert (first.host_number, second.host_number) == (7, 8)
    assert store.users.recognise(HostIdentity("bbs", "Renamed", key="k-1")).name == "Spill"
    assert [len(game.moves) for game in store.games.of(first)[0]] == [2]
    assert [solve.person for solve in store.solitaire.records().values()] == [first.person]
    assert store.walls.get("main").posts[0].person.id in store.users.renamed().deleted


def test_format_1_can_be_read_where_it_cannot_be_upgraded(format_1):
    before = contents(format_1)
    with room_for_only(0):
        assert_holds_the_sample(open_store(format_1))
    assert contents(format_1) == before


def test_the_first_change_upgrades_all_and_keeps_a_backup_of_the_old(format_1):
    store, before = open_store(format_1), contents(format_1)
    account(store, "Newcomer")
    assert formats(format_1) == {2}
    assert backup.read_backup(format_1 / "before-format-2.zip").store == before
    assert_holds_the_sample(store)
    assert store.users.recognise(HostIdentity("bbs", "Other alias", "Test Caller", 7)).name == "Kübel"
    with pytest.raises(Refused, match="name_alike"):
        account(store, "Trick1e")
    standings = store.indexes.standings()
    store.rebuild()
    assert store.indexes.standings() == standings


async def test_the_first_call_after_an_upgrade_replaces_the_old_bulletins(format_1, doors):
    bulletin = format_1 / "bulletins/news.txt"
    bulletin.parent.mkdir()
    bulletin.write_text("@HANGUP@")
    caller = await doors.over_pipes(door32(doors.folder, "Kübel"))
    await caller.see("Main menu")
    await eventually(lambda: "Trickle" in bulletin.read_text())


def test_a_game_of_format_1_plays_on_however_long_the_board_was_off(format_1):
    later = START + timedelta(days=200)
    store = open_store(format_1, lambda: clocks_at(later))
    assert [move.move for move in pour(store, store.games.get(2), "a1", now=later).moves] == ["c3", "a1"]


def test_format_1_opens_whole_after_a_kill_at_any_point_of_the_upgrade(format_1):
    seen = []
    for root in killed_at_each_step(format_1, upgrade):
        seen.append(formats(root))
        assert_holds_the_sample(open_store(root))
        upgrade(root)
        assert formats(root) == {2}
        assert_holds_the_sample(open_store(root))
    assert {1} in seen and {1, 2} in seen and {2} in seen


def test_a_damaged_file_is_left_as_it_is_and_stops_no_upgrade(format_1):
    (format_1 / "games/2.json").write_text('{"format": 1}')
    upgrade(format_1)
    store = open_store(format_1)
    assert problems(store) == ["games/2.json"]
    shutil.copy(SAMPLES / "format-1/games/2.json", format_1 / "games")
    assert pour(store, store.games.get(2), "a1").running


def test_a_backup_of_format_1_is_restored_whole_or_not_at_all_whenever_it_is_killed(store):
    def restore(root):
        open_store(root).restore(backup.read_backup(SAMPLES / "format-1-backup.zip").store)

    game, outcomes = pour(store, new_game(store, "Trickle", "easy"), "a1"), set()
    for root in killed_at_each_step(store.folder.root, restore):
        health.try_writing(open_store(root))  # as the next process to take the lock would
        after = open_store(root)
        restored = after.users.find("Trickle") is None
        outcomes.add(restored)
        if restored:
            assert_holds_the_backup(after)
        else:
            assert (after.games.get(1), problems(after)) == (game, [])
        assert formats(root) == {2}
    assert outcomes == {False, True}


async def test_a_game_that_format_1_had_not_yet_counted_is_counted_once(world):
    with zipfile.ZipFile(SAMPLES / "format-1-backup.zip") as archive:
        archive.extractall(world.data)
    await world.call("Sysop")
    await eventually(lambda: len(world.store.indexes.standings().news) > 2)
    assert [report.game for report in world.store.indexes.standings().news] == [4, 3, 1]
    assert_holds_the_backup(world.store)


@pytest.fixture(scope="module")
def old_release(tmp_path_factory):
    """Runs a command of the program that wrote format 1."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    packed = subprocess.run(["git", "archive", FORMAT_1_RELEASE], cwd=SAMPLES.parents[3], capture_output=True)
    if packed.returncode:
        pytest.skip("needs the project's git history")
    source = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(source)

    def run(*arguments, keys=""):
        command = [sys.executable, "-m", "door", *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with running(command, cwd=source, bufsize=0, **pipes) as process:
            watchdog = threading.Timer(60, process.kill)
            watchdog.start()
            process.stdin.write(keys.encode())
            # A door leaves soon after its input ends, which on a busy machine is before it has refused.
            output = b""
            while keys and b"newer version" not in output and (data := process.stdout.read(4096)):
                output += data
            output += process.communicate()[0]
            watchdog.cancel()
        return output.decode("cp437")

    return run


def test_the_old_release_refuses_an_upgraded_store_and_leaves_it_untouched(format_1, old_release, tmp_path):
    def documents():
        return {name: data for name, data in contents(format_1).items() if name.endswith(".json")}

    data = "--data", format_1
    assert "Trickle@net" in old_release("admin", "users", *data)
    upgrade(format_1)
    before = documents()
    for alias in ("Kübel", "Renamed"):
        assert "newer version" in old_release("door", door32(tmp_path, alias), *data, keys="fc1a1\r")
    for task in (["end", 2], ["ban", "Trickle"], ["season"], ["rebuild"], ["remove-post", "main", 1]):
        assert "newer flutdoor" in old_release("admin", *task, "--yes", *data), task
    assert "newer flutdoor" in old_release("check", *data)
    assert documents() == before


def test_a_newcomer_through_an_old_door_starts_no_game_and_keeps_the_account(format_1, old_release, tmp_path):
    upgrade(format_1)
    dropfile = door32(tmp_path, "Newcomer", 99, "Other Caller")
    assert "newer version" in old_release("door", dropfile, "--data", format_1, keys="fc1")
    store, caller = open_store(format_1), HostIdentity("bbs", "Newcomer", "Other Caller", 99)
    assert store.users.admit(caller, START).id == store.users.find("Newcomer@bbs").id
    assert store.indexes.games().last == 3
    assert_holds_the_sample(store)


def test_an_old_game_against_the_computer_waits_for_its_caller(format_1):
    path = format_1 / "games/2.json"
    old = json.loads(path.read_text())
    old["seats"][1] = {"computer": "easy"}
    path.write_text(json.dumps(old))
    upgrade(format_1)
    store = open_store(format_1)
    assert store.indexes.games().solo == (2,)
    assert store.games.settle(2, START + timedelta(days=365)).running
