import asyncio
import math

import pytest

from engine.service.lanes import Lane


async def full_lane(seconds, names):
    """The lane, a waiting task for each name, and the list to which each adds its name in its turn."""
    lane = Lane(seconds, places=1)
    served = []

    async def pass_through(name):
        await lane.enter()
        served.append(name)
        lane.leave()

    await lane.enter()
    tasks = [asyncio.create_task(pass_through(name)) for name in names]
    await asyncio.sleep(0)
    return lane, tasks, served


@pytest.mark.parametrize(("seconds", "order"), [(0.1, "eadbc"), (math.inf, "abcde")])
async def test_a_short_lane_alternates_between_newest_and_oldest_and_the_last_keeps_order(seconds, order):
    lane, tasks, served = await full_lane(seconds, "abcde")
    lane.leave()
    await asyncio.gather(*tasks)
    assert served == list(order)
    assert not lane.is_full


@pytest.mark.parametrize("has_its_place", [False, True])
async def test_a_cancelled_job_passes_its_place_on(has_its_place):
    lane, tasks, served = await full_lane(math.inf, "ab")
    if has_its_place:
        lane.leave()
        tasks[0].cancel()
    else:
        tasks[0].cancel()
        lane.leave()
    await asyncio.wait(tasks, timeout=5)
    assert served == ["b"]
    await lane.enter()
    assert lane.is_full
