"""A caller on a linked board, through a real door."""

import asyncio
import signal
import subprocess
import sys
from datetime import UTC, datetime
from fnmatch import fnmatch

import pytest
from msgspec.structs import replace

from door.ways.link import carried_call
from door.ways.link.cache import Cache
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from tests.door.test_quick_start import modules_in
from tests.support.processes import FLUTDOOR, door32, exit_code, flutdoor, running
from tests.support.world import eventually, new_game, open_store

# A door whose patience is short, so that a test need not wait.
HASTY = """
import sys
from door.cli import main
from door.ways.link import relay
relay.RETRY_FOR_SECONDS = 0.5
relay.ANSWER_SECONDS = relay._UNANSWERED_KEY_SECONDS = relay._UNANSWERED_PING_SECONDS = 1
relay._TICK_SECONDS = relay._SECONDS_BETWEEN_TRIES = 0.1
sys.exit(main())
"""


async def test_what_the_bbs_knows_goes_along_and_a_rename_keeps_the_account(league):
    board = await league.member("north")
    (board.folder / "config.toml").write_text('language = "de"')
    drop_file = door32(board.folder, "Drip", real_name="Dora Tropf", minutes=12)
    caller = await board.over_pipes(drop_file, "--config", "config.toml", size=(40, 20))
    await caller.see("Hauptmenü", "12 Min. Drip")
    caller.send(b"\xff\xfa\x27qq\xff\xf0wp" + "żółw\r".encode())
    store = league.world.store
    await eventually(lambda: store.walls.get("main").posts)
    (post,) = store.walls.get("main").posts
    assert (post.text, post.person.address) == ("żółw", "Drip@north")

    await board.call("Tropfen", real_name="Dora Tropf")
    assert store.users.get(post.person.id).person.address == "Tropfen@north"
    assert not (board.data / "users").exists()


async def test_one_key_leads_to_the_boards_own_game_and_back(league):
    board = await league.member("north")
    caller = await board.call("Drip")
    await caller.press("sd2d4\r", "Pawns: 31")
    for _ in range(2):
        await caller.press("q", "B Own BBS")
        await caller.press("b", "B All BBSes")
        await caller.press("s", "Pawns: 32")
        await caller.press("q", "B All BBSes")
        await caller.press("b", "B Own BBS")
        await caller.press("s", "Pawns: 31")
    await caller.press("q", "Main menu")
    await caller.press("q", "Goodbye")
    assert await exit_code(caller.process) == 0


async def test_after_a_cut_the_caller_is_back_in_the_middle_of_what_they_typed(league):
    wire = await league.wire()
    board = await league.member("north", wire.port)
    caller = await board.call("Drip")
    await caller.press("wpHello fro", "Hello fro")
    wire.cut()
    await caller.until(lambda: b"Hold the line" in caller.received)
    await caller.see("Hello fro")
    await caller.press("m afar\r", "Hello from afar")
    await eventually(lambda: league.world.store.walls.get("main").posts)
    assert b"Hello" not in wire.seen and board.membership.secret.encode() not in wire.seen


async def test_a_link_that_goes_silent_ends_in_the_boards_own_game(league, monkeypatch):
    monkeypatch.setattr(carried_call, "HELD_SECONDS", 0.1)
    wire = await league.wire()
    board = await league.member("north", wire.port)
    board.program = [sys.executable, "-c", HASTY]
    caller = await board.call("Drip")
    quitter = await board.call("Dew", "--terminal", "utf8", number=9, kind="utf8")
    await caller.press("sd2d4\r", "Pawns: 31")
    wire.is_dead = True
    caller.type("u")
    await quitter.press("s", "The link to the other BBSes has broken")
    assert quitter.brackets_pastes
    await quitter.press("q")
    await quitter.until(lambda: not quitter.brackets_pastes)
    await caller.see("The hub is out of reach. Your moves are saved there.", "B All BBSes")
    await league.nobody_is_on()

    late = await board.over_pipes(door32(board.folder, "Drop", number=8))
    late.type("s")  # typed ahead, while the hub is being called
    await late.see("Pawns: 32")
    assert b"The hub does not answer" in late.received
    await eventually(lambda: "does not answer" in (board.data / "flutdoor.log").read_text())

    wire.is_dead = False
    await caller.press("b", "B Own BBS")
    await caller.press("s", "Pawns: 31")


async def test_a_hub_that_stops_is_called_again_and_the_caller_need_not_wait(league):
    board = await league.member("north")
    stays = await board.call("Drip")
    leaves = await board.call("Drop", "--terminal", "utf8", number=8, kind="utf8")
    await stays.press("s", "Pawns: 32")
    await league.stop()
    await leaves.see("Hold the line")
    assert leaves.brackets_pastes is False
    leaves.type("q")
    assert await exit_code(leaves.process) == 0
    await stays.see("Hold the line")
    await league.start()
    await stays.see("Pawns: 32")


async def test_a_banned_or_unlinked_caller_keeps_their_own_boards_game(league):
    board, other = await league.member("north"), await league.member("south")
    drip, drop, dew = await board.call("Drip"), await board.call("Drop", number=8), await other.call("Dew")
    store = league.world.store
    store.users.update(store.users.find("Drop@north").id, lambda user: replace(user, banned=True))
    await drop.see("The hub has closed your account", "B All BBSes")
    store.links.unlink("north")
    await drip.see("no longer linked", "B All BBSes")
    await dew.press("o", "1 caller from south")
    await dew.until(lambda: not dew.shows("north"))


@pytest.mark.parametrize("how", ["pipe", "pty"])
async def test_a_pty_is_followed_and_restored_and_a_hang_up_frees_the_hub_at_once(league, how):
    if how == "pty":
        termios = pytest.importorskip("termios", reason="Windows has no ptys")
    board = await league.member("north")
    caller = await (board.over_pipes if how == "pipe" else board.over_pty)(door32(board.folder, "Drip"))
    await caller.press("s", "Pawns: 32")
    if how == "pipe":
        await caller.hang_up()
    else:
        caller.terminal.resize((100, 30))
        termios.tcsetwinsize(caller.tty, (30, 100))
        caller.process.send_signal(signal.SIGWINCH)
        await caller.until(lambda: "Help" in caller.terminal.lines[29])
        caller.process.send_signal(signal.SIGHUP)
    assert await exit_code(caller.process) == 0
    if how != "pipe":
        assert termios.tcgetattr(caller.tty)[3] & termios.ECHO
    await league.nobody_is_on()  # sooner than a broken link's call is given up


async def test_status_tells_of_both_games_and_remembers_while_the_hub_is_slow(league):
    await league.start(real_time=True)
    wire = await league.wire()
    board = await league.member("north", wire.port)
    caller = await board.call("Drip")
    hub, own = league.world.store, open_store(board.data)
    now = datetime.now(UTC)
    new_game(hub, Seat(hub.users.find("Drip@north").person), "Drop", now=now)
    await caller.hang_up()  # at which the hub sends a last report
    await exit_code(caller.process)

    async def status():
        words = ("status", door32(board.folder, "Drip"), "--data", board.data)
        return (await asyncio.to_thread(flutdoor, *words)).stdout

    new_game(hub, Seat(hub.users.find("Drip@north").person), "Dew", now=now)
    wire.delay = 0.2
    assert await status() == "Flut: Your turn in 1 game (#1) (last known)\n"
    await eventually(
        lambda: "2 games" in Cache(str(board.data)).status(HostIdentity("bbs", "Drip", number=7))
    )
    wire.delay = 0
    new_game(own, Seat(own.users.admit(HostIdentity("bbs", "Drip", number=7), now).person), "Dew", now=now)
    assert (await status()).replace(
        " (last known)", ""
    ) == "Flut: Your turn in 2 games (#1 #2); own BBS: Your turn in 1 game (#1)\n"


async def test_a_linked_door_loads_no_game(league):
    board = await league.member("north")
    door = [sys.executable, "-v", *FLUTDOOR, "door", door32(board.folder, "Drip"), "--data", board.data]

    def until_the_menu():
        with running(
            door, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            output = b""
            while b"Main menu" not in output:
                more = process.stdout.read1()
                assert more, output[-1000:]
                output += more
        return output

    loaded = modules_in(await asyncio.to_thread(until_the_menu))
    assert "door.ways.link.relay" in loaded
    heavy = (
        "asyncio",
        "logging",
        "cryptography",
        "engine.flut*",
        "engine.service*",
        "screens.ui*",
        "screens.session*",
        "screens.terminal*",
    )
    assert [name for name in loaded if any(fnmatch(name, pattern) for pattern in heavy)] == []
