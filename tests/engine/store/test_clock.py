"""Downtime and a wrong clock must cost nobody a game."""

from datetime import timedelta

import pytest

from engine.board_time import Reading
from engine.store import backup
from tests.support.world import START, new_game, open_store

DAY, MINUTE, SECOND = timedelta(days=1), timedelta(minutes=1), timedelta(seconds=1)
YEAR = 365 * DAY


class Machine:
    """A board with one game, whose first move is due seven days after `START`."""

    def __init__(self, root, boot="first"):
        self.root = root
        self.clocks = Reading(START, 1000.0, boot)
        self.game = new_game(self.process(), "Drip", "Drop")

    def process(self, serving=False):
        store = open_store(self.root, lambda: self.clocks)
        store.clock.serving = serving
        store.clock.keep()
        return store

    def wait(self, time):
        wall, uptime, boot = self.clocks
        self.clocks = Reading(wall + time, uptime + time.total_seconds(), boot)

    def serve(self, store, time):
        with store.transaction():  # only to spare the disk
            for _ in range(time // (4 * MINUTE)):
                self.wait(4 * MINUTE)
                store.clock.keep()

    def set_clock(self, step):
        self.clocks = self.clocks._replace(wall=self.clocks.wall + step)

    def restart_after(self, time_off):
        self.clocks = Reading(self.clocks.wall + time_off, 0.0, self.clocks.boot and "another")

    def time_left(self, store=None):
        """None once the game is forfeited. Without `store`, a door looks."""
        store = store or self.process()
        game = store.games.settle(self.game.id, store.clock.now())
        return store.schedule.next_deadline(game) - store.clock.now() if game.running else None


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_on_a_board_with_only_doors_time_runs_while_the_machine_is_on(machine):
    machine.wait(6 * DAY)
    assert machine.time_left() == DAY
    machine.wait(DAY)
    assert machine.time_left() is None


@pytest.mark.parametrize("step", [YEAR, -YEAR])
@pytest.mark.parametrize("serving", [False, True])
def test_a_clock_that_is_wrong_for_a_moment_changes_nothing(machine, step, serving):
    running = machine.process(serving)
    machine.set_clock(step)
    machine.wait(2 * SECOND)
    assert running.clock.now() == machine.process().clock.now() == START + 2 * SECOND
    assert machine.time_left(running) == machine.time_left() == 7 * DAY - 2 * SECOND
    machine.set_clock(-step)
    assert machine.time_left() == 7 * DAY - 2 * SECOND


def test_a_jump_is_believed_once_it_has_lasted_and_counts_against_nobody(machine):
    machine.wait(DAY)
    machine.set_clock(YEAR)
    machine.process()
    machine.wait(9 * MINUTE)
    assert machine.process().clock.now() == START + DAY + 9 * MINUTE
    machine.wait(MINUTE)
    assert machine.process().clock.now() == machine.clocks.wall
    assert machine.time_left() == 6 * DAY - 10 * MINUTE


def test_limits_run_again_after_a_believed_jump_is_put_right(machine):
    for step in (YEAR, -YEAR):
        machine.set_clock(step)
        machine.process()
        machine.wait(10 * MINUTE)
        assert machine.time_left() is not None
    machine.wait(8 * DAY)
    assert machine.time_left() is None


def test_where_restarts_cannot_be_told_a_jump_is_believed_at_once_and_still_costs_no_game(tmp_path):
    machine = Machine(tmp_path, boot="")
    machine.set_clock(YEAR)
    assert machine.time_left() == 7 * DAY
    machine.set_clock(-YEAR)
    assert machine.time_left() == 7 * DAY


def test_the_time_that_a_machine_was_off_is_given_back(machine):
    machine.wait(2 * DAY)
    machine.process()
    machine.restart_after(30 * DAY)
    machine.wait(DAY)
    assert machine.time_left() == 4 * DAY


@pytest.mark.parametrize("who_looks_first", ["server", "door"])
def test_the_time_that_a_server_was_down_is_given_back(machine, who_looks_first):
    machine.serve(machine.process(serving=True), DAY)
    machine.wait(8 * DAY)
    assert machine.time_left(machine.process(serving=who_looks_first == "server")) == 6 * DAY
    server = machine.process(serving=True)
    machine.serve(server, DAY)
    assert machine.time_left(server) == 5 * DAY


def test_a_call_that_began_before_the_downtime_learns_of_it_before_it_forfeits_a_game(machine):
    door = machine.process()
    machine.process(serving=True)
    machine.wait(8 * DAY)
    assert machine.time_left(door) == 7 * DAY


def test_doors_stop_waiting_for_a_server_that_is_gone_for_good(machine):
    machine.process(serving=True)
    machine.wait(33 * DAY)
    assert machine.time_left() == 4 * DAY
    machine.wait(4 * DAY)
    assert machine.time_left() is None


def test_many_short_outages_all_stay_given_back(machine):
    for _ in range(150):
        server = machine.process(serving=True)
        machine.serve(server, 4 * MINUTE)
        machine.wait(DAY)
    assert 7 * DAY - 600 * MINUTE <= machine.time_left() < 7 * DAY


@pytest.mark.parametrize("fate", ["deleted", "damaged", "restored"])
def test_with_no_record_of_the_past_every_limit_starts_afresh(machine, fate):
    files = backup.snapshot(machine.process().folder)
    machine.wait(30 * DAY)
    if fate == "deleted":
        (machine.root / "clock.json").unlink()
    elif fate == "damaged":
        (machine.root / "clock.json").write_text("{")
    else:
        machine.process().restore(files)
    assert machine.time_left() == 7 * DAY


def test_a_server_still_gets_its_downtime_back_after_the_clock_has_been_set_back(machine):
    server = machine.process(serving=True)
    machine.set_clock(-DAY)
    machine.serve(server, 20 * MINUTE)
    machine.wait(9 * DAY)
    assert machine.time_left() is not None
