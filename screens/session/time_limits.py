"""The clocks that can end a call: time left on the BBS, time to log in, and idleness."""

import math
import time
from typing import Literal

Cause = Literal["time", "login", "idle"]
_TIME_WARNINGS = (300, 120, 60)


class TimeLimits:
    def __init__(self, idle_seconds: float, call_seconds: float | None) -> None:
        self._idle_seconds = idle_seconds
        self._idle_notice = min(60, idle_seconds / 2)
        self._ends: dict[Cause, float] = {}
        self._warnings: list[float] = []
        self._idle_warned = False
        self.touch()
        if call_seconds is not None:
            end = self._ends["time"] = time.monotonic() + call_seconds
            passed = [notice for notice in _TIME_WARNINGS if notice >= call_seconds]
            self._warnings = [end - notice for notice in _TIME_WARNINGS if notice not in passed[:-1]]

    def touch(self) -> None:
        self._ends["idle"] = time.monotonic() + self._idle_seconds
        self._idle_warned = False

    def allow_login(self, seconds: float | None) -> None:
        self._ends.pop("login", None)
        if seconds is not None:
            self._ends["login"] = time.monotonic() + seconds

    @property
    def minutes_left(self) -> int | None:
        return math.ceil((self._ends["time"] - time.monotonic()) / 60) if "time" in self._ends else None

    def expired(self, now: float) -> Cause | None:
        return next((cause for cause, end in self._ends.items() if end <= now), None)

    def warning(self, now: float) -> Cause | None:
        """Each warning is given once."""
        if self._warnings and self._warnings[0] <= now:
            del self._warnings[0]
            return "time"
        if not self._idle_warned and self._ends["idle"] - self._idle_notice <= now:
            self._idle_warned = True
            return "idle"
        return None

    def next_moment(self, now: float) -> float:
        moments = [*self._ends.values(), *self._warnings[:1]]
        if not self._idle_warned:
            moments.append(self._ends["idle"] - self._idle_notice)
        if "time" in self._ends:  # the minutes shown go down
            moments.append(now + (self._ends["time"] - now) % 60 + 0.01)
        return min(moments)
