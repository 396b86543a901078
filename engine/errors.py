"""The two ways in which the engine says no."""


class Refused(Exception):
    """The rules forbid this. `reason` is a code and `details` its facts; a screen words them."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class BadInput(Exception):
    """A file or argument cannot be used. The message is one line for the sysop, and names the cause."""
