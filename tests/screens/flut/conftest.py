import pytest

from screens.flut import ending


@pytest.fixture
def straight_to_the_ending(monkeypatch):
    """The final board is painted, but not waited on. So it cannot drop a key that answers it too quickly."""
    monkeypatch.setattr(ending, "FINAL_BOARD_SECONDS", 0)
    monkeypatch.setattr(ending, "SLOW_LINE", 10**9)
