from datetime import timedelta

from engine.club.standings import TOP_KEPT
from engine.flut.game import PACES
from screens.terminal.kinds import KINDS
from tests.gallery.scenes.club import busy_club
from tests.screens.test_slow_lines import OPENING, cost
from tests.support.world import START, account, count_results, finish, new_game, pour, resigned


async def test_posts_are_marked_unread_stay_text_and_are_limited(world):
    await world.start(limits={"posts_per_hour": 2, "post_length": 30})
    drop, drip = await world.call("Drop"), await world.call("Drip", "utf8")
    await drip.press("wpHej \x1b[2J\x07{n} \u202eżółw\r", "Hej {n} żółw")
    await drop.see("Wall (1)")
    await drop.press("w", "Drip, today 12:00 *new*", "Hej {n} zólw")
    await drip.press("p" + "x" * 31, "limit is 30 characters")
    await drip.press("\r", "Close")
    await drip.press("pthird\r", "limit is 2 posts")
    await drop.see("x" * 30)
    await drop.press("q", "Main menu")
    assert not drop.shows("Wall (")
    world.now += timedelta(hours=1)
    await drip.press("pthird\r", "Drip, today 13:00", "third")


async def test_each_game_has_a_wall_of_its_own(world):
    new_game(world.store, "Drip", "Drop")
    drip, drop = await world.call("Drip"), await world.call("Drop")
    await drop.press("f", "Their turn")
    await drip.press("xwpGood luck\r", "Good luck")
    await drop.see("!")
    await drop.press("\r", "Drip: Good luck")
    await drop.press("w", "Wall of game 1", "Good luck")
    await drop.press("qqqw", "Nothing here yet")


async def test_who_is_online_leads_to_an_invitation(world):
    drop, drip = await world.call("Drop"), await world.call("Drip")
    await world.call("Drop")
    world.now += timedelta(minutes=1)
    await drip.press("o", "2 callers", "Drop")
    await drip.press("c\r", "Waiting for Drop to answer")
    await drop.see("invited to 1 game")


async def test_a_caller_below_the_top_of_the_table_can_still_find_their_rank(world, monkeypatch):
    monkeypatch.setattr("engine.club.tally.TOP_KEPT", 1)
    game = new_game(world.store, "Drip", "Drop")
    resigned(world.store, game, "Drop")
    count_results(world.store)
    await (await world.call("Drop")).press(
        "rm", "1 Drip 1516 1/1", "You are here: >2 Drop 1484", "Turns: 2 of 2 (1484)"
    )


async def test_the_hall_keeps_the_champion_of_every_season(world):
    for season in range(1, 9):
        now = START + timedelta(days=season)
        finish(world.store, new_game(world.store, f"Champion{season}", "Drop", now=now), now)
        world.store.indexes.start_season(now + timedelta(hours=1))
    caller = await world.call("Drip")
    await caller.press("a", "Champion8 (Turns, season 8)", "Champion1 (Turns, season 1)")


async def test_full_rankings_say_that_they_are_only_the_top(world):
    for number in range(TOP_KEPT // 2 + 1):
        finish(world.store, new_game(world.store, f"Winner{number}", f"Loser{number}"))
    caller = await world.call("Drip")
    await caller.press("r" + " " * 9, f"The tables end at place {TOP_KEPT}")


def beats(store, winner, loser, day=0):
    now = START + timedelta(days=day)
    resigned(store, new_game(store, winner, loser, now=now), loser, now=now)
    count_results(store)


async def test_the_rankings_show_movement_and_mark_the_caller(world):
    beats(world.store, "Drip", "Drop", day=-7)
    beats(world.store, "Drop", "Drip")
    beats(world.store, "Drop", "Spill")
    caller = await world.call("Drip")
    await caller.press("r", "1 Drop 1517 2/3 +1", ">2 Drip 1499 1/2 -1", "3 Spill 1484 0/1 new")


async def test_the_most_remarkable_story_of_the_day_leads_the_paper_and_the_menu(world):
    for _ in range(4):
        beats(world.store, "Drip", "Drop", day=-3)
    beats(world.store, "Drop", "Drip")
    beats(world.store, "Drip", "Spill")
    caller = await world.call("Drip")
    upset = "Nobody saw Drop coming"
    await caller.see(upset)
    await caller.press("n", f"{upset} Drop against Drip, 0:0 (game 5)", "Newcomer Spill")
    await caller.see("4 in a row! Who can stop Drip?", "Record run: Drip wins 3 in a row")
    assert caller.find(upset)[1] < caller.find("(game 6)")[1]


async def test_the_club_opens_within_ten_seconds_at_2400_baud(world):
    busy_club(world.store)
    for number in range(6):
        world.store.walls.post("main", account(world.store, f"Poster{number}").id, "Splash! " * 6, START)
    for kind in KINDS:
        caller = await world.call("Drip", kind)
        for key in "nrawo":
            assert await cost(caller, key) <= OPENING, (kind, key)
            await caller.press("q", "Main menu")


async def test_two_full_rankings_of_long_names_open_within_ten_seconds_in_utf8(world):
    names = [f"Żółta Powódź Łódzka{letter}" for letter in "ABCDEFGHJK"]
    for pace in PACES:
        for winner, loser in [*zip(names[:5], names[5:], strict=True), (names[0], "Drip")]:
            game = new_game(world.store, winner, loser, pace=pace, now=START - timedelta(days=2))
            for days_ago in (2, 1):
                game = pour(world.store, game, min, min, now=START - timedelta(days=days_ago))
            resigned(world.store, game, loser)
    count_results(world.store)
    caller = await world.call("Drip", "utf8")
    assert await cost(caller, "r") <= OPENING
    assert not caller.shows("Nobody yet")
