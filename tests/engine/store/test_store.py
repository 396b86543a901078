import json
import os
import resource
import stat
from contextlib import contextmanager
from datetime import timedelta

import pytest

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.store import upkeep
from engine.store.folder import Damaged, JournalReader, StoreError, TooNew
from engine.store.users import HostIdentity
from tests.support.world import START, account, finish, new_game, open_store, pour


def snapshot(store):
    return {path: path.read_bytes() for path in store.folder.root.rglob("*") if path.is_file()}


@contextmanager
def room_for_only(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def admit(store, alias, real_name="", number=None, key=None, realm="bbs"):
    return store.users.admit(HostIdentity(realm, alias, real_name, number, key), START).id


def test_names_compare_without_case_and_only_within_a_realm(store):
    user = account(store, "Kübel")
    assert store.users.find("KÜBEL").id == store.users.find("kübel@net", "bbs").id == user.id
    with pytest.raises(Refused, match="name_taken"):
        store.users.sign_up("küBEL", None, START)
    assert len({user.id, admit(store, "Kübel"), admit(store, "Kübel", realm="north")}) == 3


@pytest.mark.parametrize("name", ["", "x" * 21, "../x", "a/b", "a@bbs", "a\x1b[2J", "Computer", "*"])
def test_a_name_that_could_mislead_is_refused(store, name):
    with pytest.raises(Refused, match="name_"):
        store.users.sign_up(name, None, START)


def test_a_bbs_caller_survives_a_rename_and_a_reused_number(store):
    first = admit(store, "Drip", "Test Caller", 7)
    assert admit(store, "Drop", "Test Caller", 7) == first
    assert admit(store, "Drop", "Other Name", 7) == first
    assert admit(store, "Spill", "Third Caller", 7) != first
    assert admit(store, "Drip", "Fourth Caller", 9) != first
    assert admit(store, "DROP") == first
    assert store.users.renamed().names == {first: "Drop"}


def test_an_alias_passed_on_to_someone_else_is_a_new_account(store):
    first = admit(store, "Drip", "Test Caller", 7)
    second = admit(store, "Drip", "Other Caller", 8)
    assert second != first == admit(store, "Drop", "Test Caller", 7)
    assert store.users.find("Drip@bbs").id == second


def test_a_stable_key_outranks_the_name(store):
    first = admit(store, "Drip", number=7)
    assert admit(store, "Drip", key="7") == admit(store, "Drop", key="7") == first
    assert admit(store, "Drop", key="8") != first


def test_one_turn_cannot_be_taken_twice(store):
    game = new_game(store, "Drip", "easy", size=5)
    user = game.people[1].id
    latest = pour(store, game, "a1")
    with pytest.raises(Refused, match="not_your_turn"):
        store.games.pour(game, user, Field(1, 1), START)
    pour(store, latest, "e5")
    with pytest.raises(Refused, match="board_changed"):
        store.games.pour(game, user, Field(1, 1), START)


def test_two_lookers_play_the_computer_once(store):
    game = pour(store, new_game(store, "Drip", "easy", "easy"), "a1")
    for looker in (store, open_store(store.folder.root)):
        latest = looker.games.computer_pour(game, 2, Field(2, 2), START)
    assert len(latest.moves) == 2


def test_a_game_that_does_not_fill_expires(store):
    game = new_game(store, "Drip", None)
    with pytest.raises(Refused, match="game_started"):
        store.games.join(game.id, account(store, "Drop").person, START + timedelta(days=7))
    assert store.games.settle(game.id, START + timedelta(days=7)).result.ending == "expired"
    assert store.indexes.games().waiting == ()


def test_an_invited_seat_is_kept_until_declined(store):
    guest, stranger = account(store, "Drop").person, account(store, "Spill").person
    game = new_game(store, "Drip", Seat(guest, invited=True))
    with pytest.raises(Refused, match="game_full"):
        store.games.join(game.id, stranger, START)
    store.games.withdraw(game.id, guest.id, START)
    assert store.games.join(game.id, stranger, START).running


def test_open_games_are_limited_and_ended_ones_make_room(tmp_path):
    store = open_store(tmp_path, games_per_caller=1)
    game = new_game(store, "Drip", "easy")
    with pytest.raises(Refused, match="too_many_games"):
        new_game(store, "Drip", "easy")
    for _ in range(12):
        store.games.resign(game.id, game.host, START)
        game = new_game(store, "Drip", "easy")
    assert len(account(store, "Drip").games) == 11


def test_new_games_are_limited_by_the_hour(tmp_path):
    store = open_store(tmp_path, new_games_per_hour=1)
    new_game(store, "Drip", "easy")
    with pytest.raises(Refused, match="too_many_new_games"):
        new_game(store, "Drip", "easy", now=START + timedelta(minutes=59))
    assert new_game(store, "Drip", "easy", now=START + timedelta(hours=1)).id == 2


def test_invitations_that_are_called_off_push_no_result_out_of_the_list(store):
    played, guest = (
        finish(store, new_game(store, "Drop", "easy")),
        Seat(account(store, "Drop").person, invited=True),
    )
    for _ in range(12):
        game = new_game(store, "Drip", guest, now=START + timedelta(hours=1))
        store.games.withdraw(game.id, game.host, START)
    assert store.games.of(account(store, "Drop"))[0] == [played]


def test_unanswered_invitations_are_limited_from_each_host_and_in_all(tmp_path):
    store = open_store(tmp_path, invitations_per_guest=2, games_per_caller=3)
    guest = account(store, "Drop").person
    seat = Seat(guest, invited=True)
    first, _, still_open = (new_game(store, "Drip", other) for other in (seat, seat, None))
    with pytest.raises(Refused, match="too_many_invitations"):
        store.games.invite(still_open.id, guest, START)
    new_game(store, "Spill", seat)
    with pytest.raises(Refused, match="too_many_invitations"):
        new_game(store, "Trickle", seat)
    store.games.join(first.id, guest, START)
    store.games.invite(still_open.id, guest, START)
    assert new_game(store, "Trickle", seat, now=START + timedelta(days=7)).waiting


def test_a_full_disk_changes_nothing_even_when_the_first_files_fit(store):
    new_game(store, *"ABCDEF")
    before = snapshot(store)
    for size in (0, 100, 500):
        with room_for_only(size), pytest.raises(StoreError, match="too large"):
            new_game(store, *"ABCDEF")
        assert snapshot(store) == before


def test_a_move_is_synced_before_it_is_renamed_and_the_folder_after(store, monkeypatch):
    game, calls = new_game(store, "Drip", "Drop"), []
    for name in ("fsync", "replace"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *args, name=name, real=real: (calls.append(name), real(*args)))
    pour(store, game, "a1")
    assert calls == ["fsync", "replace", "fsync"]


@pytest.mark.parametrize("content", [b"", b"{}", b'{"format": 1, "id": "x"', b"\xff\xfe", b"[" * 100_000])
def test_a_damaged_account_keeps_its_name_and_its_bytes(store, content):
    path = store.folder.root / f"users/{account(store, 'Drip').id}.json"
    path.write_bytes(content)
    with pytest.raises(Damaged):
        store.users.sign_up("drip", None, START)
    assert path.read_bytes() == content and account(store, "Drop")
    assert [name for name, _ in upkeep.faults(store)] == [f"users/{path.name}"]


def test_a_game_with_an_impossible_move_is_damaged_and_hides_no_other(store):
    first, second = pour(store, new_game(store, "Drip", "Drop"), "a1", "b1"), new_game(store, "Drip", "Drop")
    path = store.folder.root / f"games/{first.id}.json"
    path.write_text(path.read_text().replace('"b1"', '"a1"'))
    games, errors = store.games.of(account(store, "Drip"))
    assert games == [second] and isinstance(errors[0], Damaged)


def test_a_newer_format_is_refused_untouched(store):
    game = new_game(store, "Drip", "Drop")
    path = store.folder.root / f"games/{game.id}.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), "format": 2}))
    before = snapshot(store)
    with pytest.raises(TooNew, match="newer flutdoor"):
        pour(store, game, "a1")
    assert snapshot(store) == before


def test_a_file_past_the_limit_or_a_fifo_is_not_read(tmp_path):
    store = open_store(tmp_path, store_file_mb=1)
    new_game(store, "Drip", "Drop")
    os.truncate(tmp_path / "games/1.json", 2**21)
    os.mkfifo(tmp_path / "games/2.json")
    assert [str(error).partition(": ")[2][:11] for _, error in upkeep.faults(store)] == [
        "larger than",
        "not an ordi",
    ]


@pytest.mark.parametrize("name", ["games", "ratings", "standings"])
@pytest.mark.parametrize("damage", [None, b"junk"])
def test_a_lost_or_damaged_index_is_rebuilt_and_the_damage_kept(store, name, damage):
    finish(store, new_game(store, "Drip", "Drop"))
    waiting, path = new_game(store, "Drip", None), store.folder.root / f"index/{name}.json"
    path.write_bytes(damage) if damage else path.unlink()
    assert store.indexes.games().waiting == (waiting.id,)
    assert finish(store, new_game(store, "Drip", "Drop")).id == 3
    assert [rating.games for rating in store.indexes.standings().top["turns"]] == [2, 2]
    assert [kept.read_bytes() for kept in path.parent.glob("*.damaged-*")] == [damage] * bool(damage)


def test_a_game_that_was_damaged_during_a_rebuild_is_listed_and_counted_once_mended(store):
    game, path = new_game(store, "Drip", None), store.folder.root / "games/1.json"
    whole = path.read_bytes()
    path.write_bytes(b"{")
    store.indexes.rebuild()
    path.write_bytes(whole)
    assert store.indexes.games().waiting == (game.id,)
    finish(store, store.games.join(game.id, account(store, "Drop").person, START))
    assert [report.game for report in store.indexes.standings().news] == [game.id]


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


def test_another_process_learns_what_changed_even_when_the_journal_starts_over(store):
    game = new_game(store, "Drip", "Drop")
    journal = JournalReader(store.folder.root)
    game = pour(store, game, "a1")
    assert (journal.changed(), journal.changed()) == ({"games/1.json"}, set())
    (store.folder.root / "changes").write_text("x\n" * 40_000)
    journal.changed()
    pour(store, game, "b1")
    assert journal.changed() is None
