import pytest

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from tests.support.world import START, account, finish, new_game, open_store, pour, problems


def retry(store, game, name, moves_shown):
    return store.seating.retry(game.id, account(store, name).id, moves_shown, START)


def test_a_retry_keeps_the_seat_and_the_moves_up_to_the_callers_next_pour(store):
    game = finish(store, new_game(store, "Drip", "Drop", "easy", size=4))
    again = retry(store, game, "Drop", 2)
    assert again.position == list(game.history())[4]
    assert again.seats == (Seat(computer="hard"), game.seat(2), Seat(computer="easy"))
    assert store.schedule.awaited(again, START) == [2]
    assert problems(store) == []


def test_at_the_end_it_goes_back_to_the_last_pour_and_an_onlooker_takes_the_seat_to_move(store):
    game = finish(store, new_game(store, "Drip", "Drop"))
    last = max(index for index, move in enumerate(game.moves) if move.seat == 1)
    assert len(retry(store, game, "Drip", len(game.moves)).moves) == last
    assert list(retry(store, game, "Splash", 3).people) == [2]


def test_neither_a_retry_nor_its_rematch_counts_for_anything(store):
    game = finish(store, new_game(store, "Drip", "Drop"))
    standings = store.indexes.standings()
    first = retry(store, game, "Drop", 5)
    assert finish(store, first).result.excluded == "practice"
    second = store.seating.rematch(first.id, account(store, "Drop").id, START)
    assert (second.position, second.seats) == (first.position, first.seats)
    assert finish(store, second).result.excluded == "practice"
    assert store.indexes.standings() == standings


def test_the_caller_begins_even_where_daily_moves_kept_no_order(store):
    game = new_game(store, "Drip", "Drop", pace="daily")
    game = store.games.pour(game, account(store, "Drop").id, Field.parse("a1"), START)
    game = store.games.resign(game.id, account(store, "Drip").id, START)
    again = retry(store, game, "Drop", 0)
    assert store.schedule.awaited(again, START) == [2]
    assert store.schedule.awaited(pour(store, again, "b2"), START) == [1]
    with pytest.raises(Refused, match="nothing_to_retry"):
        retry(store, game, "Drip", 0)


def test_undo_stops_where_the_retry_began(store):
    again = retry(store, finish(store, new_game(store, "Drip", "Drop")), "Drip", 2)
    drip = account(store, "Drip").id
    undone = store.games.undo(pour(store, again, "c3"), drip, START)
    assert undone.moves == again.moves
    with pytest.raises(Refused, match="no_pour_to_undo"):
        store.games.undo(undone, drip, START)


def test_a_game_that_goes_on_cannot_be_tried_against_the_computer(store):
    game = pour(store, new_game(store, "Drip", "Drop"), "a1", "c3")
    with pytest.raises(Refused, match="nothing_to_retry"):
        retry(store, game, "Drip", 0)


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("games_per_caller", "too_many_solo_games"), ("new_games_per_hour", "too_many_new_games")],
)
def test_retries_count_towards_the_limits(tmp_path, limit, reason):
    store = open_store(tmp_path, **{limit: 1})
    game = finish(store, new_game(store, "Drip", "Drop"))
    retry(store, game, "Drip", 0)
    with pytest.raises(Refused, match=reason):
        retry(store, game, "Drip", 0)
