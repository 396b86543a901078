"""A live game's clocks as a caller sees them at one moment."""

from datetime import datetime
from math import ceil

from engine.flut.game import Game
from engine.flut.pace import Schedule
from screens.flut.drawing.scores import ClockFace

WARNINGS = (10, 30)  # seconds left
_LAZY_TICK = 5  # seconds
_LAZY_ABOVE = 60
_JUST_AFTER = 0.01  # a timer may ring a little early


class Clocks:
    """For a game that has none, or whose clock has been stopped by practice, there is nothing to show."""

    def __init__(self, schedule: Schedule, game: Game, is_lazy: bool) -> None:
        """`is_lazy` ticks less often while time is ample, for a terminal on which a tick costs many bytes."""
        self._game = game
        self._is_lazy = is_lazy
        self._times = schedule.times(game) if game.times and not game.practice else None
        self._running_seat = schedule.seat_on_the_clock(game)

    def face(self, seat: int, now: datetime) -> ClockFace | None:
        """None for a computer, and for a seat that has left or is out of moves."""
        if not self._times or seat not in self._game.people or not self._game.position.can_pour(seat):
            return None
        seconds = self._seconds_shown(seat, now)
        minutes, rest = divmod(seconds, 60)
        return ClockFace(f"{minutes}:{rest:02}", seat == self._running_seat, is_low=seconds <= max(WARNINGS))

    def warning(self, seat: int | None, now: datetime) -> int | None:
        """The lowest of `WARNINGS` that the seat has reached, if its clock runs."""
        if not seat or seat != self._running_seat:
            return None
        seconds = self._seconds_shown(seat, now)
        return next((limit for limit in WARNINGS if seconds <= limit), None)

    def is_held(self, now: datetime) -> bool:
        """For a caller whose line has dropped."""
        if not self._times or not self._running_seat:
            return False
        return self._times.held_from is not None and now < self._times.runs_from

    def until_next_tick(self, now: datetime) -> float | None:
        """In seconds. None if no clock runs."""
        if not self._times or not self._running_seat:
            return None
        until_the_flag = self._times.flag_falls(self._running_seat) - now
        return until_the_flag.total_seconds() % 1 + _JUST_AFTER

    def _seconds_shown(self, seat: int, now: datetime) -> int:
        """Rounded up, so that 0:00 means that the flag has fallen."""
        assert self._times
        at_start = ceil(self._times.left[seat - 1])
        if seat != self._running_seat:
            return at_start
        left = self._times.seconds_left(seat, now)
        step = _LAZY_TICK if self._is_lazy and left > _LAZY_ABOVE else 1
        return min(at_start, ceil(left / step) * step)
