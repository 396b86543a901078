"""In a real console of its own. Wine's shows escape sequences as text, so no layout is looked at."""

import json
import subprocess
import sys

from tests.support.processes import door32
from tests.support.systems import only_on_windows

pytestmark = only_on_windows

ECHO_AND_LINES = 0x0007
KEYS_AS_SEQUENCES = 0x0200
OBEYS_SEQUENCES = 0x0004


def in_a_console(keys, text, last_keys, *arguments):
    """The console's state while it showed `text`. It must end as it began."""
    command = [sys.executable, "-m", "tests.support.windows_console", keys, text, last_keys, *arguments]
    result = subprocess.run(
        command, input=b"", capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW
    )
    assert result.returncode == 0, result.stderr.decode(errors="replace")
    seen = json.loads(result.stdout)
    assert seen["exit code"] == 0 and seen["after"] == seen["before"]
    return seen["during"]


def test_play_takes_and_shows_polish_letters_and_leaves_the_console_as_it_was(tmp_path):
    state = in_a_console("Żółć", "Żółć", "\r\rq", "play", "--data", tmp_path)
    assert state["code page"] == 65001 and state["output"] & OBEYS_SEQUENCES
    assert state["input"] & (ECHO_AND_LINES | KEYS_AS_SEQUENCES) == KEYS_AS_SEQUENCES


def test_a_door_for_the_sysop_at_the_console_is_shown_in_cp437(tmp_path):
    state = in_a_console("", "╬", "q", "door", door32(tmp_path, "╬"), "--data", tmp_path / "data")
    assert state["code page"] == 437
