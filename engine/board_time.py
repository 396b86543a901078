"""The time that the board believes, and the time that it gives back.

A system clock can be set wrong, and a server can be down for a week. Neither may cost a caller a game.
So each process compares the clock with the machine's uptime, which nobody can set, starting from the last
such comparison that any process stored. Time that the uptime does not account for becomes a pause, and so
does time in which a server should have been running and was not.

Live games count in seconds, which is finer than pauses are known. For them it is noted when the board last
started again: its server, its machine or its sense of time.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.document import Document, require
from engine.time import EARLIEST, Moment, Pause, check_moments

TOLERANCE = timedelta(minutes=5)  # a smaller step of the clock, or a shorter silence, goes unremarked
JUMP_MUST_LAST = timedelta(minutes=10)
SERVER_AWAITED = timedelta(days=30)  # after this, doors take it that the board has no server any more
_PAUSES_KEPT = 100
_LONGEST_SECONDS = 10**11  # more than lies between any two dates that can be stored


class Reading(NamedTuple):
    """What the machine's clocks say."""

    wall: datetime
    uptime: float  # seconds since the machine started
    boot: str  # differs at each start of the machine; empty where the system does not tell


class Jump(Struct, frozen=True):
    """A step of the clock that is not yet believed."""

    seconds: float  # negative if the clock went back
    noticed_at_uptime: float


class BoardTime(Document, frozen=True, kw_only=True):
    at: Moment  # the time, as believed
    uptime: float
    boot: str
    jump: Jump | None = None
    served_until: Moment | None = None  # a server's last sign of life; None on a board that has only doors
    pauses: tuple[Pause, ...] = ()
    restarted: Moment = EARLIEST

    @classmethod
    def first(cls, reading: Reading) -> "BoardTime":
        """Nothing is known about the past, so every time limit starts afresh."""
        all_the_past = Pause(EARLIEST, reading.wall)
        return cls(
            at=reading.wall,
            uptime=reading.uptime,
            boot=reading.boot,
            pauses=(all_the_past,),
            restarted=reading.wall,
        )

    def check(self) -> None:
        check_moments(self.at, self.served_until, self.restarted)
        require(0 <= self.uptime < _LONGEST_SECONDS, "the uptime is impossible")
        if self.jump:
            sizes = (abs(self.jump.seconds), abs(self.jump.noticed_at_uptime))
            require(max(sizes) < _LONGEST_SECONDS, "the jump is impossible")
        previous_end = EARLIEST
        for pause in self.pauses:
            check_moments(pause.start, pause.end)
            require(previous_end <= pause.start <= pause.end, "the pauses are not in order")
            previous_end = pause.end

    def time_at(self, reading: Reading) -> datetime:
        """For a later reading in one process. A jump of the clock is ignored until `advanced` takes it."""
        expected = self.at + timedelta(seconds=reading.uptime - self.uptime)
        if abs(reading.wall - expected) <= TOLERANCE:
            return reading.wall
        return expected

    def advanced(self, reading: Reading, serving: bool) -> "BoardTime":
        """This, brought up to `reading` by a server (`serving`) or by any other process."""
        return self._after_clock(reading)._after_server(serving)

    def as_restarted(self) -> "BoardTime":
        return replace(self, restarted=self.at)

    def _after_clock(self, reading: Reading) -> "BoardTime":
        uptime_grew = reading.uptime >= self.uptime
        surely_running = reading.uptime - self.uptime if uptime_grew else reading.uptime
        expected = self.at + timedelta(seconds=surely_running)
        unexplained = reading.wall - expected
        believed = replace(self, at=reading.wall, uptime=reading.uptime, boot=reading.boot, jump=None)
        if reading.boot != self.boot or not uptime_grew:
            believed = believed.as_restarted()
        if abs(unexplained) <= TOLERANCE:
            return believed

        # Across a restart of the machine there is nothing to doubt the clock by.
        same_boot = bool(reading.boot) and reading.boot == self.boot and uptime_grew
        if same_boot:
            jump = self._jump_of(unexplained, reading.uptime)
            if reading.uptime - jump.noticed_at_uptime < JUMP_MUST_LAST.total_seconds():
                return replace(believed, at=expected, jump=jump)

        believed = believed.as_restarted()
        if unexplained > timedelta(0):
            return believed._with_pause(Pause(self.at, self.at + unexplained))
        return believed._without_the_future()

    def _jump_of(self, size: timedelta, uptime: float) -> Jump:
        """The jump that is known already, if this is the same one."""
        if self.jump and abs(size - timedelta(seconds=self.jump.seconds)) <= TOLERANCE:
            return self.jump
        return Jump(size.total_seconds(), uptime)

    def _after_server(self, serving: bool) -> "BoardTime":
        last_sign = self.served_until
        now_served = replace(self, served_until=self.at) if serving else self
        if last_sign is None or self.at - last_sign <= TOLERANCE:
            return now_served
        if not serving and self.at - last_sign > SERVER_AWAITED:
            return replace(self, served_until=None)._with_pause(Pause(last_sign, last_sign + SERVER_AWAITED))
        return now_served._with_pause(Pause(last_sign, self.at))

    def _with_pause(self, new: Pause) -> "BoardTime":
        pauses: list[Pause] = []
        for pause in sorted((*self.pauses, new)):
            if pauses and pause.start <= pauses[-1].end:
                pauses[-1] = Pause(pauses[-1].start, max(pauses[-1].end, pause.end))
            else:
                pauses.append(pause)
        if len(pauses) > _PAUSES_KEPT:  # joining the oldest two errs in the callers' favour
            pauses[:2] = [Pause(pauses[0].start, pauses[1].end)]
        return replace(self, pauses=tuple(pauses))

    def _without_the_future(self) -> "BoardTime":
        """After the clock has gone back. A pause that lay ahead would stop every time limit until then."""
        begun = [pause for pause in self.pauses if pause.start < self.at]
        pauses = tuple(Pause(pause.start, min(pause.end, self.at)) for pause in begun)
        served_until = min(self.served_until, self.at) if self.served_until else None
        return replace(self, pauses=pauses, served_until=served_until)
