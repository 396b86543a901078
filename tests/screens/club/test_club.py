from datetime import timedelta

from engine.club.standings import TOP_KEPT
from tests.support.world import START, count_results, finish, new_game, resigned


async def test_posts_are_marked_unread_stay_text_and_are_limited(world):
    await world.start(limits={"posts_per_hour": 2, "post_length": 30})
    drop, drip = await world.call("Drop"), await world.call("Drip", "utf8")
    await drip.press("wpHej \x1b[2J\x07{n} \u202eżółw\r", "Hej {n} żółw")
    await drop.see("Wall (1)")
    await drop.press("w", "Drip today 12:00 new", "Hej {n} zólw")
    await drip.press("p" + "x" * 31, "limit is 30 characters")
    await drip.press("\r", "Drip today 12:00 " + "x" * 30)
    await drip.press("pthird\r", "limit is 2 posts")
    await drop.see("x" * 30)
    await drop.press("q", "Main menu")
    assert not drop.shows("Wall (")
    world.now += timedelta(hours=1)
    await drip.press("pthird\r", "Drip today 13:00 third")


async def test_each_game_has_a_wall_of_its_own(world):
    new_game(world.store, "Drip", "Drop")
    drip, drop = await world.call("Drip"), await world.call("Drop")
    await drop.press("f", "Their turn")
    await drip.press("xwpGood luck\r", "Good luck")
    await drop.see("!")
    await drop.press("\r", "Wall (new!)")
    await drop.press("w", "Good luck")
    await drop.press("qqqw", "Nothing here yet")


async def test_who_is_online_leads_to_an_invitation(world):
    drop, drip = await world.call("Drop"), await world.call("Drip")
    await world.call("Drop")
    world.now += timedelta(minutes=1)
    await drip.press("o", "2 callers", "Drop")
    drip.click(*drip.find("Drop"))
    await drip.see("new game", "Drop")
    await drip.press("\r", "(invited)")
    await drop.see("invited to 1 game")


async def test_a_caller_below_the_top_of_the_table_can_still_find_their_rank(world, monkeypatch):
    monkeypatch.setattr("engine.club.tally.TOP_KEPT", 1)
    game = new_game(world.store, "Drip", "Drop")
    resigned(world.store, game, "Drop")
    count_results(world.store)
    await (await world.call("Drop")).press("rm", "1 Drip 1516 1/1", "Turns: 2 of 2 (1484)")


async def test_the_hall_keeps_the_champion_of_every_season(world):
    for season in range(1, 9):
        now = START + timedelta(days=season)
        finish(world.store, new_game(world.store, f"Champion{season}", "Drop", now=now), now)
        world.store.indexes.start_season(now + timedelta(hours=1))
    caller = await world.call("Drip")
    await caller.press("a", "Champion8 Turns, season 8", "Champion1 Turns, season 1")


async def test_full_rankings_say_that_they_are_only_the_top(world):
    for number in range(TOP_KEPT // 2 + 1):
        finish(world.store, new_game(world.store, f"Winner{number}", f"Loser{number}"))
    caller = await world.call("Drip")
    await caller.press("r" + " " * 9, f"The tables end at place {TOP_KEPT}")
