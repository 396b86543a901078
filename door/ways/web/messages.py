"""What our page and the server tell each other about the call itself, as JSON in text messages.

Screens and keys travel beside these, in binary messages.
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

SUBPROTOCOL = "flutdoor"
_Cells = Annotated[int, Meta(ge=0, le=65535)]
_Word = Annotated[str, Meta(max_length=200)]


class _Message(Struct, frozen=True, tag_field="type"):
    pass


# From the page.


class Hello(_Message, frozen=True, tag="hello"):
    """Always the first."""

    terminal: _Word = ""
    columns: _Cells = 0
    rows: _Cells = 0
    language: str = ""  # the browser's, such as "de-AT"
    link: str = ""  # what follows the `#` in the page's address
    resume: str = ""  # from the `Welcome` of a call that may still be held
    device: str = ""  # from `Device`
    sign_out: bool = False  # ends what `resume` and `device` stand for


class Size(_Message, frozen=True, tag="size"):
    columns: _Cells
    rows: _Cells


class Remember(_Message, frozen=True, tag="remember"):
    wanted: bool


class Ping(_Message, frozen=True, tag="ping"):
    """A script cannot send the WebSocket's own."""


FromPage = Hello | Size | Remember | Ping

# To the page.


class Welcome(_Message, frozen=True, tag="welcome"):
    resume: str
    resumed: bool


class Device(_Message, frozen=True, tag="device"):
    token: str  # stands for the login from now on; empty if the one that the page has is of no more use


class Place(_Message, frozen=True, tag="place"):
    link: str


class Pong(_Message, frozen=True, tag="pong"):
    pass


class End(_Message, frozen=True, tag="end"):
    """Without one, the page takes a closed socket for an accident, and connects again."""

    reason: str


ToPage = Welcome | Device | Place | Pong | End

_DECODER = msgspec.json.Decoder(FromPage)


def decode(text: bytes) -> FromPage | None:
    """None for what we do not understand, such as a newer page might send."""
    try:
        message: FromPage = _DECODER.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return message


def encode(message: ToPage) -> bytes:
    return msgspec.json.encode(message)
