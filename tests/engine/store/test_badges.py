import random
import shutil
from datetime import timedelta
from functools import partial

import pytest
from msgspec.structs import replace

from engine.club import badges, schooling
from engine.club.careers import Career
from engine.fields import Field
from engine.flut.clock import USUAL_CLOCK
from engine.flut.coach.course import lessons
from engine.flut.game import Origin
from engine.samotnik.puzzle import Puzzle
from engine.store import backup
from engine.store.users import Users
from tests.engine.store.test_sample_stores import SAMPLES, upgrade
from tests.support.climbing import beat
from tests.support.disks import contents, killed_at_each_step
from tests.support.flut_puzzles import TODAY, solve_puzzle
from tests.support.profiles import win_a_tournament
from tests.support.world import (
    START,
    account,
    deliver_events,
    finish,
    new_game,
    open_store,
    pour,
    problems,
    proposal_for,
    resigned,
    solve,
)

pytestmark = pytest.mark.usefixtures("badge_notices")
FOR_A_FIRST_WIN = ["first_game", "first_win", "company", "lead"]
TINY = Puzzle(frozenset(Field(x, 0) for x in range(3)), frozenset({Field(0, 0), Field(1, 0)}), frozenset())


def held(store, name):
    deliver_events(store)
    return list(store.badges.held(account(store, name).id))


def told(store, name):
    """The badges that each notice names."""
    notices = store.inboxes.notices(account(store, name).id)
    return [notice.text.split() for notice in notices if notice.kind == "badge"]


def beats(store, winner, loser):
    return resigned(store, new_game(store, winner, loser), loser)


def test_the_badges_of_one_game_come_in_one_notice_and_never_again(store):
    for _ in range(2):
        beats(store, "Drip", "Drop")
        assert held(store, "Drip") == FOR_A_FIRST_WIN
    assert told(store, "Drip") == [FOR_A_FIRST_WIN]
    assert told(store, "Drop") == [["first_game", "company"]]
    beats(store, "Drip", "Drop")
    assert held(store, "Drip") == [*FOR_A_FIRST_WIN, "streak"]
    assert told(store, "Drip") == [FOR_A_FIRST_WIN, ["streak"]]
    beats(store, "Drip", "Drop")
    beats(store, "Drop", "Drip")
    assert held(store, "Drop") == ["first_game", "company", "first_win", "upset"]


@pytest.mark.parametrize(
    ("badge", "rules", "changes", "origin"),
    [
        ("daily", {"pace": "daily"}, {}, "caller"),
        ("live", {}, {"clock": USUAL_CLOCK}, "caller"),
        ("large_board", {"size": 10}, {}, "caller"),
        ("diagonal", {"direction": "x"}, {}, "caller"),
        ("wrapping", {"borders": False}, {}, "caller"),
        ("rematch", {}, {}, "rematch"),
    ],
)
def test_each_way_to_play_has_its_badge_for_the_loser_too(store, badge, rules, changes, origin):
    proposal = replace(proposal_for(store, "Drip", "Drop", **rules), **changes)
    game = pour(store, store.seating.create(proposal, Origin(origin), START), min, min)
    now = START + timedelta(days=1) if badge == "daily" else START
    resigned(store, game, "Drop", now=now)
    assert held(store, "Drop") == ["first_game", "company", badge]


def test_computers_make_a_crowd_but_no_company(store):
    finish(store, new_game(store, "Drip", "easy", "easy", "easy"))
    assert set(held(store, "Drip")) - {"first_win"} == {"first_game", "crowd"}


def test_the_ladder_has_a_badge_halfway_and_one_at_the_top(store):
    for days, (rival, expected) in enumerate([(4, set()), (5, {"halfway"}), (10, {"halfway", "summit"})]):
        beat(store, "Drip", rival, START + timedelta(days=days))
        assert set(held(store, "Drip")) & {"halfway", "summit"} == expected


def test_only_the_winner_of_a_tournament_is_its_champion(store):
    win_a_tournament(store, "Ada")
    assert {"tournament", "champion"} <= set(held(store, "Ada"))
    assert {"tournament", "champion"} & set(held(store, "Bea")) == {"tournament"}


def test_long_chains_and_long_careers_count_up_to_their_goals(store):
    beats(store, "Drip", "Drop")
    drip = account(store, "Drip")
    deliver_events(store)
    (appearance,) = store.indexes.career(drip.id).games

    def due(chain, games):
        career = Career(best_chain=chain, games=(appearance,) * games)
        return {"chain", "regular"} & set(
            badges.due((), badges.Facts(drip, career, store.boards.collection()))
        )

    assert (due(11, 24), due(12, 24), due(11, 25)) == (set(), {"chain"}, {"regular"})


def test_what_is_done_away_from_flut_games_earns_badges(store):
    drip = account(store, "Drip")
    for lesson in lessons():
        assert held(store, "Drip") == []
        store.users.update(drip.id, partial(schooling.having_solved, lesson=lesson))
    assert held(store, "Drip") == ["course"]
    store.walls.post("main", drip.id, "Hello", START)
    assert held(store, "Drip")[-1] == "post"
    solve_puzzle(store, "Drip")
    assert held(store, "Drip")[-1] == "flut_puzzle"
    store.boards.publish(drip.person, "Tiny", TINY)
    assert held(store, "Drip")[-1] == "published"
    solve(store, drip, store.boards.get("standard"), helped=True)
    assert held(store, "Drip")[-2:] == ["first_board", "standard"]
    for board in store.boards.collection()[:17]:
        solve(store, drip, board)
    assert held(store, "Drip")[-2:] == ["par", "stars"]


def test_only_a_first_post_costs_an_event(store):
    for _ in range(2):
        deliver_events(store)
        store.walls.post("main", account(store, "Drip").id, "Hello", START)
    assert not store.has_events()


def test_a_badge_outlasts_its_streak_and_its_board_even_through_a_rebuild(store):
    drip = account(store, "Drip")
    for days in [*range(7), 9]:
        assert ("week" in held(store, "Drip")) == (days == 9)
        solve(store, drip, store.boards.daily(TODAY + timedelta(days=days)))
    board = store.boards.publish(drip.person, "Tiny", TINY)
    deliver_events(store)
    store.remove_board(board)
    store.rebuild()
    assert held(store, "Drip") == ["first_board", "week", "published"]


def test_practice_and_a_game_too_short_to_count_earn_nothing(store):
    game = new_game(store, "Drip", "easy")
    finish(store, store.games.make_practice(game.id, game.origin.host, START))
    store.games.resign(new_game(store, "Drip", "Drop").id, account(store, "Drop").id, START)
    assert held(store, "Drip") == []


def test_voiding_takes_back_only_what_no_other_game_has_earned(store):
    beats(store, "Drop", "Drip")
    win = beats(store, "Drip", "Drop")
    store.walls.post("main", account(store, "Drip").id, "Won!", START)
    assert "first_win" in held(store, "Drip")
    notices = told(store, "Drip")
    store.games.void(win.id)
    assert held(store, "Drip") == ["first_game", "company", "post"]
    assert told(store, "Drip") == notices


def test_a_renamed_caller_keeps_their_badges_and_a_deleted_one_leaves_none(store):
    beats(store, "Drip", "Drop")
    deliver_events(store)
    drip = store.users.rename(account(store, "Drip").id, "Trickle")
    store.delete_account(account(store, "Drop").id, START)
    assert held(store, "Trickle") == FOR_A_FIRST_WIN
    assert told(store, "Trickle") == [FOR_A_FIRST_WIN]
    assert [path.stem for path in store.folder.root.glob("badges/*")] == [drip.id]


def test_a_game_reads_the_accounts_of_its_players_alone(store, monkeypatch):
    account(store, "Spill")
    beats(store, "Drip", "Drop")
    monkeypatch.delattr(Users, "ids")
    assert held(store, "Drip") == FOR_A_FIRST_WIN


def test_awarding_event_by_event_equals_a_rebuild(store):
    rng, names = random.Random(3), ["Drip", "Drop", "Spill", "Splash"]

    def everyones():
        return {name: set(held(store, name)) for name in names}

    for _ in range(30):
        winner, loser = sorted(rng.sample(names, 2), reverse=rng.random() < 0.2)
        game = beats(store, winner, loser)
        deliver_events(store)
    for id in rng.sample(range(1, game.id), 4):
        store.games.void(id)
    awarded = everyones()
    assert any("upset" in names for names in awarded.values())
    before = contents(store.folder.root / "badges"), contents(store.folder.root / "inboxes")
    store.rebuild()
    assert (contents(store.folder.root / "badges"), contents(store.folder.root / "inboxes")) == before
    shutil.rmtree(store.folder.root / "badges")
    store.rebuild()
    assert everyones() == awarded


def test_a_badge_and_its_notice_come_exactly_once_whenever_the_process_is_killed(store):
    game = pour(store, new_game(store, "Drip", "Drop"), *[min] * 4)

    def work(root):
        store = open_store(root)
        store.games.resign(game.id, game.people[2].id, START)
        deliver_events(store)

    outcomes = set()
    for root in killed_at_each_step(store.folder.root, work):
        after = open_store(root)
        after.clock.keep()
        has_ended = bool(after.games.get(game.id).result)
        assert held(after, "Drip") == (FOR_A_FIRST_WIN if has_ended else [])
        notices = after.inboxes.notices(game.people[1].id)
        outcomes.add((has_ended, *[notice.number for notice in notices if notice.kind == "badge"]))
    assert outcomes == {(False,), (True, 1)}


def test_a_store_of_format_1_gets_the_badges_of_its_past_with_one_notice_each(tmp_path):
    root = shutil.copytree(SAMPLES / "format-1", tmp_path / "data")
    upgrade(root)
    store = open_store(root)
    earned = held(store, "Trickle")
    assert {*FOR_A_FIRST_WIN, "standard", "par"} <= set(earned)
    assert told(store, "Trickle") == [earned]
    assert "published" in held(store, "Kübel@bbs")


def test_badges_are_in_a_backup_and_a_restored_old_one_gets_its_own(store):
    store.boards.publish(account(store, "Drip").person, "Tiny", TINY)
    deliver_events(store)
    files = backup.snapshot(store.folder)
    assert f"badges/{account(store, 'Drip').id}.json" in files
    store.restore(backup.read_backup(SAMPLES / "format-1-backup.zip").store)
    assert "first_win" in held(store, "Strauß")
    store.restore(files)
    assert (held(store, "Drip"), told(store, "Drip")) == (["published"], [["published"]])


def test_damaged_files_hold_up_nobody_else_and_badges_are_made_again(store):
    beats(store, "Drip", "Drop")
    deliver_events(store)
    drip, drop = account(store, "Drip"), account(store, "Drop")
    beats(store, "Drip", "Drop")
    (store.folder.root / f"badges/{drip.id}.json").write_text("{")
    assert problems(store) == [f"badges/{drip.id}.json"]
    (store.folder.root / f"users/{drop.id}.json").write_text("{")
    assert held(store, "Drip") == FOR_A_FIRST_WIN
    assert problems(store) == [f"users/{drop.id}.json"]
