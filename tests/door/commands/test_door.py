import asyncio
import json
import os
import signal
import socket
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from tests.support.processes import FLUTDOOR, door32, exit_code, flutdoor, refusal, running, workers_of
from tests.support.systems import WINDOWS, is_running, needs_signals, not_on_windows
from tests.support.world import START, eventually, free_port, new_game, open_store


def bbs_seat(store, alias, number=7, real_name="Test Caller"):
    return Seat(store.users.admit(HostIdentity("bbs", alias, real_name, number), START).person)


def bbsdev(folder, logoff=""):
    lines = f"1.0|stdio||Kübel|k7|80|24|Y|N||{logoff}|UTF-8|de-DE|B|B|S|50|1|N".split("|")
    (folder / "BBSDEV.DRP").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return folder / "BBSDEV.DRP"


async def test_over_pipes_straight_to_the_menu_in_cp437_with_the_time_left(doors):
    (doors.folder / "config.toml").write_text("someone else's")
    caller = await doors.over_pipes(door32(doors.folder, "Kübel").parent)
    await caller.see("Main menu", "45 min Kübel")
    await caller.press("q", "Goodbye")
    assert await exit_code(caller.process) == 0 and caller.received.endswith(b"\x1b[0m\r\n")
    assert "Kübel@bbs by door on ansi" in (doors.data / "flutdoor.log").read_text("utf-8")


async def test_a_pty_is_made_raw_and_restored(doors):
    termios = pytest.importorskip("termios", reason="Windows has no ptys")
    caller = await doors.over_pty(door32(doors.folder, "Drip"))
    await caller.see("Main menu")
    assert not termios.tcgetattr(caller.tty)[3] & (termios.ECHO | termios.ICANON)
    await caller.press("sd2d4\r\0", "Pawns: 31")
    caller.type("qq")
    assert await exit_code(caller.process) == 0
    assert termios.tcgetattr(caller.tty)[3] & termios.ECHO


async def test_a_door_follows_its_ptys_size(doors):
    termios = pytest.importorskip("termios", reason="Windows has no ptys")
    caller = await doors.over_pty(door32(doors.folder, "Drip"), "--terminal", "utf8", kind="utf8")
    await caller.see("Main menu")
    caller.terminal.resize((100, 30))
    termios.tcsetwinsize(caller.tty, (30, 100))
    caller.process.send_signal(signal.SIGWINCH)
    await caller.until(lambda: "Q Quit" in caller.terminal.lines[29])


@pytest.mark.parametrize("blocking", [True, False])
async def test_an_inherited_socket_is_used_alone_and_left_as_found(doors, blocking):
    caller = await doors.over_socket("Drip", blocking=blocking)
    await caller.press("sd2d4\r", "Pawns: 31")
    await caller.press("qq", "Goodbye")
    assert await exit_code(caller.process) == 0 and caller.process.stdout.read() == b""
    assert WINDOWS or os.get_blocking(caller.socket.fileno()) == blocking
    caller.socket.send(b"Back on the BBS")
    await caller.see("Back on the BBS")


@pytest.mark.parametrize("flags", [[], ["--telnet"]])
async def test_raw_telnet_commands_on_a_socket_are_not_keys(doors, flags):
    caller = await doors.over_socket("Drip", *flags)
    window_size_with_a_q = b"\xff\xfa\x1f\0Q\0\x18\xff\xf0"
    caller.send(window_size_with_a_q + b"\xff\xfa\x27qq\xff\xf0s")
    await caller.see("Pawns: 32")


async def test_utf8_is_read_from_a_host_that_is_sent_cp437_and_a_useless_handle_is_logged(doors):
    caller = await doors.over_pipes(door32(doors.folder, "Drip", handle=77))
    await caller.press("wp", "Post")
    caller.send("żółw\r".encode())
    store = open_store(doors.data)
    await eventually(lambda: store.walls.get("main").posts)
    assert store.walls.get("main").posts[0].text == "żółw"
    assert "socket 77 cannot be used (the BBS has passed on no socket of that number); using stdio" in (
        doors.data / "flutdoor.log"
    ).read_text("utf-8")


@pytest.mark.parametrize(("encoding", "kind"), [("ISO-8859-1", "amiga"), ("US-ASCII", "plain")])
async def test_bbsdevs_encoding_chooses_the_terminal_and_the_sysops_language_outranks_its(
    doors, encoding, kind
):
    drop_file = bbsdev(doors.folder, "")
    drop_file.write_text(drop_file.read_text("utf-8").replace("UTF-8", encoding), "utf-8")
    (doors.folder / "config.toml").write_text('language = "pl"')
    caller = await doors.over_pipes(drop_file, "--config", "config.toml", kind=kind)
    await caller.see("Samotnik", "Kübel" if kind == "amiga" else "Kuebel", "Ranking")
    assert (b"\x1b" in caller.received) == (kind == "amiga")
    assert not caller.shows("Rangliste")


async def test_connecting_back(doors):
    caller = await doors.calling_back(door32(doors.folder, "Drip"))
    await caller.press("s", "Pawns: 32")
    await caller.hang_up()
    assert await exit_code(caller.process) == 0


@pytest.mark.parametrize(
    ("ansi", "flags", "kind"),
    [
        (0, [], "plain"),
        (1, ["--terminal", "petscii"], "petscii"),
        (0, ["--terminal", "utf8", "--size", "40x24", "--io", "stdio"], "utf8"),
    ],
)
async def test_the_host_and_the_flags_choose_the_terminal(doors, ansi, flags, kind):
    caller = await doors.over_pipes(door32(doors.folder, "Drip", ansi=ansi), *flags, kind=kind)
    await caller.press("s", "Pawns: 32")
    assert max(map(len, caller.text.splitlines())) <= (40 if flags else 72)


async def test_bbsdev_from_the_environment_gives_encoding_language_and_the_end_of_the_call(doors):
    logoff = (datetime.now(UTC) + timedelta(seconds=7)).strftime("%Y-%m-%dT%H:%M:%SZ")
    caller = await doors.over_pipes(
        None, kind="utf8", env={**os.environ, "BBSDEV_DRP": str(bbsdev(doors.folder, logoff))}
    )
    await caller.see("Hauptmenü", "Kübel", "noch 1 Minute")
    await caller.see("Deine Zeit ist um")
    assert await exit_code(caller.process) == 0


@pytest.mark.parametrize(
    "how", ["pipe", "pty", *(pytest.param(name, marks=needs_signals) for name in ("SIGHUP", "SIGTERM"))]
)
async def test_any_hang_up_exits_0_with_the_move_kept_and_no_process_left(doors, how):
    store = open_store(doors.data)
    new_game(store, bbs_seat(store, "Drip"), *["hard"] * 5, size=16, now=datetime.now(UTC))
    caller = await (doors.over_pty if how == "pty" else doors.over_pipes)(door32(doors.folder, "Drip"))
    await caller.press("xh8\r", "Flut: game 1")
    workers = []
    await eventually(lambda: workers.extend(workers_of(caller.process.pid)) or workers)
    if how in ("pipe", "pty"):
        await caller.hang_up()
    else:
        caller.process.send_signal(signal.Signals[how])
    assert await exit_code(caller.process) == 0
    assert store.games.get(1).moves[0].move == "h8" and store.presence.visits() == []
    assert not is_running(workers[0])


async def test_a_hang_up_ends_the_door_even_while_another_process_holds_the_lock(doors):
    caller = await doors.over_pipes(door32(doors.folder, "Drip"))
    await caller.press("s", "Pawns: 32")
    with open_store(doors.data).folder.transaction():
        await caller.press("d2d4", "Jump: d2d4")
        caller.type("\r")
        await caller.hang_up()
        assert await exit_code(caller.process) == 0


def test_keys_before_the_end_of_input_are_still_played(tmp_path):
    command = [*FLUTDOOR, "door", door32(tmp_path, "Drip", ansi=0), "--data", tmp_path / "data"]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as door:
        door.stdin.write(b"s")
        assert any(b"Pawns: 32" in line for line in door.stdout)  # a busy machine takes long to get here
        output, _ = door.communicate(b"d2d4\n")
    assert door.returncode == 0 and b"Pawns: 31" in output


def test_a_cut_off_drop_file_is_named_to_caller_and_sysop(tmp_path):
    (tmp_path / "DOOR32.SYS").write_text("2\n-1\n38400\n")
    result = flutdoor("door", tmp_path, "--data", tmp_path / "data")
    told = (result.stdout, result.stderr, (tmp_path / "data/flutdoor.log").read_text("utf-8"))
    assert result.returncode == 2 and all("DOOR32.SYS, line 4" in text for text in told)
    both = subprocess.run(result.args, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert both.stdout.count("line 4") == 1
    assert "does not answer" in refusal("door", door32(tmp_path, "Drip"), "--connect", free_port())


@not_on_windows("Wine cannot use an inherited Winsock handle")
def test_a_caller_on_an_inherited_socket_is_told_too(tmp_path):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        (tmp_path / "DOOR32.SYS").write_text(f"2\n{theirs.fileno()}\n38400\n")
        assert "line 4" in refusal("door", tmp_path, "--data", tmp_path / "data", pass_fds=[theirs.fileno()])
        assert b"DOOR32.SYS, line 4" in ours.recv(1000, socket.MSG_DONTWAIT)


async def test_no_password_from_a_drop_file_is_kept(doors):
    fields = "COM1:|38400|8|1|38400|Y|Y|Y|Y|Test Caller||||S3CRETPW|50|1|01/01/26|2700|45|GR|24"
    (doors.folder / "door.sys").write_text(fields.replace("|", "\n"))
    caller = await doors.over_pipes(doors.folder / "DOOR.SYS")
    await caller.see("Test Caller")
    caller.type("q")
    await exit_code(caller.process)
    assert not any(b"S3CRET" in path.read_bytes().upper() for path in doors.data.rglob("*") if path.is_file())


async def test_a_door_caller_never_lands_in_a_telnet_account_but_can_set_a_password(doors, world):
    await world.start(real_time=True)
    await (await world.call("Drip")).press("sd2d4\r", "Pawns: 31")
    door = await doors.over_pipes(door32(doors.folder, "Drip"))
    await door.press("s", "Pawns: 32")
    await door.press("qo", "Drip@net")
    telnet = await world.connect()
    await telnet.press("Drip@bbs\r", "has no password")
    await door.press("qcppw\rpw\r", "password is changed", "Drip@bbs")
    await telnet.press("Drip@bbs\rpw\rs", "Pawns: 32")


def test_status_is_one_line_or_nothing(tmp_path, store):
    status = ("status", door32(tmp_path, "Drip"), "--data", store.folder.root)
    assert flutdoor(*status).stdout == "" and not store.folder.root.exists()
    new_game(store, "Drop", bbs_seat(store, "Drip"), now=datetime.now(UTC))
    assert flutdoor(*status).stdout == ""
    new_game(store, bbs_seat(store, "Drip"), "Drop", now=datetime.now(UTC))
    assert flutdoor(*status).stdout == "Flut: Your turn in 1 game (#2)\n"


async def test_eight_doors_and_a_telnet_caller_share_one_store(doors, world):
    """Five doors play a game with the telnet caller; three more all drive one computer opponent."""
    await world.start(real_time=True)
    names, now = [f"Node {number}" for number in range(1, 7)], datetime.now(UTC)
    seats = [bbs_seat(world.store, name, number, name) for number, name in enumerate(names, 1)]
    new_game(world.store, *seats[:5], "Drip", size=8, now=now)
    new_game(world.store, seats[5], "easy", size=16, now=now)
    files = [door32(doors.folder, name, number, name) for number, name in enumerate(names, 1)]
    nodes = [await doors.over_pipes(file) for file in files + files[5:] * 2]
    players, twins = [*nodes[:5], await world.call("Drip")], nodes[5:]
    await twins[0].press("cs", "Letters")
    await eventually(lambda: world.store.users.get(seats[5].person.id).preferences.seat_letters)
    await twins[0].press("q", "Main menu")
    for caller in players + twins:
        await caller.press("f1\r", "Flut: game")

    async def play(seat, caller):
        for row in (1, 3):
            await caller.see("Your turn")
            await caller.press(f"{'abcdef'[seat]}{row}\r", f"poured {'abcdef'[seat]}{row}")

    def is_current(twin, pours):
        return twin.shows("Your turn") and twin.text.count("A_") == pours

    async def race():
        for turn in range(1, 4):
            game = world.store.games.get(2)
            for twin in twins:
                await twin.see("Your turn", *(f"poured {move.move}" for move in game.moves[-1:]))
                # The computer may repeat its bucket, so count the caller's own pours too.
                await twin.until(lambda twin=twin, turn=turn: is_current(twin, turn - 1))
            empty = min(field for field in game.position.legal_pours(1) if not game.position[field].seat)
            twins[turn - 1].type(f"{empty}\r")
            await eventually(lambda turn=turn: len(world.store.games.get(2).moves) >= 2 * turn)

    await asyncio.gather(race(), *(play(seat, caller) for seat, caller in enumerate(players)))
    for caller in players:
        await caller.see(*(f"poured {column}3" for column in "bcdef"))
    assert [move.seat for move in world.store.games.get(2).moves] == [1, 2] * 3
    assert len(json.loads((world.data / "games/1.json").read_text("utf-8"))["moves"]) == 12
    assert len(world.store.presence.visits()) == 7
