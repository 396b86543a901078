"""The board's time, as all its processes agree on it. `engine/board_time.py` has the rules."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo

from engine.board_time import BoardTime, Reading
from engine.flut.pace import Schedule
from engine.store.errors import StoreError
from engine.store.folder import Folder
from engine.store.registry import CLOCK

ReadClocks = Callable[[], Reading]
_STORE_EVERY = timedelta(minutes=2)  # well within the silence that would count as a server's downtime


class BoardClock:
    def __init__(self, folder: Folder, zone: tzinfo | None, read_clocks: ReadClocks) -> None:
        self.serving = False  # set by a server, whose absence is then given back to the games
        self._has_served = False
        self._folder = folder
        self._zone = zone
        self._read_clocks = read_clocks
        self._believe(BoardTime.first(read_clocks()))
        with suppress(StoreError):
            self._believe(self._advanced(self._folder.read(CLOCK)))

    def now(self) -> datetime:
        """Does not touch the disk."""
        return self._known.time_at(self._read_clocks())

    @property
    def expects_a_server(self) -> bool:
        """False on a board that has only doors."""
        return self._known.served_until is not None

    def keep(self) -> None:
        """Learn what other processes know, and store what this one has noticed."""
        with self._folder.transaction() as transaction:
            stored = self._folder.read_unless_damaged(CLOCK)
            current = self._advanced(stored)
            if self.serving and not self._has_served:
                current = current.as_restarted()
            self._believe(current)
            if stored is None or _is_news(stored, current):
                transaction.write_over_damage(CLOCK, current)
        self._has_served = self.serving

    def _advanced(self, stored: BoardTime | None) -> BoardTime:
        if stored is None:
            return BoardTime.first(self._read_clocks()).advanced(self._read_clocks(), self.serving)
        return stored.advanced(self._read_clocks(), self.serving)

    def _believe(self, time: BoardTime) -> None:
        # The pauses first: another thread may see an old time with new pauses, but never the reverse.
        self.schedule = Schedule(self._zone, time.pauses, time.restarted)
        self._known = time


def _is_news(stored: BoardTime, current: BoardTime) -> bool:
    def facts(time: BoardTime) -> object:
        return time.boot, time.jump, time.pauses, time.restarted, time.served_until is None

    last_sign = stored.served_until if current.served_until == current.at else stored.at
    return facts(stored) != facts(current) or abs(current.at - (last_sign or stored.at)) > _STORE_EVERY
