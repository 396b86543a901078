"""Profiles and badges."""

from tests.gallery.scenes.club import busy_club


async def pages(stage):
    busy_club(stage.store)
    await stage.log_in()
    await stage.shot("whose", "rp", "title.people")
    await stage.shot("profile", "2\r", "profile.since")
