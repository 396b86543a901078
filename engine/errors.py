"""The two ways in which the engine says no: to a caller, and to the sysop."""


class Refused(Exception):
    """The rules forbid this. `reason` is a code and `details` its facts; a screen words them."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Fault(Exception):
    """Its message is one line for the sysop, and names the cause."""


class BadInput(Fault):
    """A file or argument cannot be used."""
