"""The one line that a hub's sysop sends to a member's: `flutdoor1:TAG@HOST:PORT:CODE`.

The code holds the pin of the hub's certificate, a token that works once, and a checksum over the whole line.
No character of it means anything to a shell. No message quotes it, since the token is a secret.
"""

import base64
import re
import zlib
from typing import NamedTuple

from door.ways.link.membership import PIN_BYTES
from engine.errors import BadInput

TOKEN_BYTES = 16
_FORMAT = 1
_CHECKSUM_BYTES = 4
_HOST = r"[a-z0-9][a-z0-9._-]{0,252}|[0-9a-f:.]{2,45}"
_PARTS = re.compile(rf"flutdoor1:([a-z0-9]+)@({_HOST}):([0-9]{{1,5}}):([a-z2-7]{{64}})")
_WRAPPING = "\"'`<>.“”‘’\ufeff"  # as mail and chat put round it


class Invitation(NamedTuple):
    tag: str
    host: str
    port: int
    pin: str  # in hex, as is the token
    token: str

    def as_line(self) -> str:
        start = f"flutdoor{_FORMAT}:{self.tag}@{self.host}:{self.port}:"
        secrets = bytes.fromhex(self.pin + self.token)
        checksum = zlib.crc32(start.encode() + secrets).to_bytes(_CHECKSUM_BYTES)
        return start + base64.b32encode(secrets + checksum).decode().lower()


def read_invitation(pasted: str) -> Invitation:
    """Line breaks, quotes and capitals do no harm."""
    line = "".join(pasted.split()).strip(_WRAPPING).lower()
    start = re.match(r"flutdoor([0-9]{1,4}):", line)
    if not start:
        raise BadInput("that is not an invitation; paste the line that begins with flutdoor1:")
    if int(start[1]) > _FORMAT:
        raise BadInput("that invitation is from a newer flutdoor; upgrade this one, then join again")
    parts = _PARTS.fullmatch(line)
    if parts:
        tag, host, port, code = parts.groups()
        secrets = base64.b32decode(code.upper())[:-_CHECKSUM_BYTES]
        invitation = Invitation(tag, host, int(port), secrets[:PIN_BYTES].hex(), secrets[PIN_BYTES:].hex())
        if invitation.as_line() == line:
            return invitation
    raise BadInput("the invitation is mistyped or cut off; paste the whole line again")


def read_address(text: str) -> tuple[str, int]:
    """`HOST:PORT`, with or without brackets round an IPv6 address."""
    host, _, port = text.strip().lower().rpartition(":")
    host = host.removeprefix("[").removesuffix("]")
    is_port = re.fullmatch(r"[0-9]{1,5}", port) and 1 <= int(port) <= 65535
    if not is_port or not re.fullmatch(_HOST, host):
        raise BadInput(f"--address: {text!a} is not like bbs.example.org:2324")
    if host in ("0.0.0.0", "::"):
        raise BadInput("--address: give the name or address by which the other board reaches this machine")
    return host, int(port)
