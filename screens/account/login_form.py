"""Logging in and signing up in a browser, which asks for name and password at once, in a real form."""

from msgspec import Struct

from screens.terminal.events import Paste

_LOG_IN, _SIGN_UP = "log in", "sign up"


class FilledForm(Struct, frozen=True):
    is_sign_up: bool
    name: str
    password: str


def read_form(paste: Paste) -> FilledForm | None:
    """The page sends the form as a paste of three lines. None if this is some other paste."""
    match paste.text.split("\n"):
        case [purpose, name, password] if purpose in (_LOG_IN, _SIGN_UP) and name.strip() and password:
            return FilledForm(purpose == _SIGN_UP, name.strip(), password)
    return None
