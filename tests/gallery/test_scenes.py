import asyncio

from screens.ui.screen import Screen
from tests.gallery.scenes import all_scenes
from tests.gallery.stage import open_stage
from tests.support.inspector import screen_names
from tests.support.systems import WINDOWS


async def test_the_scenes_show_every_screen(monkeypatch, badge_notices):
    painted, paint = set(), Screen.paint
    # Wine is so slow that, with all scenes at once, a linked door gives up waiting for its hub.
    stages = asyncio.Semaphore(4 if WINDOWS else len(all_scenes()))

    async def noted_paint(screen):
        painted.add(screen.name)
        return await paint(screen)

    async def play(scene):
        async with stages, open_stage() as stage:
            await scene(stage)
            assert stage.shots

    monkeypatch.setattr(Screen, "paint", noted_paint)
    await asyncio.gather(*map(play, all_scenes().values()))
    assert screen_names() - painted == set()
