"""The way in and out, the main menu, and a caller's account."""

from screens.ui.page import WIDE
from tests.gallery.stage import furnish


async def title(stage):
    await stage.connect()
    await stage.shot("title")
    await stage.shot("sign-up", "Puddle\r")


async def main_menu(stage):
    await stage.log_in("Puddle")
    await stage.shot("newcomer")
    furnish(stage.store)
    await stage.log_in("Drip")
    await stage.shot("regular")


async def settings(stage):
    await stage.log_in()
    await stage.shot("settings", "c", "form.animation")
    await stage.shot("password", "p", "prompt.old_password")


async def help_pages(stage):
    await stage.log_in()
    await stage.shot("help for the menu", "?")
    if stage.caller.terminal.columns < WIDE:
        await stage.shot("its keys", " ")
    await stage.press("qs", "keys.undo")
    await stage.shot("help for a board", "?")


async def manual(stage):
    await stage.log_in()
    await stage.shot("page 1", "h", "keys.next_page")
    for number in range(2, 6):
        await stage.shot(f"page {number}", " ")


async def goodbye(stage):
    await stage.log_in()
    await stage.shot("goodbye", "q", "goodbye.bye")
