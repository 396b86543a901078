"""Processes that read and change the same files at once. Windows refuses much of that at the first try."""

import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from engine.store import lock, registry, system
from engine.store.errors import Busy, StoreError
from tests.support.disks import contents
from tests.support.processes import running
from tests.support.systems import WINE, only_on_windows
from tests.support.world import account, finish, new_game, open_store

WRITERS, CHANGES = 3, 40
WRITER = f"""
import os, sys
from pathlib import Path
from engine.store.folder import Folder
from engine.store.registry import BULLETIN
os.fsync = lambda descriptor: None
folder = Folder(Path(sys.argv[1]), 2**20, lambda: None)
print("ready", flush=True)
sys.stdin.read()
for _ in range({CHANGES}):
    with folder.transaction() as transaction:
        count = int(folder.read_bytes(BULLETIN, "a"))
        assert int(folder.read_bytes(BULLETIN, "b")) == count
        assert folder.exists(BULLETIN, "odd") == count % 2
        for name in "ab":
            transaction.write_bytes(BULLETIN, b"%d" % (count + 1), name)
        if count % 2:
            transaction.remove(BULLETIN, "odd")
        else:
            transaction.write_bytes(BULLETIN, b"", "odd")
    for _ in range(10):
        with open(folder.disk.open_shared("log", os.O_WRONLY | os.O_APPEND), "ab", 0) as log:
            log.write(b"line\\n")
"""


def write_bulletins(store, text, names="ab"):
    with store.transaction() as transaction:
        for name in names:
            transaction.write_bytes(registry.BULLETIN, text, name)


def test_writers_in_several_processes_lose_no_change_and_a_reader_no_read(store):
    write_bulletins(store, b"0")
    command = [sys.executable, "-c", WRITER, store.folder.root]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    counts = []
    with ExitStack() as stack:
        writers = [stack.enter_context(running(command, **pipes)) for _ in range(WRITERS)]
        for writer in writers:
            writer.stdout.readline()
        for writer in writers:
            writer.stdin.close()
        while any(writer.poll() is None for writer in writers):
            counts.append(int(store.folder.read_bytes(registry.BULLETIN, "a")))
            assert store.folder.read_bytes(registry.BULLETIN, "odd") in (None, b"")
    assert [writer.returncode for writer in writers] == [0] * WRITERS
    assert counts == sorted(counts)
    assert int(store.folder.read_bytes(registry.BULLETIN, "b")) == WRITERS * CHANGES
    if not WINE:  # whose NtWriteFile looks for the end and then writes there, so two appends can collide
        assert (store.folder.root / "log").read_bytes() == b"line\n" * 10 * WRITERS * CHANGES


def test_a_try_for_a_held_lock_does_not_wait(store, monkeypatch):
    account(store, "Drip")
    naps = []
    with ExitStack() as holder:
        holder.enter_context(open_store(store.folder.root).folder.lock.held())

        def nap(seconds):
            naps.append(seconds)
            if len(naps) == 20:
                holder.close()

        monkeypatch.setattr(lock.time, "sleep", nap)
        with store.folder.lock.held():
            assert len(naps) == 20 and max(naps) < 0.01


@pytest.mark.parametrize("names", ["b", "ab"])
def test_a_change_waits_for_a_program_that_reads_the_file(store, names):
    write_bulletins(store, b"old")
    with open(store.folder.path(registry.BULLETIN, "b")) as file:
        closing = threading.Timer(0.1, file.close)
        closing.start()
        write_bulletins(store, b"new", names)
        closing.join()
    assert store.folder.read_bytes(registry.BULLETIN, "b") == b"new"


@only_on_windows
def test_a_change_to_a_file_that_is_kept_open_is_refused_whole_and_stops_no_other(store):
    write_bulletins(store, b"old")
    before = contents(store.folder.root)
    with open(store.folder.path(registry.BULLETIN, "b")):
        with pytest.raises(Busy, match="bulletins/b: another program keeps it open"):
            write_bulletins(store, b"new")
        assert contents(store.folder.root) == before
        assert account(store, "Drip")


@only_on_windows
def test_a_bulletin_that_the_bbs_is_showing_is_written_later(store):
    def draw(store):
        return {"scores.ans": b"%d" % store.indexes.games().last}

    store.write_bulletins(draw)
    with open(store.folder.path(registry.BULLETIN, "scores.ans")):
        finish(store, new_game(store, "Drip", "Drop"))
        assert [type(error) for error in store.deliver_events(draw)] == [Busy]
    assert store.deliver_events(draw) == []
    assert store.folder.read_bytes(registry.BULLETIN, "scores.ans") == b"1"


@only_on_windows
def test_a_file_that_is_opened_after_the_plan_stands_is_put_in_place_by_the_next_change(store, monkeypatch):
    write_bulletins(store, b"old")
    with monkeypatch.context() as patch, open(store.folder.path(registry.BULLETIN, "b")):
        patch.setattr(system, "is_kept_open", lambda *_: False)
        with pytest.raises(StoreError):
            write_bulletins(store, b"new")
    account(store, "Drip")
    assert [store.folder.read_bytes(registry.BULLETIN, name) for name in "ab"] == [b"new", b"new"]
