"""What a member keeps of its link, in one private file of the data folder."""

import os

import msgspec
from msgspec import Struct

from door.ways.host_call import MEMBER_FILE
from engine.errors import BadInput
from engine.store.system import read_bounded

PIN_BYTES = 20  # of the SHA-256 of the hub's certificate
_LONGEST_FILE = 4096


class Membership(Struct, frozen=True, kw_only=True):
    tag: str
    host: str
    port: int
    pin: str
    secret: str  # made here, and shown only to the holder of the pinned certificate

    @property
    def address(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}"

    def __repr__(self) -> str:
        return f"Membership({self.tag}@{self.address})"  # never the secret


def is_member(data: str) -> bool:
    return os.path.lexists(os.path.join(data, MEMBER_FILE))


def read_membership(data: str) -> Membership:
    path = os.path.join(data, MEMBER_FILE)
    try:
        return msgspec.json.decode(read_bounded(path, _LONGEST_FILE), type=Membership)
    except PermissionError:
        raise BadInput(f"{path}: private to another account; chown it to the one that runs the BBS") from None
    except (OSError, ValueError, msgspec.DecodeError):
        raise BadInput(f"{path}: damaged; run flutdoor leave, and join with a new invitation") from None
