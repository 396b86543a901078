from datetime import timedelta

import pytest

from engine.club.attention import Need, need
from engine.errors import Refused
from engine.fields import Field
from engine.store import backup, registry
from engine.store.errors import Damaged
from tests.support.world import (
    START,
    account,
    count_results,
    deliver_events,
    finish,
    new_game,
    open_store,
    pour,
    resigned,
)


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


def test_a_game_with_an_impossible_move_is_damaged_and_hides_no_other(store):
    first, second = pour(store, new_game(store, "Drip", "Drop"), "a1", "b1"), new_game(store, "Drip", "Drop")
    path = store.folder.root / f"games/{first.id}.json"
    path.write_text(path.read_text().replace('"b1"', '"a1"'))
    games, errors = store.games.of(account(store, "Drip"))
    assert games == [second] and isinstance(errors[0], Damaged)


def top(store):
    count_results(store)
    return [(rating.person.name, rating.points) for rating in store.indexes.standings().top["turns"]]


@pytest.mark.parametrize("pours", [0, 1, 2, 3])
def test_a_game_that_ends_before_each_seat_has_poured_twice_is_unrated_and_no_news(store, pours):
    game = pour(store, new_game(store, "Drip", "Drop"), *[min] * pours)
    game = store.games.resign(game.id, account(store, "Drop").id, START)
    assert (game.result.winners, game.rated) == ((1,), False)
    assert top(store) == []
    store.rebuild()
    assert (top(store), store.indexes.standings().news) == ([], ())


def test_two_pours_each_make_a_game_count(store):
    resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    assert top(store) == [("Drip", 1516), ("Drop", 1484)]


def test_a_voided_result_leaves_ratings_hall_and_news_and_its_players_are_told(store):
    farmed = finish(store, new_game(store, "Drip", "Drop"))
    honest = resigned(store, new_game(store, "Spill", "Drop"), "Drop", now=START + timedelta(hours=1))
    assert store.indexes.standings().wins
    store.games.void(farmed.id)
    deliver_events(store)
    standings = store.indexes.standings()
    assert top(store) == [("Spill", 1516), ("Drop", 1484)]
    assert {entry.game for entry in standings.news + standings.wins + standings.chains} == {honest.id}
    notices = store.inboxes.notices(account(store, "Drip").id)
    assert [notice.subject for notice in notices if notice.kind == "game_voided"] == [farmed.id]
    with pytest.raises(Refused, match="nothing_to_void"):
        store.games.void(farmed.id)


def test_reopening_undoes_a_time_out_and_its_rating_and_gives_the_time_afresh(store):
    store.clock.keep()
    game, late = pour(store, new_game(store, "Drip", "Drop"), *[min] * 4), START + timedelta(days=8)
    ended = store.games.settle(game.id, late)
    store.games.note_seen(game.origin.host, ended)
    assert top(store) == [("Drop", 1516), ("Drip", 1484)]
    reopened = store.games.reopen(game.id, late)
    assert (reopened.moves, reopened.running, top(store)) == (game.moves, True, [])
    assert store.indexes.games().unfinished == (game.id,)
    assert store.games.settle(game.id, late + timedelta(days=6)).running
    ended_again = store.games.settle(game.id, late + timedelta(days=7))
    assert need(store.schedule, ended_again, account(store, "Drip"), late) == Need.RESULT


def test_reopening_brings_back_an_expired_game_and_a_seat_in_a_game_that_went_on(store):
    late = START + timedelta(days=8)
    waiting, three = new_game(store, "Drip", None), new_game(store, "Drip", "Drop", "Spill", size=5)
    assert store.games.settle(waiting.id, late).result.ending == "expired"
    assert store.games.reopen(waiting.id, late).waiting
    assert store.indexes.games().waiting == (waiting.id,)
    pour(store, store.games.settle(three.id, late), "a1", now=late)
    assert not store.games.reopen(three.id, late).position.gone


def test_only_a_time_out_can_be_reopened(store):
    games = [
        new_game(store, "Drip", "Drop"),
        resigned(store, new_game(store, "Drip", "Drop"), "Drop"),
        store.games.cancel(new_game(store, "Drip", "Drop").id, START),
    ]
    for game in games:
        with pytest.raises(Refused, match="nothing_to_reopen"):
            store.games.reopen(game.id, START)


@pytest.mark.parametrize("pace", ["turns", "daily"])
def test_a_computer_never_times_out(store, pace):
    game = pour(store, new_game(store, "Drip", "hard", "hard", pace=pace), "a1")
    left_to_computers = store.games.resign(game.id, game.origin.host, START)
    assert store.games.settle(game.id, START + timedelta(days=400)) == left_to_computers


def test_no_unseen_result_is_pushed_out_of_a_callers_list(store):
    user = account(store, "Drip")
    for number in range(30):
        game = store.games.resign(new_game(store, "Drip", "easy").id, user.id, START)
        if number >= 15:
            store.games.note_seen(user.id, game)
    assert list(account(store, "Drip").games) == [*range(1, 16), *range(20, 31)]


def test_what_was_seen_of_an_undone_game_is_not_noted(store):
    game = new_game(store, "Drip", "Drop")
    files = backup.snapshot(store.folder)
    later = pour(store, game, "a1", "b1")
    store.restore(files)
    store.games.note_seen(game.origin.host, later)
    assert account(store, "Drip").games == {game.id: 0}


def test_a_game_can_be_reopened_though_a_player_has_been_deleted_and_the_others_are_told(store):
    game = new_game(store, "Drip", "Drop")
    store.clock.keep()
    store.games.settle(game.id, START + timedelta(days=8))
    store.delete_account(game.people[2].id, START)
    assert store.games.reopen(game.id, START + timedelta(days=8)).running
    deliver_events(store)
    assert [notice.kind for notice in store.inboxes.notices(game.people[1].id)] == ["game_reopened"]
    store.delete_account(game.people[1].id, START)
    assert store.folder.keys(registry.INBOX) == []


def test_a_result_that_has_been_undone_is_not_noted_as_seen(store):
    game = new_game(store, "Drip", None)
    store.clock.keep()
    expired = store.games.settle(game.id, START + timedelta(days=8))
    store.games.reopen(game.id, START + timedelta(days=8))
    store.games.note_seen(game.origin.host, expired)
    assert account(store, "Drip").games == {game.id: 0}
