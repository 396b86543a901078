import threading
from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine.errors import Refused
from engine.flut.game import Origin, Seat
from tests.support.world import (
    START,
    account,
    finish,
    new_game,
    open_store,
    proposal_for,
)


def id_of(store, name):
    return account(store, name).id


def guest(store, name):
    return Seat(account(store, name).person, invited=True)


def start(store, host, *others, now=START):
    return store.seating.start(id_of(store, host), proposal_for(store, host, *others), now)


def test_a_game_that_does_not_fill_expires(store):
    game = start(store, "Drip", None)
    with pytest.raises(Refused, match="game_started"):
        store.seating.join(game.id, id_of(store, "Drop"), START + timedelta(days=7))
    assert store.games.settle(game.id, START + timedelta(days=7)).result.ending == "expired"
    assert store.indexes.games().waiting == ()


def test_an_invited_seat_is_kept_until_declined(store):
    game = start(store, "Drip", guest(store, "Drop"))
    with pytest.raises(Refused, match="game_full"):
        store.seating.join(game.id, id_of(store, "Spill"), START)
    store.seating.withdraw(game.id, id_of(store, "Drop"), START)
    assert store.seating.join(game.id, id_of(store, "Spill"), START).running


def test_a_caller_seats_only_themselves_and_invites_nobody_twice(store):
    with pytest.raises(Refused, match="no_seat"):
        start(store, "Drip", "Drop")
    for others in ([guest(store, "Drip")], [guest(store, "Drop")] * 2):
        with pytest.raises(Refused, match="already_seated"):
            start(store, "Drip", *others)


def test_only_the_host_invites_adds_computers_or_calls_the_game_off(store):
    game, player = start(store, "Drip", None, None), id_of(store, "Drop")
    store.seating.join(game.id, player, START)
    with pytest.raises(Refused, match="not_the_host"):
        store.seating.invite(game.id, player, id_of(store, "Spill"), START)
    with pytest.raises(Refused, match="not_the_host"):
        store.seating.fill_with_computers(game.id, player, "easy", START)
    assert store.seating.withdraw(game.id, player, START).waiting
    with pytest.raises(Refused, match="no_seat"):
        store.seating.withdraw(game.id, player, START)
    assert store.seating.withdraw(game.id, game.origin.host, START).result.ending == "cancelled"


def test_a_game_needs_no_host(store):
    game = store.seating.create(proposal_for(store, "Drip", "Drop"), Origin("tournament", source=3), START)
    assert finish(store, game).rated
    assert store.games.get(game.id).origin == Origin("tournament", source=3)


def test_open_games_are_limited_on_starting_and_on_joining_and_ended_ones_make_room(tmp_path):
    store = open_store(tmp_path, games_per_caller=1)
    game, open_game = start(store, "Drip", None), start(store, "Drop", None)
    with pytest.raises(Refused, match="too_many_games"):
        start(store, "Drip", None)
    with pytest.raises(Refused, match="too_many_games"):
        store.seating.join(open_game.id, id_of(store, "Drip"), START)
    store.seating.withdraw(game.id, game.origin.host, START)
    assert store.seating.join(open_game.id, id_of(store, "Drip"), START).running


def test_new_games_are_limited_by_the_hour(tmp_path):
    store = open_store(tmp_path, new_games_per_hour=1)
    start(store, "Drip", "easy")
    with pytest.raises(Refused, match="too_many_new_games"):
        start(store, "Drip", "easy", now=START + timedelta(minutes=59))
    assert start(store, "Drip", "easy", now=START + timedelta(hours=1)).id == 2


def test_invitations_that_are_called_off_leave_the_guests_list(store):
    played = finish(store, new_game(store, "Drop", "easy"))
    for _ in range(12):
        game = start(store, "Drip", guest(store, "Drop"))
        store.seating.withdraw(game.id, game.origin.host, START)
    assert store.games.of(account(store, "Drop"))[0] == [played]
    assert len(account(store, "Drop").games) == 2


def test_unanswered_invitations_are_limited_from_each_host_and_in_all(tmp_path):
    store = open_store(tmp_path, invitations_per_guest=2, games_per_caller=3)
    seat, host = guest(store, "Drop"), id_of(store, "Drip")
    first, _, still_open = (start(store, "Drip", other) for other in (seat, seat, None))
    with pytest.raises(Refused, match="too_many_invitations"):
        store.seating.invite(still_open.id, host, seat.person.id, START)
    start(store, "Spill", seat)
    with pytest.raises(Refused, match="too_many_invitations"):
        start(store, "Trickle", seat)
    store.seating.join(first.id, seat.person.id, START)
    store.seating.invite(still_open.id, host, seat.person.id, START)
    assert start(store, "Trickle", seat, now=START + timedelta(days=7)).waiting


def test_two_who_ask_for_a_rematch_at_once_get_one_game(store):
    old = finish(store, new_game(store, "Drip", "Drop"))
    other = open_store(store.folder.root)
    asking = threading.Thread(target=other.seating.rematch, args=(old.id, id_of(store, "Drop"), START))
    with store.transaction():  # the other has asked before this one's game is on disk
        asking.start()
        new = store.seating.rematch(old.id, id_of(store, "Drip"), START)
        asking.join(0.05)
    asking.join()
    assert store.indexes.games().unfinished == (new.id,)
    assert [person.name for person in store.games.get(new.id).people.values()] == ["Drop", "Drip"]


def test_a_rematch_invites_no_banned_or_deleted_caller(store):
    old = finish(store, new_game(store, "Drip", "Drop", "Spill", "Splash", "easy"))
    store.users.update(id_of(store, "Drop"), lambda user: replace(user, banned=True))
    store.delete_account(id_of(store, "Spill"), START)
    new = store.seating.rematch(old.id, id_of(store, "Drip"), START)
    own_seat = Seat(account(store, "Drip").person)
    assert new.seats == (Seat(), Seat(), guest(store, "Splash"), Seat(computer="easy"), own_seat)
    with pytest.raises(Refused, match="no_such_caller"):
        store.seating.invite(new.id, id_of(store, "Drip"), id_of(store, "Drop"), START)


def test_a_rematch_is_for_the_players_of_a_game_that_is_over(store):
    game = new_game(store, "Drip", "Drop")
    with pytest.raises(Refused, match="game_not_over"):
        store.seating.rematch(game.id, id_of(store, "Drip"), START)
    finish(store, game)
    with pytest.raises(Refused, match="no_seat"):
        store.seating.rematch(game.id, id_of(store, "Spill"), START)


def test_an_invitation_keeps_one_open_seat_and_computers_take_all_that_are_not_taken(store):
    game, host = start(store, "Drip", None, None), id_of(store, "Drip")
    assert game.origin == Origin("caller", host)
    invited = store.seating.invite(game.id, host, id_of(store, "Drop"), START)
    assert invited.seats[1:] == (guest(store, "Drop"), Seat())
    with pytest.raises(Refused, match="already_seated"):
        store.seating.invite(game.id, host, id_of(store, "Drop"), START)
    store.seating.invite(game.id, host, id_of(store, "Spill"), START)
    with pytest.raises(Refused, match="game_full"):
        store.seating.invite(game.id, host, id_of(store, "Splash"), START)
    store.seating.join(game.id, id_of(store, "Spill"), START)
    filled = store.seating.fill_with_computers(game.id, host, "hard", START)
    assert [seat.computer for seat in filled.seats] == [None, "hard", None]
    assert filled.started == START
    with pytest.raises(Refused, match="game_started"):
        store.seating.fill_with_computers(game.id, host, "hard", START)


def test_joining_twice_takes_one_seat_even_if_the_first_time_began_the_game(store):
    game = start(store, "Drip", None)
    first, second = (store.seating.join(game.id, id_of(store, "Drop"), START) for _ in range(2))
    assert first == second


def test_a_rematch_is_not_mistaken_for_any_other_unfinished_game(store):
    one, other = (finish(store, new_game(store, "Drip", "Drop")) for _ in range(2))
    start(store, "Drip", None)
    rematches = [store.seating.rematch(game.id, id_of(store, "Drip"), START) for game in (one, other, one)]
    assert [game.origin.source for game in rematches] == [one.id, other.id, one.id]
    assert [game.id for game in rematches] == [4, 5, 4]
