import time

from door.logs import LogWriter
from engine.service.log import log
from tests.support.processes import door32, exit_code
from tests.support.world import eventually


async def test_no_text_can_forge_an_entry_or_reach_the_sysops_terminal(store):
    path = store.folder.root / "flutdoor.log"
    alias = "Bob\n2026-01-01 00:00:00 forged\r\x1b[2J\u202e\x9b"
    escaped = r"2026-01-01 00:00:00 forged\r\x1b[2J\u202e\x9b"
    with LogWriter(store.folder, echo=False):
        log.info("%s called", alias)
        log.error("error in a call", exc_info=ValueError(alias))
        await eventually(lambda: path.exists() and "ValueError" in path.read_text())
    first, second, *traceback = path.read_text().splitlines()
    assert first.endswith(rf" Bob\n{escaped} called")
    assert second.endswith(" error in a call")
    assert traceback == ["  ValueError: Bob", f"  {escaped}"]


async def test_an_alias_with_control_codes_reaches_neither_screen_nor_log(doors):
    caller = await doors.over_pipes(door32(doors.folder, "Dr\x1b[6n\x07ip"))
    await caller.see("Main menu", "Dr[6nip")
    caller.type("q")
    assert await exit_code(caller.process) == 0
    assert b"\x1b[6n" not in caller.received
    entry = (doors.data / "flutdoor.log").read_text().removesuffix("\n")
    assert "by door" in entry
    assert entry.isprintable()


def test_a_command_waits_for_a_slow_disk_to_take_its_last_line(store, monkeypatch):
    open_shared = store.folder.disk.open_shared
    monkeypatch.setattr(store.folder.disk, "open_shared", lambda *how: time.sleep(0.15) or open_shared(*how))
    with LogWriter(store.folder, echo=False):
        log.info("sysop: banned Troll")
    assert "banned Troll" in (store.folder.root / "flutdoor.log").read_text()
