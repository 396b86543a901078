"""A door's start is nearly all imports, so what it has loaded by its first screen stands in for a timer."""

import re
import subprocess
import sys
from fnmatch import fnmatch

from engine.club.identity import HostIdentity
from engine.time import system_clock
from tests.support.processes import FLUTDOOR, door32, flutdoor, running
from tests.support.systems import WINDOWS
from tests.support.world import open_store

OURS = ("door", "engine", "screens")
MOST_OF_OURS = 152  # fifty of them cost about one `python -c pass`
LIBRARIES = (  # and whatever they import
    *(
        "argparse",
        "asyncio",
        "concurrent.futures.thread",
        "encodings.cp437",
        "encodings.utf_32_le",
    ),
    *(("ctypes.wintypes", "msvcrt", "runpy") if WINDOWS else ("fcntl",)),
    *("gc", "msgspec", "pathlib", "queue", "tomllib", "unicodedata", "zlib"),
)
SPARED = {
    *("asyncio.sslproto", "gettext", "hashlib", "inspect", "ipaddress", "msgspec.inspect", "platform", "ssl"),
    *("subprocess", "textwrap", "traceback", "typing_extensions"),
}
OWN_SHA256 = {"_sha2", "_sha256"}
NOT_YET = (
    *("door.server", "door.config_errors", "door.bbs.bulletins", "door.bbs.recipes", "door.ways.telnet"),
    *("door.linked_call", "door.ways.link*", "engine.store.links"),
    *("engine.flut.opponent*", "engine.samotnik.solver*", "engine.service.logins"),
    *("screens.account.*", "screens.club.*", "screens.flut.*", "screens.samotnik.*", "screens.manual"),
)
FOR_WINDOWS = {"door.ways.windows_console", "engine.store.windows"}
FOR_THE_MAIN_MENU = {"screens.flut.overview"}


def modules_in(verbose_output):
    return {name.decode() for name in re.findall(rb"import '([\w.]+)' # ", verbose_output)}


def loaded_by_first_screen(folder):
    """Python's report of imports shares the screen's pipe, so the two arrive in order."""
    flutdoor("init", folder)
    store = open_store(folder / "data")
    store.users.admit(HostIdentity("bbs", "Drip", "Test Caller", 7), system_clock())
    store.deliver_events(lambda _: {})  # or the door would draw the bulletins meanwhile
    door = [*FLUTDOOR, "door", door32(folder, "Drip"), "--config", folder / "config.toml"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with running([sys.executable, "-v", *door], **pipes) as process:
        output = b""
        while b"Main menu" not in output:
            more = process.stdout.read1()
            assert more, output[-1000:]
            output += more
    return modules_in(output.partition(b"Main menu")[0])


def test_a_door_loads_only_what_its_first_screen_needs(tmp_path):
    loaded = loaded_by_first_screen(tmp_path)
    ours = {name for name in loaded if name.partition(".")[0] in OURS}
    assert "screens.menu" in ours
    too_early = {name for name in ours if any(fnmatch(name, pattern) for pattern in NOT_YET)}
    assert too_early <= FOR_THE_MAIN_MENU
    assert len(ours - FOR_WINDOWS) <= MOST_OF_OURS

    bare = subprocess.run([sys.executable, "-v", "-c", f"import {','.join(LIBRARIES)}"], capture_output=True)
    assert loaded - ours - modules_in(bare.stderr) <= OWN_SHA256
    assert loaded & SPARED == ({"subprocess"} if WINDOWS else set())  # asyncio builds on it there


def test_the_stand_ins_do_what_the_real_modules_do():
    script = """
from door.quick_start import without_unneeded_libraries
with without_unneeded_libraries():
    import argparse, asyncio, hashlib, logging, msgspec, pathlib, platform, subprocess, textwrap, door.config
    stand_ins = hashlib, platform, subprocess

def facts(hashlib, platform, subprocess):
    pipes = subprocess.PIPE, subprocess.STDOUT, subprocess.DEVNULL
    return hashlib.sha256(b"Drip").hexdigest(), platform.system(), pipes

before = facts(*stand_ins)
assert textwrap.wrap("a b", 1) == ["a", "b"]
assert msgspec.inspect.type_info(int) == msgspec.inspect.IntType()
assert msgspec.json.schema(int) == {"type": "integer"}
assert pathlib.PurePosixPath("/a b").as_uri() == "file:///a%20b"
assert hashlib.scrypt
import hashlib, platform, ssl, subprocess, urllib.parse
assert all(module.__file__ for module in (hashlib, platform, ssl, subprocess, urllib.parse))
assert facts(hashlib, platform, subprocess) == before
try:
    door.config.load_config(None, "no path")
except AttributeError:
    logging.exception("failed")
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "data.absolute()" in result.stderr  # the traceback has its lines of source
