"""What one caller may use up. `config.toml` explains each."""

from collections import deque
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct

from engine.errors import Refused

_Count = Annotated[int, Meta(ge=1, le=1_000_000)]
_Span = Annotated[float, Meta(gt=0, le=1_000_000)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    connections: _Count = 2000
    connections_per_address: _Count = 10
    calls_per_board: _Count = 50
    exempt_addresses: tuple[str, ...] = ("127.0.0.0/8", "::1")
    login_seconds: _Span = 180
    idle_minutes: _Span = 15
    password_tries: _Count = 5
    password_delay_seconds: _Span = 30
    signups_per_hour: _Count = 10
    board_signups_per_hour: _Count = 60
    hashes_at_once: _Count = 2
    searches_at_once: _Count = 2
    search_seconds: _Span = 10
    games_per_caller: _Count = 20
    new_games_per_hour: _Count = 120
    boards_per_caller: _Count = 10
    invitations_per_guest: _Count = 5
    posts_per_hour: _Count = 20
    post_length: Annotated[int, Meta(ge=10, le=500)] = 140
    line_length: Annotated[int, Meta(ge=64, le=1000)] = 128
    input_kb_per_minute: _Count = 256
    window_columns: Annotated[int, Meta(ge=80, le=1000)] = 250
    window_rows: Annotated[int, Meta(ge=25, le=1000)] = 100
    store_file_mb: _Count = 16
    art_file_kb: _Count = 256


def counted(moments: tuple[datetime, ...], now: datetime, limit: int, reason: str) -> tuple[datetime, ...]:
    """The last hour's moments with this one added, unless that passes an hourly limit."""
    recent = [at for at in moments if now - timedelta(hours=1) < at <= now]
    if len(recent) >= limit:
        raise Refused(reason, limit=limit)
    return (*recent, now)


class RecentEvents:
    """Counts events by key over a sliding time window, in memory that shrinks again."""

    def __init__(self, window: float) -> None:
        self._window = window
        self._events: deque[tuple[float, str]] = deque()
        self._counts: dict[str, int] = {}

    def count(self, key: str, now: float) -> int:
        while self._events and self._events[0][0] <= now - self._window:
            _, old = self._events.popleft()
            self._counts[old] -= 1
            if not self._counts[old]:
                del self._counts[old]
        return self._counts.get(key, 0)

    def add(self, key: str, now: float) -> None:
        self._counts[key] = self.count(key, now) + 1
        self._events.append((now, key))
