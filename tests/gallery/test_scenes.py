import asyncio

from screens.ui.screen import Screen
from tests.gallery.scenes import all_scenes
from tests.gallery.stage import open_stage
from tests.support.inspector import screen_names
from tests.support.systems import WINDOWS


async def test_the_scenes_show_every_screen(monkeypatch, badge_notices):
    painted, paint = set(), Screen.paint
    scenes = all_scenes()
    stages = asyncio.Semaphore(4 if WINDOWS else 16)  # more would starve one another

    async def noted_paint(screen):
        painted.add(screen.name)
        return await paint(screen)

    async def play(scene):
        async with stages, open_stage() as stage:
            await scene(stage)
            assert stage.shots

    monkeypatch.setattr(Screen, "paint", noted_paint)
    await play(scenes.pop("link.at_the_hub"))  # alone, since a linked door waits only 3 s for its hub
    await asyncio.gather(*map(play, scenes.values()))
    assert screen_names() - painted == set()
