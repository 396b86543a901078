"""A live game's clock: what was agreed, and how it stands. `pace.py` applies it to a game.

Every allowance is the same for all callers, and none rests on what a terminal reports. So a slow line
loses nothing, and pretending to have one gains nothing.
"""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.document import require
from engine.time import Moment, check_moments

FIRST_POUR_DELAY = timedelta(seconds=30)  # to come to the board and have all of it drawn
MOVE_DELAY = timedelta(seconds=3)  # for a pour to be shown at 2400 baud
BUCKETS_A_SECOND = 50  # and for a large board, which plain text prints anew
WAVE_DELAY = timedelta(seconds=1)  # and for each further wave of its flood
LONGEST_FLOOD_DELAY = timedelta(seconds=8)
LONGEST_BACKLOG = timedelta(seconds=20)  # of pours that came too fast to be shown, such as computers'
REDRAW_DELAY = timedelta(seconds=10)  # for a whole screen at 2400 baud
RECONNECT_SECONDS = 60  # for each seat, over the whole game
RESTART_DELAY = timedelta(seconds=90)  # for everybody to call again

_Seconds = Annotated[float, Meta(ge=0, le=1_000_000)]


class Clock(Struct, frozen=True):
    """Such as 5 minutes, plus 5 seconds for each pour."""

    minutes: Annotated[int, Meta(ge=1, le=180)]
    increment: Annotated[int, Meta(ge=0, le=180)]

    def __str__(self) -> str:
        return f"{self.minutes}+{self.increment}"


CLOCKS = (Clock(1, 2), Clock(3, 2), Clock(5, 5), Clock(10, 5), Clock(15, 10))
USUAL_CLOCK = Clock(5, 5)


class Times(Struct, frozen=True):
    """How the clock stood when it was last changed. Only the seat whose turn it is uses up time."""

    left: tuple[_Seconds, ...]  # for each seat
    to_reconnect: tuple[_Seconds, ...]  # what each seat has left of `RECONNECT_SECONDS`
    changed: Moment
    runs_from: Moment
    shown_by: Moment  # when the slowest line has shown every pour
    held_from: Moment | None = None  # while it waits for a caller whose line has dropped

    @classmethod
    def first(cls, clock: Clock, seats: int, now: datetime) -> "Times":
        return cls(
            left=(clock.minutes * 60,) * seats,
            to_reconnect=(RECONNECT_SECONDS,) * seats,
            changed=now,
            runs_from=now + FIRST_POUR_DELAY,
            shown_by=now,
        )

    def check(self, seats: int) -> None:
        check_moments(self.changed, self.runs_from, self.shown_by, self.held_from)
        require(len(self.left) == len(self.to_reconnect) == seats, "the clock does not match the seats")

    # In what follows, `seat` is the one whose turn it is.

    def flag_falls(self, seat: int) -> datetime:
        return self.runs_from + timedelta(seconds=self.left[seat - 1])

    def seconds_left(self, seat: int, now: datetime) -> float:
        used = max(0, (now - self.runs_from).total_seconds())
        return max(0, self.left[seat - 1] - used)

    def after_pour(self, seat: int, increment: int, now: datetime) -> "Times":
        times = self.released(seat, now)
        return replace(times, left=_with(times.left, seat, times.seconds_left(seat, now) + increment))

    def for_next_turn(self, delay: timedelta, is_first_pour: bool, now: datetime) -> "Times":
        """The clock waits until the last pour, and any before it, can have been shown."""
        shown_by = min(max(now, self.shown_by) + delay, now + LONGEST_BACKLOG)
        runs_from = now + FIRST_POUR_DELAY if is_first_pour else shown_by
        return replace(self, changed=now, runs_from=runs_from, shown_by=shown_by, held_from=None)

    def held(self, seat: int, now: datetime) -> "Times":
        """The caller's line has dropped. The clock stands for all their time to reconnect."""
        allowance = timedelta(seconds=self.to_reconnect[seat - 1])
        if self.held_from or not allowance or self.flag_falls(seat) <= now:
            return self
        held_from = max(now, self.runs_from)
        return replace(
            self,
            left=_with(self.left, seat, self.seconds_left(seat, now)),
            to_reconnect=_with(self.to_reconnect, seat, 0),
            changed=now,
            runs_from=held_from + allowance,
            held_from=held_from,
        )

    def released(self, seat: int, ready_at: datetime) -> "Times":
        """The caller is back, and keeps what they did not need of their time to reconnect."""
        if not self.held_from:
            return self
        runs_from = min(max(ready_at, self.held_from), self.runs_from)
        unused = (self.runs_from - runs_from).total_seconds()
        to_reconnect = _with(self.to_reconnect, seat, unused)
        return replace(self, to_reconnect=to_reconnect, runs_from=runs_from, held_from=None)

    def restarted(self, at: datetime) -> "Times":
        """After downtime the turn begins again, and nobody has paid for losing their line."""
        to_reconnect = (RECONNECT_SECONDS,) * len(self.left)
        runs_from = at + RESTART_DELAY
        return replace(self, to_reconnect=to_reconnect, changed=at, runs_from=runs_from, held_from=None)


def time_to_show(buckets: int, flood_waves: int) -> timedelta:
    """For one pour on a board of so many buckets."""
    board_delay = timedelta(seconds=buckets // BUCKETS_A_SECOND)
    return MOVE_DELAY + board_delay + min(flood_waves * WAVE_DELAY, LONGEST_FLOOD_DELAY)


def _with(values: tuple[float, ...], seat: int, value: float) -> tuple[float, ...]:
    changed = list(values)
    changed[seat - 1] = round(value, 3)
    return tuple(changed)
