"""A job for a real worker process, which lasts for as long as a test wants."""

import os
import time
from pathlib import Path

from msgspec import Struct


class ScriptedJob(Struct):
    path: str  # each start adds the worker's process id to this file
    long: bool = False  # it then keeps the processor busy until the file is deleted
    fails: bool = False

    def answer(self):
        with open(self.path, "a") as file:
            print(os.getpid(), file=file)
        if self.fails:
            raise RuntimeError("the search is broken")
        started = time.process_time()
        while self.long and os.path.exists(self.path):
            if time.process_time() - started > 0.2:  # well past the tests' trial
                Path(self.path + ".long").touch()
                time.sleep(0.01)
        return os.getpid()
