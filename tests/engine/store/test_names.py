"""Completing names from the directory."""

from functools import partial

import pytest
from msgspec.structs import replace

from engine.club.identity import HostIdentity
from engine.store.registry import DIRECTORY
from tests.support.world import START, account, open_store, problems


def completions(store, typed):
    store.names.catch_up()
    return [person.address for person in store.names.completions(typed, account(store, "Drip"), most=3)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("dR", ["Drop@bbs", "Drop@net", "Droplet@net"]),  # not the asker
        ("drop@", ["Drop@bbs", "Drop@net"]),
        ("drop@N", ["Drop@net"]),
        ("żó", ["Żółw@net"]),
        ("zol", ["Żółw@net"]),
        ("kue", ["Kübel@net"]),
        ("k", ["Kübel@net"]),
        ("rop", []),
    ],
)
def test_a_name_is_found_by_its_beginning_as_any_terminal_can_type_it(store, typed, expected):
    for name in ("Drip", "Drop", "Droplet", "Drought", "Żółw", "Kübel"):
        account(store, name)
    store.users.admit(HostIdentity("bbs", "Drop", "Test Caller", 7), START)
    assert completions(store, typed) == expected


def test_the_directory_follows_sign_ups_renames_bans_and_deletions(store):
    ids = [account(store, name).id for name in ("Sleet", "Spill", "Splash")]
    assert len(completions(store, "s")) == 3
    store.users.rename(ids[0], "Hail")
    store.users.update(ids[1], partial(replace, banned=True))
    store.delete_account(ids[2], START)
    account(store, "Snow")
    assert (completions(store, "s"), completions(store, "h")) == (["Snow@net"], ["Hail@net"])
    assert b"Splash" not in store.folder.read_bytes(DIRECTORY)


def test_another_process_reads_no_account_but_those_that_it_offers(store, monkeypatch):
    drip, spill, *_ = [account(store, name) for name in ("Drip", "Spill", "Drop", "Dew")]
    store.names.catch_up()
    door = open_store(store.folder.root)
    read, get = [], door.users.get
    monkeypatch.setattr(door.users, "get", lambda id: read.append(id) or get(id))
    door.names.catch_up()
    assert door.names.completions("s", drip, most=3) == [spill.person]
    assert read == [spill.id]


def test_a_damaged_directory_is_made_again(store):
    account(store, "Spill")
    store.names.catch_up()
    (store.folder.root / DIRECTORY.file()).write_text("{")
    assert completions(store, "s") == ["Spill@net"]
    assert problems(store) == []
