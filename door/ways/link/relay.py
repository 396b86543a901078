"""A member's side of one call: keys go to the hub, and screens come back.

One thread reads the host. Another talks to the hub, and calls it again when the link breaks. The main thread
only waits for one of them, or a signal, to say how the call ends. So nothing that blocks can hold that up.
"""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from door.ways.host_call import HostCall
from door.ways.host_io import Channel, on_signals
from door.ways.link import protocol
from door.ways.link.hub_connection import HubConnection, hello_from
from door.ways.link.membership import Membership
from door.ways.link.protocol import End, Garbled, Report, Whereabouts
from door.ways.link.troubles import Trouble
from engine.errors import BadInput

ANSWER_SECONDS = 3.0
RETRY_FOR_SECONDS = 30.0
_SECONDS_BETWEEN_TRIES = 0.5
_UNANSWERED_KEY_SECONDS = 2.0  # then we ask if the hub is still there
_UNANSWERED_PING_SECONDS = 5.0
_TICK_SECONDS = 1.0
_SECONDS_AFTER_HANG_UP = 0.55  # for the screens of keys typed ahead, and the report
_READ_SIZE = 256
_MOST_TYPED_AHEAD = 65_536
_HOME_KEYS, _QUIT_KEYS = b"bB\xc2", b"qQ\xd1"  # the last of each is PETSCII's capital
_WORTH_RETRYING = ("silent", "busy")


class Outcome(Struct, frozen=True):
    goes_home: bool = False  # to the board's own game; otherwise back to the BBS
    reason: str = ""  # empty if the caller chose so
    fault: BadInput | None = None  # for the log
    has_hung_up: bool = False


class Relay:
    def __init__(
        self,
        member: Membership,
        channel: Channel,
        describe_call: Callable[[], HostCall],
        language: str,
        stamp: str,
    ) -> None:
        """`describe_call` gives the call as it is now. `language` and `stamp` are those of the bulletins."""
        self.report: Report | None = None
        self.typed_ahead = b""  # before the hub first answered
        self._member = member
        self._channel = channel
        self._describe_call = describe_call
        self._language = language
        self._stamp = stamp
        self._id = os.urandom(16).hex()
        self._outcomes: queue.SimpleQueue[Outcome | None] = queue.SimpleQueue()  # None: the window changed
        self._lock = threading.Lock()  # keeps keys in order while the connection changes
        self._hub: HubConnection | None = None
        self._has_answered = False
        self._has_hung_up = False
        self._is_over = False
        self._last_key_at = 0.0
        self._whereabouts: Whereabouts | None = None
        self._gave_notice = False

    def run(self) -> Outcome:
        on_signals(self._hang_up_soon, lambda: self._outcomes.put(None))
        for work in (self._keep_link, self._pass_keys):
            threading.Thread(target=work, daemon=True).start()
        outcome = self._await_outcome()
        if outcome.has_hung_up:
            self._tell_of_hang_up()
            self._next_outcome(_SECONDS_AFTER_HANG_UP)
        with self._lock:
            self._is_over = True
        if self._gave_notice and not outcome.has_hung_up:
            self._put_terminal_right()
        return outcome

    # The main thread.

    def _await_outcome(self) -> Outcome:
        outcome = self._next_outcome(ANSWER_SECONDS)
        with self._lock:
            if not outcome and not self._has_answered:
                self._is_over = True
                return Outcome(True, "silent", Trouble("silent", self._member.address))
        while not outcome:
            outcome = self._next_outcome(_TICK_SECONDS)  # on Windows, signals wait for the tick
        return outcome

    def _next_outcome(self, seconds: float) -> Outcome | None:
        give_up_at = time.monotonic() + seconds
        while True:
            try:
                outcome = self._outcomes.get(timeout=max(0, give_up_at - time.monotonic()))
            except queue.Empty:
                return None
            if outcome:
                return outcome
            if hub := self._hub:
                hub.send(protocol.Resize(self._describe_call().size))

    def _hang_up_soon(self) -> None:
        """Safe in a signal handler."""
        if not self._has_hung_up:
            self._has_hung_up = True
            self._outcomes.put(Outcome(has_hung_up=True))

    def _tell_of_hang_up(self) -> None:
        """In a thread, since a send to a stalled hub may block."""
        if hub := self._hub:
            threading.Thread(target=hub.send, args=[protocol.HangUp()], daemon=True).start()

    def _put_terminal_right(self) -> None:
        from screens.link_break import last_bytes

        if seen := self._whereabouts:
            self._write(seen.undoing + last_bytes(seen.terminal))

    # The thread that reads the host.

    def _pass_keys(self) -> None:
        with suppress(OSError):  # a pty reports a hang-up as EIO
            while keys := self._channel.read(_READ_SIZE):
                with self._lock:
                    self._take_keys(keys)
        self._hang_up_soon()

    def _take_keys(self, keys: bytes) -> None:
        """During a break, keys are not kept: they were meant for a screen that may have changed."""
        if self._hub:
            self._hub.send(keys)
            self._last_key_at = time.monotonic()
        elif not self._gave_notice:
            self.typed_ahead = (self.typed_ahead + keys)[:_MOST_TYPED_AHEAD]
        elif len(key := keys.strip(b"\r\n\0")) == 1:  # an arrow's sequence ends in B too
            if key in _HOME_KEYS:
                self._outcomes.put(Outcome(goes_home=True))
            elif key in _QUIT_KEYS:
                self._outcomes.put(Outcome())

    # The thread that talks to the hub.

    def _keep_link(self) -> None:
        outcome = Outcome(True, "lost")  # as after a fault of our own
        try:
            hub = self._dial()
            while (end := self._pass_screens(hub)).then == "retry" and not self._has_hung_up:
                hub = self._dial_again()
            outcome = Outcome(end.then == "home", end.reason)
        except Trouble as trouble:
            was_lost = self._has_answered and trouble.reason in _WORTH_RETRYING
            outcome = Outcome(True, "lost" if was_lost else trouble.reason, trouble)
        finally:
            self._outcomes.put(outcome)

    def _dial(self) -> HubConnection:
        call, place = self._describe_call(), ""
        if self._whereabouts:
            call, place = replace(call, language=self._whereabouts.language), self._whereabouts.place
        hello = hello_from(self._member, protocol.Play(self._id, call, place), self._language, self._stamp)
        hub, _ = HubConnection.open(self._member, hello, ANSWER_SECONDS)
        hub.wait_at_most(_TICK_SECONDS)
        with self._lock:
            if not self._is_over:
                self._use(hub)
            if self._is_over or self._has_hung_up:
                hub.send(protocol.HangUp())
        return hub

    def _use(self, hub: HubConnection) -> None:
        self._hub = hub
        self._has_answered = True
        self._gave_notice = False
        for start in range(0, len(self.typed_ahead), _READ_SIZE):
            hub.send(self.typed_ahead[start : start + _READ_SIZE])
        self.typed_ahead = b""

    def _dial_again(self) -> HubConnection:
        from screens.link_break import notice  # most calls never need it

        self._gave_notice = True
        call = self._describe_call()
        seen = self._whereabouts or Whereabouts("", call.terminal, call.language)
        self._write(notice(seen.terminal, call.size, seen.language))
        give_up_at = time.monotonic() + RETRY_FOR_SECONDS
        while True:
            time.sleep(_SECONDS_BETWEEN_TRIES)
            if self._is_over:
                raise Trouble("silent", self._member.address)
            try:
                return self._dial()
            except Trouble as trouble:
                if trouble.reason not in _WORTH_RETRYING or time.monotonic() > give_up_at:
                    raise

    def _pass_screens(self, hub: HubConnection) -> End:
        """Until the hub ends the call, or the link breaks."""
        pinged_at = 0.0
        try:
            while not self._is_over:
                try:
                    content = hub.receive()
                except TimeoutError:
                    is_unanswered = pinged_at > hub.heard_at
                    if is_unanswered and time.monotonic() - pinged_at > _UNANSWERED_PING_SECONDS:
                        raise
                else:
                    if isinstance(content, End):
                        return content
                    self._take_from_hub(content)
                if pinged_at <= hub.heard_at and self._is_time_to_ping(hub):
                    pinged_at = time.monotonic()
                    hub.send(protocol.Ping())
            return End("exit")
        except (OSError, Garbled):
            return End("retry")
        finally:
            self._hub = None
            hub.close()

    def _is_time_to_ping(self, hub: HubConnection) -> bool:
        now = time.monotonic()
        if now - hub.sent_at > protocol.PING_SECONDS:
            return True
        return self._last_key_at > hub.heard_at and now - hub.heard_at > _UNANSWERED_KEY_SECONDS

    def _take_from_hub(self, content: bytes | protocol.Message) -> None:
        if isinstance(content, bytes):
            self._write(content)
        elif isinstance(content, Whereabouts):
            self._whereabouts = content
        elif isinstance(content, Report):
            self.report = content

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._channel.write(data) :]
        except OSError:
            self._hang_up_soon()
