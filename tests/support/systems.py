"""What the tests do differently by system, and marks that say what a system lacks."""

import ctypes
import os
import signal
import subprocess
import sys

import pytest

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def skip_on_windows(reason):
    """The same, from within a test or its tools."""
    if WINDOWS:
        pytest.skip(reason)


only_on_windows = pytest.mark.skipif(not WINDOWS, reason="about Windows; .ci/windows runs it")
needs_modes = not_on_windows("Windows has no Unix owners and modes")
needs_signals = not_on_windows("Windows has no such signal")
needs_fifos = not_on_windows("Windows has no FIFO in a folder")


def is_running(pid):
    if WINDOWS:
        import psutil

        return psutil.pid_exists(pid)
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def kill(pid):
    """Returns the exit code that the process will have."""
    if WINDOWS:
        os.kill(pid, 9)  # there the number is only that code
        return 9
    os.kill(pid, signal.SIGKILL)
    return -9


def freeze(pid):
    if WINDOWS:
        import psutil

        psutil.Process(pid).suspend()
    else:
        os.kill(pid, signal.SIGSTOP)


def press_ctrl_c(process):
    """On Windows that reaches a whole console, so the process must have one to itself."""
    if not WINDOWS:
        process.send_signal(signal.SIGINT)
        return
    script = f"""
import ctypes
kernel = ctypes.windll.kernel32
assert kernel.AttachConsole({process.pid})
kernel.SetConsoleCtrlHandler(None, True)
kernel.GenerateConsoleCtrlEvent(0, 0)
"""
    command = [sys._base_executable, "-c", script]
    subprocess.run(
        command, input=b"", capture_output=True, creationflags=subprocess.DETACHED_PROCESS, check=True
    )
