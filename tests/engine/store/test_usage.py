import os
from datetime import timedelta

from engine.store import backup, presence, registry, usage
from tests.support.world import START, eventually, open_store

TODAY = START.date()
DRIP, DROP = "a" * 16, "b" * 16


def test_counting_a_call_syncs_nothing(store, monkeypatch):
    store.presence.count_call(DRIP, "door", TODAY)  # which makes the store
    syncs = []
    monkeypatch.setattr(os, "fsync", syncs.append)
    store.presence.count_call(DRIP, "door", TODAY)
    assert syncs == [] and usage.calls_on(store.usage(), TODAY).calls == 2


def test_summing_up_changes_no_figure_but_forgets_what_is_a_year_old(store):
    store.presence.count_call(DROP, "ssh", TODAY - timedelta(days=365))
    store.presence.count_call(DRIP, "door", TODAY)
    store.sum_up_calls()
    assert not store.folder.exists(registry.RECENT_CALLS)
    assert list(store.usage().days) == [TODAY] and list(store.usage().last_calls) == [DRIP]
    store.presence.count_call(DRIP, "web", TODAY)
    assert usage.calls_on(store.usage(), TODAY) == usage.Calls(2, 1, {"door": 1, "web": 1})


def test_a_torn_line_is_passed_over_and_a_backup_holds_the_rest(store, tmp_path):
    store.presence.count_call(DRIP, "door", TODAY)
    with open(store.folder.path(registry.RECENT_CALLS), "ab") as file:
        file.write(f"2026-13-45 {DROP} ssh\n2026-03-\0\0\xff\n".encode("latin-1"))
    store.presence.count_call(DROP, "door", TODAY)
    file = tmp_path / "backup.zip"
    file.write_bytes(backup.zipped(backup.snapshot(store.folder)))
    restored = open_store(tmp_path / "other")
    restored.restore(backup.read_backup(file).store)
    assert usage.calls_since(restored.usage(), TODAY) == usage.Calls(2, 2, {"door": 2})


async def test_a_running_process_sums_up_once_the_file_has_grown(world, monkeypatch):
    monkeypatch.setattr(presence, "_CALLS_BEFORE_SUMMING_UP", 50)
    await world.call("Drip")
    await world.call("Drop")
    await eventually(lambda: world.store.folder.exists(registry.USAGE))
    await eventually(lambda: not world.store.folder.exists(registry.RECENT_CALLS))
    assert usage.calls_on(world.store.usage(), TODAY) == usage.Calls(2, 2, {"telnet": 2})
