"""The live clock, with time passed by hand. Each store stands for a process."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine.board_time import Reading
from engine.club.identity import HostIdentity
from engine.errors import Refused
from engine.flut.clock import Clock
from engine.flut.game import Origin, Seat
from tests.support.world import START, account, clocks_at, open_store, pour, problems, proposal_for

SECOND = timedelta(seconds=1)


class Table:
    """A game of 1+2 in which everybody is at the board, and has poured once at no cost."""

    def __init__(self, root, *players, openings=("a1", "c3")):
        self.root = root
        self.clocks = clocks_at(START)
        self.store = self.process()
        proposal = replace(proposal_for(self.store, *players or ("Drip", "Drop")), clock=Clock(1, 2))
        self.id = self.store.seating.create(proposal, Origin("caller"), START).id
        self._listings = {}
        for seat in self.game.people:
            self.comes(seat)
        for bucket in openings:
            self.wait(5)
            self.pour(bucket)

    @property
    def now(self):
        return self.clocks.wall

    @property
    def game(self):
        return self.store.games.get(self.id)

    def process(self, serving=False):
        store = open_store(self.root, lambda: self.clocks)
        store.clock.serving = serving
        if serving:
            store.presence.announce_server()
        store.clock.keep()
        return store

    def wait(self, seconds):
        wall, uptime, boot = self.clocks
        self.clocks = Reading(wall + seconds * SECOND, uptime + seconds, boot)

    def pour(self, *buckets):
        pour(self.store, self.game, *buckets, now=self.now)

    def comes(self, seat, to_the_board=True):
        person, presence = self.game.people[seat], self.store.presence
        self._listings[seat] = [presence.new_listing(person.id)]
        if to_the_board:
            self._listings[seat].append(presence.new_listing(person.id, self.id))
        for listing in self._listings[seat]:
            presence.arrive(listing, person, self.now)

    def hangs_up(self, seat):
        for listing in self._listings[seat]:
            self.store.presence.leave(listing)

    def until_the_flag(self):
        """In seconds, once a referee has looked; None if the game is over."""
        game = self.store.games.attend(self.id, self.now)
        return (self.store.schedule.next_deadline(game) - self.now) / SECOND if game.running else None


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def test_a_turn_costs_its_time_after_the_delay_and_earns_the_increment(table):
    assert table.game.times.left == (62, 62)
    assert table.until_the_flag() == 3 + 62
    table.wait(13)
    table.pour("b1")
    assert table.game.times.left == (54, 62)
    assert problems(table.store) == []


def test_the_flag_falls_on_the_second_and_a_late_pour_is_refused(table):
    table.wait(64.9)
    assert table.until_the_flag() == pytest.approx(0.1)
    table.wait(0.1)
    with pytest.raises(Refused, match="game_over"):
        table.pour("b1")
    assert table.until_the_flag() is None
    assert table.game.result.winners == (2,)


def test_the_clock_waits_for_a_flood_and_for_pours_not_yet_shown(table):
    for bucket in ("a1", "c3", "b1", "c2", "b1", "c2"):
        table.wait(3)
        table.pour(bucket)
    table.wait(3)
    table.pour("a1")  # fills b1 too, and then splashes: two further waves
    assert table.game.times.runs_from == table.now + 5 * SECOND
    table.pour("a3")
    assert table.game.times.runs_from == table.now + 8 * SECOND


def test_a_dropped_line_has_one_minute_in_all(table):
    table.wait(13)
    table.hangs_up(1)
    assert table.until_the_flag() == 60 + 52
    table.wait(20)
    table.comes(1)
    assert table.until_the_flag() == 10 + 52  # the screen has to be drawn again
    table.wait(10)
    table.hangs_up(1)
    assert table.until_the_flag() == 30 + 52
    table.wait(40)
    table.comes(1)
    assert table.until_the_flag() == 42
    table.hangs_up(1)
    assert table.until_the_flag() == 42


def test_the_clock_runs_for_a_caller_on_another_screen(table):
    table.hangs_up(1)
    table.comes(1, to_the_board=False)
    assert table.until_the_flag() == 65


@pytest.mark.parametrize("seconds_down", [5, 200, 86_400])
def test_a_servers_downtime_costs_nobody(table, seconds_down):
    server = table.process(serving=True)
    table.pour("b1")
    table.wait(30)
    server.presence.close()
    table.hangs_up(2)
    table.wait(seconds_down)
    assert table.until_the_flag() >= 62  # a door looks meanwhile
    table.wait(1)
    table.store = table.process(serving=True)
    assert table.until_the_flag() == 90 + 60 + 62


def test_a_door_callers_clock_runs_while_the_server_is_down(tmp_path):
    drip = open_store(tmp_path).users.admit(HostIdentity("bbs", "Drip", "Test Caller", 7), START)
    table = Table(tmp_path, Seat(drip.person), "Drop")
    table.process(serving=True).presence.close()
    table.wait(600)
    table.hangs_up(1)
    assert table.until_the_flag() is None


def test_a_restart_of_the_machine_costs_nobody(table):
    table.clocks = Reading(table.now + 100 * SECOND, 1.0, "another")
    assert table.until_the_flag() == 90 + 62


def test_a_crowd_plays_on_when_a_flag_falls_and_a_computer_has_none(tmp_path):
    table = Table(tmp_path, "Drip", "Drop", "Drup", "easy", openings=("a1", "c3", "a3"))
    table.wait(500)
    assert table.store.schedule.next_deadline(table.game) is None
    table.pour("c1")
    table.wait(10)
    table.store.games.resign(table.id, account(table.store, "Drup").id, table.now)
    assert table.until_the_flag() == 55
    table.wait(55)
    assert table.until_the_flag() == 65
    assert table.game.position.gone == {1, 3}


def test_practice_stops_the_clock_but_a_rematch_has_it_again(tmp_path):
    table = Table(tmp_path, "Drip", "easy")
    drip = account(table.store, "Drip").id
    assert table.until_the_flag() == 65
    table.store.games.make_practice(table.id, drip, table.now)
    table.wait(86_400)
    table.store.games.resign(table.id, drip, table.now)
    rematch = table.store.rematch(table.id, drip, table.now)
    assert (rematch.clock, rematch.times.left) == (Clock(1, 2), (60, 60))


def test_a_time_out_that_the_sysop_undoes_gives_the_turn_back(table):
    table.wait(100)
    assert table.until_the_flag() is None
    table.store.games.reopen(table.id, table.now)
    assert table.until_the_flag() == 90 + 62


def test_a_live_game_waits_ten_minutes_for_its_players(store):
    proposal = replace(proposal_for(store, "Drip", None), clock=Clock(5, 5))
    game = store.seating.start(account(store, "Drip").id, proposal, START)
    assert store.schedule.next_deadline(game) == START + 600 * SECOND
