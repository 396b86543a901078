"""Profiles and badges."""

from engine.club.badges import BADGES
from tests.support.profiles import GO, give_badges, long_career, win_a_tournament
from tests.support.world import START, account, solve


async def pages(stage):
    long_career(stage.store, "Monsoon")
    await stage.log_in()
    await stage.shot("rankings", "r")
    await stage.press("p")
    [call] = stage.world.server._calls
    if call.display.scrolling or call.display.kind.is_touched:  # no bar marks a name, so it asks for one
        await stage.press("1\r", "profile.since")
    await stage.shot("profile", text_key="profile.since")
    await stage.shot("profile, page 2", " ")
    await stage.shot("badges", "b")


async def authors(stage):
    for name in ("Monsoon", "Dew"):
        stage.store.walls.post("main", account(stage.store, name).id, "Hello", START)
    await stage.log_in()
    await stage.shot("whose profile", "wa")


async def first_day(stage):
    await stage.log_in()
    await stage.shot("own profile", "y", "profile.since")
    stage.store.walls.post("main", account(stage.store, "Drip").id, "Hello", START)
    await stage.see("badges.post")
    await stage.shot("a new badge", GO, "title.new_badges")
    await stage.press("q")
    solve(stage.store, account(stage.store, "Drip"), stage.store.boards.get("standard"))
    await stage.see("key_names.go")
    await stage.shot("several new badges", GO, "title.new_badges")


async def champion(stage):
    win_a_tournament(stage.store, "Drip")
    give_badges(stage.store, "Drip", *BADGES)
    await stage.log_in()
    await stage.shot("own profile", "y")
    await stage.shot("trophies", "t")
    await stage.shot("shelf 1", "qb")
    for number in range(2, 5):
        await stage.shot(f"shelf {number}", " ")
