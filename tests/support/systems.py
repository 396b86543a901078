"""Marks for the tests that cannot run on every system. Each says what the system lacks."""

import sys

import pytest

WINDOWS = sys.platform == "win32"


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
