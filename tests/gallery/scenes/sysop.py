"""The sysop's menu, and an announcement as a caller gets it."""

from datetime import timedelta

from engine.service.deeds import Deeds
from tests.gallery.stage import LONG_NAME
from tests.support.sysop import call_from, make_sysop, troll, weeks_of_calls


async def _at_the_menu(stage):
    make_sysop(stage.store)
    troll(stage.store)
    weeks_of_calls(stage.store)
    call_from(stage.store, "Troll", "ssh", "203.0.113.66")
    call_from(stage.store, LONG_NAME, "door", "")
    await stage.log_in()


async def a_troll(stage):
    await _at_the_menu(stage)
    await stage.shot("main menu")
    await stage.shot("menu", "!", "keys.sysop_sign-ups")
    await stage.shot("who is on", "o", "title.sysop_callers")
    await stage.shot("a caller", "1\r", "keys.purge")
    await stage.press("b", "keys.yes")
    await stage.shot("banned", "y", "keys.unban")
    await stage.shot("for how long", "a", "keys.for_good")
    await stage.press("3")
    Deeds(stage.store).ban_address("2001:db8::/48", None)
    await stage.shot("bans", "qqn", "sysop.addresses")


async def lists(stage):
    await _at_the_menu(stage)
    await stage.shot("posts", "!p", "title.sysop_posts")
    await stage.shot("a post", "1\r", "keys.author")
    await stage.shot("boards", "qqb", "title.sysop_boards")
    await stage.shot("games", "qg", "title.sysop_games")
    await stage.shot("a tournament", "qt1\r", "keys.enter_caller")


async def announcement(stage):
    await stage.log_in()
    Deeds(stage.store).announce("The board closes at ten for an hour, to get a new disk.", timedelta(hours=1))
    await stage.shot("it arrives", text_key="notices.announcement")
    await stage.shot("in full", "m1\r", "announcement.heading")
