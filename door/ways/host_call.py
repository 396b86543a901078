"""A call that a BBS hands to a door: who is calling, and how their bytes are to be read.

A door builds its line and its arrival from this alone. A linked door sends it to the hub, which builds the
same from it. So whatever a door learns about its host belongs here, and then holds in both places.
"""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from engine.club.identity import HostIdentity
from engine.limits import Limits

if TYPE_CHECKING:  # a linked door runs no screens, and starts without them
    from door.ways.stream import StreamLine
    from screens.visit import Arrival

MEMBER_FILE = "link/member.json"  # in the data folder of a board whose calls go to a hub


class HostCall(Struct, frozen=True, kw_only=True):
    identity: HostIdentity
    terminal: str = "ansi"  # the name of a kind
    terminal_is_fixed: bool = False
    size: tuple[int, int] | None = None  # columns, rows
    language: str = "en"  # unless the caller has chosen one
    seconds_left: Annotated[float, Meta(ge=-1e30, le=1e30)] | None = None

    def line(self, limits: Limits) -> "StreamLine":
        from door.ways.host_line import HostLine

        line = HostLine(limits)
        line.size = self.size
        return line

    def arrival(self, way: str) -> "Arrival":
        from screens.terminal.kinds import ANSI, KINDS
        from screens.visit import Arrival

        return Arrival(
            way,
            KINDS.get(self.terminal, ANSI),  # a newer member may know more kinds
            terminal_is_fixed=self.terminal_is_fixed,
            identity=self.identity,
            language=self.language,
            seconds_left=self.seconds_left,
        )
