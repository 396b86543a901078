import importlib.metadata
import json
import os
import socket
import struct
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest

from engine.samotnik.puzzle import parse_jumps
from engine.store.boards import OUR_BOARDS
from tests.door.commands.in_process import complaint_of, output_of
from tests.support.caller import PATIENCE, Caller
from tests.support.processes import exit_code, flutdoor, refusal, serving
from tests.support.systems import WINDOWS, not_on_windows, press_ctrl_c
from tests.support.world import account, finish, new_game

ROOT = Path(__file__).parents[3]
RECORD = {"width": 3, "height": 3, "direction": "n", "borders": True, "players": 2}
MOVES = [[1, "b2"], [2, "a2"], [1, "b2"], [2, "a2"], [1, "b2"]]


def written(path, text):
    path.write_text(text if isinstance(text, str) else json.dumps(text))
    return path


def test_a_polish_name_goes_whole_into_a_pipe(store):
    account(store, "Żółć")
    assert "Żółć@net" in flutdoor("admin", "users", "--data", store.folder.root).stdout


@not_on_windows("there a pipe gets UTF-8, whatever the locale")
def test_an_ascii_locale_stops_no_command_with_a_traceback(tmp_path, store):
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    account(store, "Kübel")
    assert r"K\xfcbel" in flutdoor("admin", "users", "--data", store.folder.root, env=ascii_only).stdout
    if sys.platform == "linux":  # elsewhere file names do not follow the locale
        (tmp_path / "config.toml").write_text('data = "Kübel"', "utf-8")
        assert "set LC_ALL" in refusal("export", 1, cwd=tmp_path, env=ascii_only)


def test_init_writes_the_documented_config_with_its_own_folders(tmp_path):
    flutdoor("init", tmp_path)
    ours, theirs = ((folder / "config.toml").read_text().splitlines() for folder in (ROOT, tmp_path))
    changed = [new for old, new in zip(ours, theirs, strict=True) if new != old]
    assert changed == ['data = "data"', 'boards = "boards"']


def test_replay(tmp_path):
    record = written(tmp_path / "game.json", {**RECORD, "moves": MOVES})
    board = ["A1 A1 ..", "A3 A3 A1", "A1 A1 .."]
    assert json.loads(output_of("replay", record, "--json")) == {
        "board": board,
        "scores": [2, 0],
        "over": False,
        "winners": [],
    }
    assert " 2 AAA AAA A\n" in output_of("replay", record)
    written(record, {**RECORD, "moves": MOVES[:4]})
    assert output_of("replay", record, "--suggest", 1, "--level", "hard") == "b2\n"
    assert output_of("replay", record, "--suggest", 1, "--level", 10) == "b2\n"
    assert "from 1 to 10" in complaint_of("replay", record, "--suggest", 1, "--level", 11)
    assert "seats 1-2" in complaint_of("replay", record, "--suggest", 3)


def test_the_level_that_follows_you_about_is_told_the_last_pour(tmp_path):
    empty = {**RECORD, "width": 16, "height": 16, "players": 3}
    record = written(tmp_path / "game.json", {**empty, "moves": [[1, "M13 "], [3, "resign"]]})
    suggested = output_of("replay", record, "--suggest", 2, "--level", 2, "--seed", 1)
    assert suggested.strip() in ("l13", "n13", "m12", "m14")


def test_an_exported_game_replays_to_its_result(tmp_path, store):
    game = finish(store, new_game(store, "Drip", "Drop", direction="x", borders=False))
    record = written(tmp_path / "game.json", output_of("export", game.id, "--data", store.folder.root))
    replayed = json.loads(output_of("replay", record, "--json"))
    assert (tuple(replayed["scores"]), tuple(replayed["winners"])) == (
        game.result.scores,
        game.result.winners,
    )
    assert "no game 9" in complaint_of("export", 9, "--data", store.folder.root)


def test_solve_gives_all_three_verdicts(tmp_path, store):
    standard = store.boards.get("standard").puzzle
    answer = json.loads(output_of("solve", OUR_BOARDS / "Standard.sam", "--json"))
    assert answer["solvable"] is True and standard.is_solved(
        standard.play(parse_jumps(" ".join(answer["jumps"])))
    )
    late = json.loads(output_of("solve", OUR_BOARDS / "Standard.sam", "--json", "--seconds", 0))
    assert late["solvable"] is None
    assert "not a number of seconds" in complaint_of("solve", "any.sam", "--seconds", "nan")
    lost = json.loads(output_of("solve", written(tmp_path / "x.sam", "##.\n" + "\n" * 6 + "#..\n"), "--json"))
    assert lost["solvable"] is False and "never" in lost["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (["serve", "--port", "x"], "not a port"),
        (["serve", "--config", "none.toml"], "none.toml: No such file"),
        (["serve", "--data", Path(__file__, "x")], "data folder"),
        (["replay", "."], "not an ordinary file"),
        (["solve", "a\x1b[2J\nb.sam"], r"a\x1b[2J\nb.sam"),
        (["door", "--size", "big"], "80x24"),
        (["init", "x", "--bbs", "other"], "synchronet"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(tmp_path, arguments, cause):
    assert cause in refusal(*arguments, cwd=tmp_path)


def test_the_version_is_the_projects():
    version = importlib.metadata.version("flutdoor")
    assert flutdoor("--version").stdout == f"flutdoor {version}\n"


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal("serve", "--port", taken.getsockname()[1], cwd=tmp_path)


async def test_ctrl_c_tells_callers_and_the_log_says_who_called(tmp_path):
    with serving(tmp_path / "data", stderr=subprocess.PIPE) as server:
        caller = await (await Caller.connect(server.port)).sign_up("Drip")
        press_ctrl_c(server)
        await caller.see("shutting down")
        await caller.hang_up()
        assert await exit_code(server) == 0
        assert (
            str(tmp_path / "data").encode() in server.stdout.read()
            and b"Traceback" not in server.stderr.read()
        )
    log = (tmp_path / "data/flutdoor.log").read_text()
    assert "Drip@net by telnet from 127.0.0.1 on ansi" in log and "sesame" not in log


async def test_play_needs_no_server_and_no_password(doors):
    caller = await doors.over_pty(None, command="play", kind="utf8", env={"TERM": "xterm"})
    await caller.see("Name:")
    await caller.press("Drip\rsd2d4\r", "Pawns: 31")
    await caller.press("qq", "Goodbye")
    assert await exit_code(caller.process) == 0


@pytest.mark.parametrize("host", ["synchronet", "mystic", "enigma", "wwiv"])
def test_init_sets_up_a_folder_that_checks_out_and_never_overwrites(short_path, host):
    folder = short_path / "door"
    printed = flutdoor("init", folder, "--bbs", host).stdout
    assert str(folder) in printed and (folder / "install-xtrn.ini").exists() == (host == "synchronet")
    with chdir(folder):
        assert f"{folder / 'config.toml'}\nData:   {folder / 'data'}" in output_of("check")
    assert (folder / "data/bulletins/scores.ans").exists() and (folder / "boards").is_dir()
    written(folder / "config.toml", "data = 'data'")
    assert "Wrote" not in flutdoor("init", folder, "--bbs", host).stdout
    assert (folder / "config.toml").read_text() == "data = 'data'"


def test_check_names_each_problem_with_its_fix(tmp_path, store):
    new_game(store, "Drip", "Drop")
    written(tmp_path / "data/games/1.json", "{")
    (tmp_path / "data").chmod(0o777)
    (tmp_path / "boards").mkdir()
    written(tmp_path / "boards/typo.sam", "##o\n")
    written(tmp_path / "boards/lost.sam", "##.\n" + "\n" * 6 + "#..\n")
    written(tmp_path / "config.toml", "data = 'data'\nboards = 'boards'\n[art]\ntitle = 'none.ans'")
    result = flutdoor("check", cwd=tmp_path)
    problems = [line for line in result.stdout.splitlines() if line.startswith("Problem")]
    expected = [
        "correct art.title",
        *([] if WINDOWS else ["chmod -R o-rwx"]),
        "typo.sam, line 1",
        "lost.sam: unsolvable",
        "1.json: damaged",
    ]
    assert result.returncode == 1 and all(part in line for part, line in zip(expected, problems, strict=True))
    written(tmp_path / "config.toml", "dta = 'x'")
    result = flutdoor("check", cwd=tmp_path)
    assert result.returncode == 1 and "did you mean data?" in result.stdout


async def test_callers_who_vanish_leave_no_traceback_in_the_log(tmp_path):
    reset_on_close = struct.pack("HH" if WINDOWS else "ii", 1, 0)
    with serving(tmp_path / "data") as server:
        for waits_for_us in [False, True] * 10:
            with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
                line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
                if waits_for_us:
                    line.recv(1)
        caller = await (await Caller.connect(server.port)).sign_up("Drip")
        await caller.hang_up()
        press_ctrl_c(server)
        assert await exit_code(server) == 0
    assert "Traceback" not in (tmp_path / "data/flutdoor.log").read_text("utf-8")
