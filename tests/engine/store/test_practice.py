"""Games of one caller against the computer: hints, undo, and no time limit."""

from datetime import timedelta

import pytest

from engine.club.attention import Need, need
from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Origin
from tests.support.world import START, account, finish, new_game, open_store, pour, proposal_for, resigned

YEAR_ON = START + timedelta(days=365)


def moves_of(game):
    return [move.move for move in game.moves]


def test_undo_takes_back_the_pour_and_the_replies_and_makes_the_game_practice(store):
    game = pour(store, new_game(store, "easy", "Drip", "hard"), "a1", "b1", "c1", "a2", "b2", "c2", "a3")
    drip = account(store, "Drip").id
    game = store.games.undo(game, drip, START)
    assert moves_of(game) == ["a1", "b1", "c1", "a2"] and store.games.get(game.id).practice
    game = store.games.undo(game, drip, START)
    assert moves_of(game) == ["a1"] and store.schedule.awaited(game, START) == [2]
    with pytest.raises(Refused, match="no_pour_to_undo"):
        store.games.undo(game, drip, START)


def test_a_reply_that_was_being_thought_of_is_dropped_after_an_undo(store):
    thought_of = pour(store, new_game(store, "Drip", "hard"), "a1")
    game = pour(store, store.games.undo(thought_of, account(store, "Drip").id, START), "b2")
    assert store.games.computer_pour(thought_of, 2, Field.parse("c3"), START) == game


def test_a_reply_that_the_caller_has_not_seen_yet_is_undone_too(store):
    seen = pour(store, new_game(store, "Drip", "hard"), "a1")
    pour(store, seen, "c3")
    assert store.games.undo(seen, account(store, "Drip").id, START).moves == ()


def test_two_connections_cannot_undo_or_pour_past_each_other(store):
    seen = pour(store, new_game(store, "Drip", "hard"), "a1", "c3", "a2", "c2")
    drip = account(store, "Drip").id
    store.games.undo(seen, drip, START)
    with pytest.raises(Refused, match="played_elsewhere"):
        store.games.undo(seen, drip, START)
    with pytest.raises(Refused, match="board_changed"):
        store.games.pour(seen, drip, Field.parse("b2"), START)
    assert moves_of(store.games.get(seen.id)) == ["a1", "c3"]


def test_the_end_of_a_game_that_undo_has_shortened_is_still_news_to_its_caller(store):
    game = pour(store, new_game(store, "Drip", "hard"), "a1", "c3", "a2", "c2")
    drip = account(store, "Drip").id
    store.games.note_seen(drip, game)
    store.games.undo(game, drip, START)
    ended = store.games.resign(game.id, drip, START)
    assert need(store.schedule, ended, store.users.get(drip), START) is Need.RESULT


def test_there_is_no_help_against_a_caller_in_a_tournament_or_for_a_watcher(store):
    tournament = store.seating.create(proposal_for(store, "Drip", "hard"), Origin("tournament"), START)
    for game in (new_game(store, "Drip", "Drop", "easy"), new_game(store, "Drop", "easy"), tournament):
        game = pour(store, game, "a1")
        with pytest.raises(Refused, match="no_help_here"):
            store.games.undo(game, account(store, "Drip").id, START)
        with pytest.raises(Refused, match="no_help_here"):
            store.games.make_practice(game.id, account(store, "Drip").id, START)


def test_a_result_cannot_be_undone(store):
    game = resigned(store, new_game(store, "Drip", "easy"), "Drip")
    with pytest.raises(Refused, match="game_over"):
        store.games.undo(game, account(store, "Drip").id, START)


def test_practice_has_a_winner_but_makes_no_news_and_no_record(store):
    game = store.games.make_practice(new_game(store, "Drip", "easy").id, account(store, "Drip").id, START)
    game = finish(store, game)
    standings = store.indexes.standings()
    assert game.result.winners and game.result.excluded == "practice"
    assert (standings.news, standings.chains, standings.wins) == ((), (), ())


@pytest.mark.parametrize("pace", ["turns", "daily"])
def test_the_computer_waits_for_ever_but_stops_asking(store, pace):
    game = pour(store, new_game(store, "Drip", "easy", pace=pace), "a1", "c3")
    assert store.games.settle(game.id, YEAR_ON) == game
    assert need(store.schedule, game, account(store, "Drip"), YEAR_ON) is Need.RESTING
    assert len(pour(store, game, "a2", now=YEAR_ON).moves) == 3


def test_games_against_the_computer_keep_nobody_from_company(tmp_path):
    store = open_store(tmp_path, games_per_caller=1)
    drip = account(store, "Drip").id
    solo = store.seating.start(drip, proposal_for(store, "Drip", "easy"), START)
    with pytest.raises(Refused, match="too_many_solo_games"):
        store.seating.start(drip, proposal_for(store, "Drip", "easy"), START)
    assert store.seating.join(new_game(store, "Drop", None).id, drip, START).running
    store.games.resign(solo.id, drip, START)
    assert store.seating.start(drip, proposal_for(store, "Drip", "easy"), START).running


def test_the_index_lists_the_games_against_the_computer_also_after_a_rebuild(store):
    solo = new_game(store, "Drip", "easy")
    new_game(store, "Drip", "Drop")
    finish(store, new_game(store, "Drip", "easy"))
    index = store.indexes.games()
    store.rebuild()
    assert index.solo == (solo.id,) and store.indexes.games() == index
