import asyncio

from screens.ui.screen import Screen
from tests.gallery.scenes import all_scenes
from tests.gallery.stage import open_stage
from tests.support.inspector import screen_names


async def test_the_scenes_show_every_screen(monkeypatch, badge_notices):
    painted, paint = set(), Screen.paint

    async def noted_paint(screen):
        painted.add(screen.name)
        return await paint(screen)

    async def play(scene):
        async with open_stage() as stage:
            await scene(stage)
            assert stage.shots

    monkeypatch.setattr(Screen, "paint", noted_paint)
    await asyncio.gather(*map(play, all_scenes().values()))
    assert screen_names() - painted == set()
