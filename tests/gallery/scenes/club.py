"""The club's pages."""

from tests.gallery.stage import furnish


async def pages(stage):
    furnish(stage.store)
    await stage.log_in()
    for name, key in (("news", "n"), ("rankings", "r"), ("hall", "a"), ("wall", "w"), ("online", "o")):
        await stage.shot(name, key)
        await stage.press("q")
