"""A job for a real worker process, which lasts for as long as a test wants."""

import os
import time
from pathlib import Path

from engine.service.jobs import Job

LANE_SECONDS = (0.05, 0.15, float("inf"))


class ScriptedJob(Job):
    path: str  # each start adds the worker's process id to this file
    seconds: float = 0  # it then keeps the processor busy for so long, or until the file is deleted
    announced: float = 0
    fails: bool = False

    def expected_seconds(self):
        return self.announced

    def answer(self):
        with open(self.path, "a") as file:
            print(os.getpid(), file=file)
        if self.fails:
            raise RuntimeError("the search is broken")
        started = time.process_time()
        while os.path.exists(self.path) and (used := time.process_time() - started) < self.seconds:
            if used > 2 * LANE_SECONDS[1]:
                Path(self.path + ".long").touch()
                time.sleep(0.01)  # it has proved itself long, and other tests need the processor
        return os.getpid()
