import asyncio
import gc
import sys
import weakref

import pytest

from engine.service import collector
from engine.service.collector import Collector
from tests.support.world import eventually


class Cycle:
    def __init__(self, blocks=0):
        self.itself = self
        self.ballast = [object() for _ in range(blocks)]


@pytest.fixture(autouse=True)
def _thaw():
    gc.collect()
    yield
    gc.unfreeze()


def frozen_garbage(keeper, blocks=0):
    cycle = Cycle(blocks)
    keeper.collect_new_objects()
    return weakref.ref(cycle)


def test_new_garbage_is_freed_and_survivors_are_not_walked_again():
    garbage = weakref.ref(Cycle())
    survivor = Cycle()
    Collector().collect_new_objects()
    assert garbage() is None
    assert not any(thing is survivor for thing in gc.get_objects())


def test_frozen_cycles_are_swept_once_they_weigh_more_than_the_callers_explain():
    keeper = Collector()
    blocks = sys.getallocatedblocks()
    little = frozen_garbage(keeper)
    keeper.sweep_if_overgrown(callers=0)
    assert little()

    much = frozen_garbage(keeper, blocks)
    keeper.sweep_if_overgrown(callers=blocks // collector._BLOCKS_FOR_A_CALLER)
    assert much()
    keeper.sweep_if_overgrown(callers=0)
    assert not much()
    assert not little()


def test_memory_that_is_in_use_brings_on_one_sweep_only():
    keeper = Collector()
    in_use = Cycle(sys.getallocatedblocks())
    keeper.sweep_if_overgrown(callers=0)
    garbage = frozen_garbage(keeper)
    keeper.sweep_if_overgrown(callers=0)
    assert garbage()
    del in_use


async def test_a_running_collector_sweeps_again_and_again(monkeypatch):
    monkeypatch.setattr(collector, "_LONGEST_INTERVAL", 0.001)
    monkeypatch.setattr(collector, "_WEIGH_EVERY_SECONDS", 0.02)
    keeper = Collector()
    running = asyncio.create_task(keeper.run())
    for _ in range(2):
        garbage = frozen_garbage(keeper, sys.getallocatedblocks())
        await eventually(lambda garbage=garbage: garbage() is None)
    running.cancel()
