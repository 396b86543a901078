"""Keeps Python's garbage collector from stopping a crowded server.

Left alone, it walks every living object now and then, which takes 0.1 s with a thousand callers. So we
collect often and freeze the survivors: each object is then walked once, while it is new.

A frozen object is still freed when its last reference goes. Only frozen cycles stay behind. They are swept up
by one full collection when the process holds much more memory than its callers explain. That bounds the leak,
and it tends to fall at a quiet time, when few callers explain little and a full collection is quick.
"""

import asyncio
import gc
import sys
import time

# A busy server collects more often, so that one collection holds a key up no longer than another key does.
_SECONDS_FOR_A_COLLECTION = 0.0002
_SHORTEST_INTERVAL, _LONGEST_INTERVAL = 0.02, 0.25
_YOUNG_GENERATIONS = 1  # to `gc.collect`: all but the oldest
_WEIGH_EVERY_SECONDS = 5.0
# Memory is counted in the interpreter's blocks, which is about one for each object.
_BLOCKS_FOR_A_CALLER = 600  # measured on a board
_MOST_GROWTH = 1.5
_STEADY = 0.03  # a change in memory that is too small to look into


class Collector:
    def __init__(self) -> None:
        self._blocks_at_start = sys.getallocatedblocks()
        self._blocks_without_callers = self._blocks_at_start

    async def run(self) -> None:
        """Until it is cancelled."""
        if not self._blocks_at_start:
            return  # this interpreter cannot count its blocks, so a leak would go unseen
        interval = _LONGEST_INTERVAL
        blocks_when_weighed = 0
        while True:
            weigh_at = time.monotonic() + _WEIGH_EVERY_SECONDS
            while time.monotonic() < weigh_at:
                start = time.perf_counter()
                self.collect_new_objects()
                interval = _next_interval(interval, time.perf_counter() - start)
                await asyncio.sleep(interval)
            # Counting 5,000 callers holds their keys up for 10 ms, so a steady server does not.
            if abs(sys.getallocatedblocks() - blocks_when_weighed) > blocks_when_weighed * _STEADY:
                self.sweep_if_overgrown(callers=len(asyncio.all_tasks()))  # each call is one task
                blocks_when_weighed = sys.getallocatedblocks()

    def collect_new_objects(self) -> None:
        # A full collection would also empty the interpreter's free lists, which slows the keys that follow.
        gc.collect(_YOUNG_GENERATIONS)
        gc.freeze()

    def sweep_if_overgrown(self, callers: int) -> None:
        blocks_for_callers = callers * _BLOCKS_FOR_A_CALLER
        explained = self._blocks_without_callers + blocks_for_callers
        if sys.getallocatedblocks() <= explained * _MOST_GROWTH:
            return
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        # What is left is in use, and must not bring on another sweep.
        still_held = sys.getallocatedblocks() - blocks_for_callers
        self._blocks_without_callers = max(self._blocks_at_start, still_held)


def _next_interval(interval: float, seconds_taken: float) -> float:
    fitting = interval * _SECONDS_FOR_A_COLLECTION / max(seconds_taken, 1e-6)
    return min(max(fitting, _SHORTEST_INTERVAL), _LONGEST_INTERVAL)
