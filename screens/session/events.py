"""What can happen in a call besides the caller's own input."""

from enum import Enum, auto


class Signal(Enum):
    """What `Call.next_event` returns when it stops waiting without any input."""

    REFRESH = auto()  # something that the screen watches has changed: read it again
    REDRAW = auto()  # the window, the minutes left or the alert has changed
    TIMEOUT = auto()


class CallEnded(Exception):
    """`reason` names the parting words; None when nobody is left to read them."""

    def __init__(self, reason: str | None) -> None:
        super().__init__(reason)
        self.reason = reason


class BackToMenu(Exception):
    """Closes every open screen and dialog on its way up. Only `screens/visit.py` catches it."""

    def __init__(self, message_key: str) -> None:
        super().__init__(message_key)
        self.message_key = message_key
