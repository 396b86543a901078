"""Which telnet options are on, agreed by the rules of RFC 1143, so that no two parties can argue for ever."""

from collections.abc import Collection
from enum import Enum, auto

from door.ways.telnet_commands import IAC

_MOST_REPLIES = 200  # or a caller who keeps asking could keep us answering


class _State(Enum):
    OFF = auto()
    ON = auto()
    ASKED_OFF = auto()
    ASKED_ON = auto()


class Options:
    """Those of one side of the line. We say WILL and WONT about ours, and DO and DONT about the caller's."""

    def __init__(self, known: Collection[int], yes: int, no: int, outbox: bytearray) -> None:
        """What must be said to the caller is added to `outbox`."""
        self.refused: set[int] = set()  # by the caller, and not agreed to since
        self._known = known
        self._yes, self._no = yes, no
        self._outbox = outbox
        self._states: dict[int, _State] = {}
        self._wanted_next: dict[int, bool] = {}  # a change of mind, which waits for the answer to a request
        self._replies = 0

    def is_on(self, option: int) -> bool:
        return self._states.get(option) is _State.ON

    def ask(self, option: int, wanted: bool) -> None:
        state = self._states.get(option, _State.OFF)
        if state in (_State.ASKED_ON, _State.ASKED_OFF):
            self._wanted_next[option] = wanted
        elif wanted and state is _State.OFF:
            self._states[option] = _State.ASKED_ON
            self._say(self._yes, option)
        elif not wanted and state is _State.ON:
            self._states[option] = _State.ASKED_OFF
            self._say(self._no, option)

    def heard_yes(self, option: int) -> None:
        if option not in self._known:
            self._reply(self._no, option)
            return
        state = self._states.get(option, _State.OFF)
        if state is _State.OFF:
            self._reply(self._yes, option)
        self.refused.discard(option)
        # Nobody may refuse to switch an option off.
        self._states[option] = _State.OFF if state is _State.ASKED_OFF else _State.ON
        self._ask_what_waited(option)

    def heard_no(self, option: int) -> None:
        state = self._states.pop(option, _State.OFF)
        if state is _State.ON:
            self._reply(self._no, option)
        if state in (_State.ON, _State.ASKED_ON):
            self.refused.add(option)
            self._wanted_next.pop(option, None)
        self._ask_what_waited(option)

    def _ask_what_waited(self, option: int) -> None:
        if option in self._wanted_next:
            self.ask(option, self._wanted_next.pop(option))

    def _reply(self, verb: int, option: int) -> None:
        self._replies += 1
        if self._replies <= _MOST_REPLIES:
            self._say(verb, option)

    def _say(self, verb: int, option: int) -> None:
        self._outbox += bytes((IAC, verb, option))
