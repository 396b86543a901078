"""The queue for a live game, challenges, and what ignoring somebody stops."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from random import Random
from threading import Barrier

import pytest
from msgspec.structs import replace

from engine.club import attention
from engine.errors import Refused
from engine.flut.clock import USUAL_CLOCK
from engine.flut.game import Seat
from tests.support.meeting import ask, come_on, ignore
from tests.support.world import START, account, new_game, open_store, problems, proposal_for, resigned


def players(store, game_id):
    return [seat.person.name for seat in store.games.get(game_id).seats]


def notices(store, name):
    return [notice.kind for notice in store.inboxes.notices(account(store, name).id)]


def announced(store):
    return [broadcast.notice.sender.name for broadcast in store.inboxes.broadcasts().standing]


def challenge(store, host, guest, clock=USUAL_CLOCK):
    return store.matchmaking.challenge(account(store, host).id, account(store, guest).id, clock, START)


def join(store, game, name):
    return store.seating.join(game.id, account(store, name).id, START)


def refusal(action, *arguments):
    with pytest.raises(Refused) as refused:
        action(*arguments)
    return refused.value.reason


def test_the_second_to_ask_gets_a_rated_live_game_with_the_first(store):
    first = come_on(store, "Drip")
    assert store.matchmaking.ask(first, Random(1), START) is None
    assert announced(store) == ["Drip"]
    game = store.games.get(ask(store, "Drop"))
    assert (game.running, game.rated, str(game.clock)) == (True, True, "5+5")
    assert (announced(store), notices(store, "Drip"), notices(store, "Drop")) == ([], ["game_begun"], [])
    assert store.live_queue.leave(first) == game.id
    assert ask(store, "Spill") is None
    assert ask(store, "Drip") == game.id  # the way back to it
    assert problems(store) == []


def test_of_many_who_ask_at_once_each_gets_one_game(tmp_path):
    names = [f"Caller {letter}" for letter in "ABCDEFGHJKMNP"]
    stores = [open_store(tmp_path) for _ in names]  # each has the lock to take, like a process
    requests = [come_on(store, name) for store, name in zip(stores, names, strict=True)]
    barrier = Barrier(len(names))

    def ask_with_the_others(store, request):
        barrier.wait()
        return store.matchmaking.ask(request, Random(1), START)

    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(ask_with_the_others, stores, requests))
    seated = [name for game in stores[0].indexes.all_games() for name in players(stores[0], game.id)]
    waiting = [request.person.name for request in stores[0].live_queue.get().waiting]
    assert len(waiting) == 1 and sorted(seated + waiting) == names


def test_one_caller_on_two_lines_is_not_their_own_rival_and_gets_one_game(store):
    assert ask(store, "Drip") is None and ask(store, "Drip") is None
    assert ask(store, "Drop") == 1
    assert ask(store, "Spill") is None


@pytest.mark.parametrize("fate", ["hung up", "killed", "gave up", "banned", "deleted", "ignoring", "ignored"])
def test_nobody_is_paired_with_a_caller_who_cannot_or_will_not_play(store, fate):
    elsewhere = open_store(store.folder.root)
    request = come_on(elsewhere, "Drip")
    elsewhere.matchmaking.ask(request, Random(1), START)
    fates = {
        "hung up": partial(elsewhere.presence.leave, request.listing),
        "killed": elsewhere.presence.close,
        "gave up": partial(elsewhere.live_queue.leave, request),
        "banned": partial(store.users.update, request.person.id, partial(replace, banned=True)),
        "deleted": partial(store.delete_account, request.person.id, START),
        "ignoring": partial(ignore, store, "Drip", "Drop"),
        "ignored": partial(ignore, store, "Drop", "Drip"),
    }
    fates[fate]()
    assert store.live_queue.waiting_for(account(store, "Drop")) == []
    assert ask(store, "Drop") is None


def test_the_longest_waiting_is_paired_first_and_asking_again_keeps_the_place(store):
    ignore(store, "Drip", "Drop")
    first = come_on(store, "Drip")
    store.matchmaking.ask(first, Random(1), START)
    ask(store, "Drop")
    store.matchmaking.ask(first, Random(1), START)
    assert sorted(players(store, ask(store, "Spill"))) == ["Drip", "Spill"]


def test_asking_again_and_again_tells_the_others_once_and_is_limited(tmp_path):
    store = open_store(tmp_path, new_games_per_hour=12)
    request = come_on(store, "Drip")
    for minute in range(12):
        store.matchmaking.ask(request, Random(1), START + timedelta(minutes=minute))
        store.live_queue.leave(request)
    assert store.inboxes.broadcasts().last == 3  # at minutes 0, 5 and 10
    assert refusal(ask, store, "Drip", START + timedelta(minutes=12)) == "too_many_new_games"


def test_a_coin_chooses_who_pours_first(tmp_path):
    first_seats = Counter()
    for seed in range(8):
        store = open_store(tmp_path / str(seed))
        ask(store, "Drip")
        game_id = store.matchmaking.ask(come_on(store, "Drop"), Random(seed), START)
        first_seats[players(store, game_id)[0]] += 1
    assert first_seats.keys() == {"Drip", "Drop"}


def test_two_who_have_met_take_turns_to_pour_first(store):
    first_seats = []
    for _ in range(4):
        ask(store, "Drip")
        game = store.games.get(ask(store, "Drop"))
        first_seats.append(players(store, game.id)[0])
        resigned(store, game, "Drip")
    assert first_seats in (["Drip", "Drop"] * 2, ["Drop", "Drip"] * 2)
    assert players(store, challenge(store, "Drip", "Drop").id)[0] == first_seats[0]


def test_a_challenge_is_sent_once_and_two_that_cross_make_one_game(store):
    come_on(store, "Drip")
    game = challenge(store, "Drip", "Drop")
    assert players(store, game.id) == ["Drop", "Drip"]
    assert challenge(store, "Drip", "Drop") == game
    crossed = challenge(store, "Drop", "Drip")
    assert (crossed.id, crossed.running, notices(store, "Drip")) == (game.id, True, ["game_begun"])


def test_a_declined_challenge_is_off_and_its_host_is_told_once(store):
    game = challenge(store, "Drip", "Drop", clock=None)
    game = store.seating.withdraw(game.id, account(store, "Drop").id, START)
    assert (game.result.ending, notices(store, "Drip")) == ("declined", ["declined"])
    assert attention.has_seen_end(game, account(store, "Drip"))
    assert problems(store) == []


def test_a_live_challenge_does_not_begin_without_its_host_but_one_of_days_does(store):
    live, slow = challenge(store, "Drip", "Drop"), challenge(store, "Drip", "Drop", clock=None)
    assert join(store, live, "Drop").result.ending == "cancelled"
    assert join(store, slow, "Drop").running


def test_nobody_gets_into_two_live_games(store):
    ask(store, "Drip")
    come_on(store, "Dew")
    to_drop, to_spill = challenge(store, "Drip", "Drop"), challenge(store, "Drip", "Spill")
    from_dew = challenge(store, "Dew", "Drip")
    join(store, to_drop, "Drop")
    assert refusal(join, store, to_spill, "Spill") == "game_started"
    assert refusal(join, store, from_dew, "Drip") == "in_live_game"
    assert refusal(challenge, store, "Drip", "Spill") == "in_live_game"
    assert ask(store, "Splash") is None


def test_an_ignored_caller_can_neither_invite_nor_offer_a_rematch_nor_join(store):
    played = resigned(store, new_game(store, "Drip", "Drop"), "Drip")
    drips_room, drops_room = new_game(store, "Drip", None), new_game(store, "Drop", None)
    drip, drop = account(store, "Drip"), account(store, "Drop")
    ignore(store, "Drop", "Drip")
    by_form = proposal_for(store, "Drip", Seat(drop.person, invited=True))
    assert {
        refusal(challenge, store, "Drip", "Drop"),
        refusal(store.seating.start, drip.id, by_form, START),
        refusal(store.seating.invite, drips_room.id, drip.id, drop.id, START),
        refusal(store.rematch, played.id, drip.id, START),
    } == {"too_many_invitations"}
    assert refusal(join, store, drops_room, "Drip") == "game_full"
    assert refusal(challenge, store, "Drop", "Drip") == "you_ignore"


def test_ignoring_hides_the_invitations_and_posts_that_are_there_already(store):
    challenge(store, "Drip", "Drop", clock=None)
    for name in ("Drip", "Spill"):
        store.walls.post("main", account(store, name).id, "Hello", START)
    drop = ignore(store, "Drop", "Drip")
    assert store.games.of(drop) == ([], [])
    assert [post.person.name for post in store.walls.get("main").seen_by(drop).posts] == ["Spill"]
    assert store.walls.unread("main", drop) == 1
