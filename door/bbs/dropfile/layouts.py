"""Which line of which drop file holds what. Lines count from 1; the hosts' quirks are the reader's."""

import re

from msgspec import Struct


class Layout(Struct, frozen=True):
    name: str
    shortest: int  # a file with fewer lines was cut off
    lines: dict[str, int]


BBSDEV = Layout(
    "BBSDEV.DRP",
    shortest=19,
    lines={
        "format version": 1,
        "connection type": 2,
        "socket handle": 3,
        "alias": 4,
        "user key": 5,
        "width": 6,
        "height": 7,
        "ANSI flag": 8,
        "logoff time": 11,
        "encoding": 12,
        "language": 13,
        "security level": 17,
    },
)
DOOR32 = Layout(
    "DOOR32.SYS",
    shortest=11,
    lines={
        "connection type": 1,
        "socket handle": 2,
        "software": 4,
        "user number": 5,
        "real name": 6,
        "alias": 7,
        "security level": 8,
        "minutes left": 9,
        "emulation": 10,
    },
)
CHAIN = Layout(
    "CHAIN.TXT",
    shortest=17,
    lines={
        "user number": 1,
        "alias": 2,
        "real name": 3,
        "width": 9,
        "height": 10,
        "security level": 11,
        "emulation": 14,
        "seconds left": 16,
    },
)
DOOR_SYS = Layout(
    "DOOR.SYS",
    shortest=21,
    lines={
        "real name": 10,
        "security level": 15,
        "minutes left": 19,
        "graphics mode": 20,
        "height": 21,
        "user number": 26,
        "alias": 36,
    },
)
DORINFO = Layout(
    "DORINFOx.DEF",
    shortest=12,
    lines={"alias": 7, "last name": 8, "emulation": 10, "security level": 11, "minutes left": 12},
)

RICHEST_FIRST = (BBSDEV, DOOR32, CHAIN, DOOR_SYS, DORINFO)
NAMES = ", ".join(layout.name for layout in RICHEST_FIRST)

# Not read, but a fresh one shows that the files beside it are left over from an earlier call.
OTHER_FORMATS = {"CALLINFO.BBS", "DOORFILE.SR", "PCBOARD.SYS", "SFDOORS.DAT", "TRIBBS.SYS", "XTRN.DAT"}


def layout_of(file_name: str) -> Layout | None:
    name = file_name.upper()
    for layout in RICHEST_FIRST:
        if layout.name == name:
            return layout
    if re.fullmatch(r"DORINFO[0-9A-Z]*\.DEF", name):  # with the node in place of the x
        return DORINFO
    return None
