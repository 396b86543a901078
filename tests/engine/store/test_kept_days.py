"""A board that is upgraded in the middle of a day must not change the puzzle under its callers."""

import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from engine.club import solitaire
from engine.samotnik.daily import first_release_puzzle
from engine.store import backup
from engine.store.boards import published_daily
from tests.support.disks import killed_at_each_step
from tests.support.world import account, open_store, problems, solve

SAMPLE = Path(__file__).with_name("sample_stores") / "format-1"
DAY = date(2027, 2, 3)
NEXT_DAY = DAY + timedelta(days=1)
OLD_PUZZLE, OLD_SOLUTION = first_release_puzzle(DAY)
TRICKLE = "users/41ae22bef3fbad59.json"


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "old")


def edit_user(root, **fields):
    user = json.loads((root / TRICKLE).read_bytes())
    (root / TRICKLE).write_text(json.dumps(user | fields))


def leave_attempt(root):
    edit_user(root, boards={f"daily/{DAY}": {"jumps": str(OLD_SOLUTION[0])}})


def leave_streak(root):
    edit_user(root, streak_day=str(DAY))


def leave_table(root):
    shutil.copy(root / "samotnik/2026-03-23.json", root / f"samotnik/{DAY}.json")


def upgrade(root):
    with open_store(root).transaction():
        pass


def assert_only_that_day_is_kept(store):
    assert store.boards.daily(DAY).puzzle == OLD_PUZZLE != published_daily(DAY).puzzle
    assert store.boards.daily(NEXT_DAY) == published_daily(NEXT_DAY)


@pytest.mark.parametrize("leave_trace", [leave_attempt, leave_streak, leave_table])
def test_a_played_day_keeps_its_board_before_and_after_the_upgrade(root, leave_trace):
    leave_trace(root)
    assert_only_that_day_is_kept(open_store(root))
    upgrade(root)
    assert_only_that_day_is_kept(open_store(root))
    assert problems(open_store(root)) == []


def test_so_it_does_after_a_kill_at_any_point_of_the_upgrade(root):
    leave_attempt(root)
    for killed in killed_at_each_step(root, upgrade):
        assert_only_that_day_is_kept(open_store(killed))


def test_an_attempt_goes_on_and_its_day_stays_when_the_next_is_played(root):
    leave_attempt(root)
    store = open_store(root)
    user = store.users.find("Trickle")
    assert solitaire.attempt(user, store.boards.daily(DAY)) == [OLD_SOLUTION[0]]
    solve(store, user, store.boards.daily(DAY))
    assert solve(store, user, store.boards.daily(NEXT_DAY)).user.streak == 2
    assert_only_that_day_is_kept(store)


def test_an_old_backup_brings_its_days_along(root, store):
    leave_attempt(root)
    store.restore(backup.stored_files(open_store(root).folder))
    assert_only_that_day_is_kept(store)


def test_playing_the_calendars_board_keeps_that_one(store):
    solve(store, account(store, "Drip"), store.boards.daily(DAY))
    (store.folder.root / "store.json").unlink()  # so that the store is upgraded once more
    upgrade(store.folder.root)
    assert store.boards.daily(DAY) == published_daily(DAY)
