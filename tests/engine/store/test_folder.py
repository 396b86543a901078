import json
import os
import signal
import stat
import threading

import pytest
from msgspec.structs import replace

from engine.errors import Refused
from engine.store import backup, health, lock, registry, system
from engine.store.errors import Busy, Damaged, Restored, StoreError, TooNew
from engine.store.journal import JournalReader, announce
from tests.support.disks import contents, killed_at_each_step, room_for_only
from tests.support.systems import WINDOWS, needs_modes, needs_signals
from tests.support.world import (
    START,
    account,
    finish,
    new_game,
    open_store,
    pour,
    problems,
)


def test_a_full_disk_changes_nothing_even_when_the_first_files_fit(store):
    new_game(store, *"ABCDEF")
    before = contents(store.folder.root)
    for size in (0, 100, 500):
        with room_for_only(size), pytest.raises(StoreError, match="too large"):
            new_game(store, *"ABCDEF")
        assert contents(store.folder.root) == before


def test_a_move_is_synced_before_it_is_renamed_and_the_folder_after(store, monkeypatch):
    game, calls = new_game(store, "Drip", "Drop"), []
    for name in ("fsync", "replace"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *args, name=name, real=real: (calls.append(name), real(*args)))
    pour(store, game, "a1")
    assert calls == ["fsync", "replace", "fsync"]


def test_a_newer_format_is_refused_untouched(store):
    game = new_game(store, "Drip", "Drop")
    path = store.folder.root / f"games/{game.id}.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), "format": 3}))
    before = contents(store.folder.root)
    with pytest.raises(TooNew, match="newer flutdoor"):
        pour(store, game, "a1")
    assert contents(store.folder.root) == before


def test_a_file_past_the_limit_or_a_fifo_is_not_read(tmp_path):
    store = open_store(tmp_path, store_file_mb=1)
    new_game(store, "Drip", "Drop")
    os.truncate(tmp_path / "games/1.json", 2**21)
    make_unordinary = os.mkdir if WINDOWS else os.mkfifo
    make_unordinary(tmp_path / "games/2.json")
    assert [str(error).partition(": ")[2][:11] for *_, error in health.bad_files(store)] == [
        "larger than",
        "not an ordi",
    ]


@needs_modes
def test_the_store_is_private_until_its_folder_is_shared_by_group(tmp_path):
    def modes(root):
        finish(open_store(root), new_game(open_store(root), "Drip", "Drop"))
        return {stat.S_IMODE(path.stat().st_mode) & 0o777 for path in root.rglob("*")}

    assert (
        modes(tmp_path / "own") == {0o600, 0o700} and stat.S_IMODE((tmp_path / "own").stat().st_mode) == 0o700
    )
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared").chmod(0o775)
    assert modes(tmp_path / "shared") == {0o660, 0o770}


def test_another_process_learns_exactly_what_changed_even_when_the_journal_starts_over(store):
    game = new_game(store, "Drip", "Drop")
    journal = JournalReader(store.folder.disk)
    game = pour(store, game, "a1")
    assert (journal.changed(), journal.changed()) == ({"games/1.json"}, set())
    announce(store.folder.disk, ["x"] * 40_000)
    pour(store, game, "b1")
    assert (journal.changed(), journal.changed()) == ({"x", "games/1.json"}, set())
    assert (store.folder.root / "changes").stat().st_size < 100


def test_a_reader_that_has_missed_a_whole_journal_is_told_that_anything_may_have_changed(store):
    account(store, "Drip")
    journal = JournalReader(store.folder.disk)
    for names in (["x"] * 40_000, ["y"] * 40_000, ["z"] * 1000):
        announce(store.folder.disk, names)
    assert journal.changed() is None
    announce(store.folder.disk, ["w"])
    assert journal.changed() == {"w"}


def test_every_document_is_stamped_with_its_version(store):
    finish(store, new_game(store, "Drip", "Drop"))
    stamps = {json.loads(path.read_text())["format"] for path in store.folder.root.rglob("*.json")}
    assert stamps == {2}


def test_a_transaction_reads_its_own_writes_and_others_see_none_until_its_end(store):
    account(store, "Drip")
    other = open_store(store.folder.root)
    with store.transaction():
        games = [new_game(store, "Drip", "Drop") for _ in range(3)]
        assert store.games.of(account(store, "Drop"))[0] == games
        assert list(store.indexes.all_games()) == games
        assert (other.users.find("Drop"), other.indexes.games().last) == (None, 0)
    assert other.games.of(other.users.find("Drop"))[0] == games


def test_a_transaction_that_fails_changes_nothing_and_a_part_that_fails_only_its_own(store):
    game = new_game(store, "Drip", "Drop")
    before = contents(store.folder.root)
    with pytest.raises(Refused), store.transaction():
        new_game(store, "Spill", "easy")
        pour(store, game, "z9")
    assert contents(store.folder.root) == before
    with store.transaction():
        account(store, "Spill")
        with pytest.raises(Refused), store.transaction():
            account(store, "Splash")
            pour(store, game, "z9")
    assert sorted(user.name for user in store.users.all()) == ["Drip", "Drop", "Spill"]


def test_a_kill_at_any_point_leaves_all_of_a_transaction_or_none(store):
    doomed = account(store, "Spill")
    new_game(store, "Drip", "Drop")

    def work(root):
        store = open_store(root)
        with store.transaction():
            new_game(store, "Drip", "Drop")
            store.delete_account(doomed.id, START)

    outcomes = set()
    for root in killed_at_each_step(store.folder.root, work):
        after = open_store(root)
        backed_up = backup.snapshot(after.folder)
        with after.transaction():
            assert backup.stored_files(after.folder) == backed_up
        listed = len(account(after, "Drip").games), len(account(after, "Drop").games)
        outcomes.add((after.indexes.games().last, *listed, after.users.find("Spill") is None))
        assert problems(after) == []
    assert outcomes == {(1, 1, 1, False), (2, 2, 2, True)}


def test_a_plan_cannot_lead_out_of_the_folder(store, tmp_path):
    account(store, "Drip")
    (tmp_path / "other").write_text("kept")
    (store.folder.root / "commit").write_text('{"../other": null}')
    with pytest.raises(Damaged):
        account(store, "Drop")
    assert (tmp_path / "other").exists()


def test_a_change_that_could_never_be_finished_is_refused_and_stops_no_other(store):
    account(store, "Drip")
    (store.folder.root / "bulletins/b").mkdir(parents=True)
    with pytest.raises(Damaged), store.transaction() as transaction:
        for name in "ab":
            transaction.write_bytes(registry.BULLETIN, b"text", name)
    assert account(store, "Drop")


def test_a_second_writer_waits_for_the_first(store):
    user, other = account(store, "Drip"), open_store(store.folder.root)

    def add_one(user):
        return replace(user, streak=user.streak + 1)

    second = threading.Thread(target=other.users.update, args=(user.id, add_one))
    with store.transaction():
        store.users.update(user.id, add_one)
        second.start()
        second.join(0.2)
    second.join()
    assert account(store, "Drip").streak == 2


@needs_signals
@pytest.mark.parametrize("has_lock_table", [True, False])
def test_a_lock_that_a_stopped_process_holds_is_refused_with_its_holder(store, monkeypatch, has_lock_table):
    account(store, "Drip")
    monkeypatch.setattr(lock, "PATIENCE_SECONDS", 0.05)
    if not has_lock_table:
        monkeypatch.setattr(system, "_LOCK_TABLE", "/nowhere")
    holder = os.fork()
    if holder == 0:
        with store.transaction():
            os.kill(os.getpid(), signal.SIGSTOP)
        os._exit(0)
    try:
        os.waitpid(holder, os.WUNTRACED)
        with pytest.raises(Busy, match=f"held by process {holder}"):
            account(store, "Drop")
    finally:
        os.kill(holder, signal.SIGKILL)
        os.waitpid(holder, 0)
    assert account(store, "Drop")


def test_a_lock_that_stays_held_is_refused_with_its_holder(store, monkeypatch):
    account(store, "Drip")
    monkeypatch.setattr(lock, "PATIENCE_SECONDS", 0.05)
    with open_store(store.folder.root).transaction(), pytest.raises(Busy, match=f"process {os.getpid()};"):
        account(store, "Drop")


def test_after_a_restore_a_process_writes_nothing_until_it_has_taken_note(store):
    game, files = new_game(store, "Drip", "Drop"), backup.snapshot(store.folder)
    open_store(store.folder.root).restore(files)
    with pytest.raises(Restored):
        pour(store, game, "a1")
    store.folder.accept_restore()
    assert pour(store, game, "a1").moves
