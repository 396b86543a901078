"""Runs flutdoor in this process's Windows console, types at it, and prints as JSON what it saw.

python -m tests.support.windows_console KEYS TEXT LAST_KEYS ARGUMENT...
"""

import ctypes
import io
import json
import msvcrt
import struct
import subprocess
import sys
import time
from ctypes.wintypes import DWORD, HANDLE

from tests.support.caller import PATIENCE
from tests.support.processes import FLUTDOOR

_CELLS = 20_000
_KEY_EVENT = 1
kernel = ctypes.windll.kernel32


class Console:
    def __init__(self, keyboard, screen):
        self._keyboard, self._screen = (
            HANDLE(msvcrt.get_osfhandle(end.fileno())) for end in (keyboard, screen)
        )

    def state(self):
        modes = DWORD(), DWORD()
        for handle, mode in zip((self._keyboard, self._screen), modes, strict=True):
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return {"input": modes[0].value, "output": modes[1].value, "code page": kernel.GetConsoleOutputCP()}

    def type(self, keys):
        for key in keys:
            record = struct.pack("<HxxiHHHHI", _KEY_EVENT, True, 1, 0, 0, ord(key), 0)
            kernel.WriteConsoleInputW(self._keyboard, record, 1, ctypes.byref(DWORD()))

    def text(self):
        cells = ctypes.create_unicode_buffer(_CELLS + 1)
        kernel.ReadConsoleOutputCharacterW(self._screen, cells, _CELLS, 0, ctypes.byref(DWORD()))
        return cells.value

    def wait_until(self, condition):
        give_up_at = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < give_up_at, ascii(self.text().strip())
            time.sleep(0.05)


def main(keys, text, last_keys, *arguments):
    with io.FileIO("CONIN$", "r+") as keyboard, io.FileIO("CONOUT$", "r+") as screen:
        console = Console(keyboard, screen)
        kernel.SetConsoleOutputCP(850)
        before = console.state()
        with subprocess.Popen([*FLUTDOOR, *arguments], stdin=keyboard, stdout=screen) as process:
            try:
                console.wait_until(lambda: console.state() != before and console.text().strip())
                console.type(keys)
                console.wait_until(lambda: text in console.text())
                during = console.state()
                console.type(last_keys)
                code = process.wait(PATIENCE)
            finally:
                process.kill()
        print(json.dumps({"before": before, "during": during, "after": console.state(), "exit code": code}))


if __name__ == "__main__":
    main(*sys.argv[1:])
