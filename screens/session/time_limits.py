"""The clocks that can end a call: time left on the BBS, time to log in, and idleness."""

import math
import time
from typing import Literal

Cause = Literal["time", "login", "idle"]
_TIME_WARNINGS = (300, 120, 60)  # seconds before the end


class TimeLimits:
    def __init__(self, idle_seconds: float, call_seconds: float | None) -> None:
        self._idle_seconds = idle_seconds
        self._idle_notice = min(60, idle_seconds / 2)
        self._ends: dict[Cause, float] = {}
        self._warnings: list[float] = []  # when each is due, the earliest first
        self._idle_warned = False
        self.touch()
        if call_seconds is not None:
            self._limit_call(call_seconds)

    def _limit_call(self, seconds: float) -> None:
        now = time.monotonic()
        self._ends["time"] = now + seconds
        self._warnings = [now + seconds - notice for notice in _TIME_WARNINGS if notice < seconds]
        if seconds <= max(_TIME_WARNINGS):  # one warning at once, for all that are already past
            self._warnings.insert(0, now)

    def touch(self) -> None:
        """The caller has done something."""
        self._ends["idle"] = time.monotonic() + self._idle_seconds
        self._idle_warned = False

    def allow_login(self, seconds: float | None) -> None:
        """None lifts the limit."""
        self._ends.pop("login", None)
        if seconds is not None:
            self._ends["login"] = time.monotonic() + seconds

    @property
    def minutes_left(self) -> int | None:
        if "time" not in self._ends:
            return None
        return math.ceil((self._ends["time"] - time.monotonic()) / 60)

    def expired(self, now: float) -> Cause | None:
        for cause, end in self._ends.items():
            if end <= now:
                return cause
        return None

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
        """When something next expires, is due a warning, or must be shown anew."""
        moments = [*self._ends.values(), *self._warnings[:1]]
        if not self._idle_warned:
            moments.append(self._ends["idle"] - self._idle_notice)
        if "time" in self._ends:
            until_minutes_change = (self._ends["time"] - now) % 60
            moments.append(now + until_minutes_change + 0.01)
        return min(moments)
