"""One call on a linked board. It starts at the hub, and may cross to the board's own game and back."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from door.config import Config
from door.quick_start import exit_now, loading_quickly
from door.ways.host_call import HostCall
from door.ways.host_io import Channel, on_signals
from door.ways.link.cache import Cache
from door.ways.link.membership import read_membership
from door.ways.link.relay import Outcome, Relay
from door.ways.link.shared_input import SharedInput
from engine.errors import BadInput

# What a caller is told who has not chosen to be in their own board's game.
_WARNINGS = {
    "silent": "warning.hub_silent",
    "lost": "warning.hub_lost",
    "busy": "warning.hub_busy",
    "banned": "warning.hub_banned",
    "account_gone": "warning.hub_banned",
    "sign_ups_closed": "warning.hub_closed",
    "unlinked": "warning.hub_unlinked",
}
_ANY_OTHER_WARNING = "warning.hub_fault"


class LinkedCall:
    def __init__(
        self,
        config: Config,
        channel: Channel,
        call: HostCall,
        measure: Callable[[], tuple[int, int] | None],
        linger_seconds: float,
        has_sysop_level: bool,
    ) -> None:
        """The level counts only in the board's own game. The hub never hears of it."""
        self._has_sysop_level = has_sysop_level
        self._config = config
        self._input = SharedInput(channel)
        self._call = call
        self._measure = measure
        self._linger_seconds = linger_seconds
        self._began_at = time.monotonic()
        self._typed_ahead = b""

    def run(self) -> None:
        while True:
            outcome = self._at_the_hub()
            if not outcome.goes_home:
                break
            if not self._at_home(outcome):
                return
        if not outcome.has_hung_up:
            time.sleep(self._linger_seconds)

    def _as_it_is_now(self) -> HostCall:
        call = replace(self._call, size=self._measure())
        if call.seconds_left is None:
            return call
        return replace(call, seconds_left=call.seconds_left - (time.monotonic() - self._began_at))

    def _at_the_hub(self) -> Outcome:
        try:
            member = read_membership(self._config.data)
        except BadInput as fault:
            return Outcome(goes_home=True, reason="unreadable", fault=fault)
        cache = Cache(self._config.data)
        relay = Relay(
            member, self._input.next_turn(), self._as_it_is_now, self._config.own_language, cache.stamp()
        )
        outcome = relay.run()
        self._input.next_turn()  # keys now wait for whoever comes next
        on_signals(stop=exit_now, resize=lambda: None)
        self._typed_ahead = relay.typed_ahead
        if relay.report:
            cache.keep(relay.report, self._call.identity)
        return outcome

    def _at_home(self, outcome: Outcome) -> bool:
        """True if the caller wants to go back to the hub."""
        with loading_quickly():
            from door.single_call import run_call
            from screens.menu import CROSSING

        call = self._as_it_is_now()
        warning = _WARNINGS.get(outcome.reason, _ANY_OTHER_WARNING) if outcome.reason else None
        arrival = call.arrival("door")._replace(
            other_game="hub", warning=warning, has_sysop_level=self._has_sysop_level
        )
        channel = self._input.next_turn(self._typed_ahead)
        self._typed_ahead = b""
        line = call.line(self._config.limits)
        ending = run_call(
            self._config, channel, line, arrival, self._measure, self._linger_seconds, outcome.fault
        )
        return ending == CROSSING
