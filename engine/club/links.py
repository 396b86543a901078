"""The boards that a hub has invited to send it their callers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from engine.document import Document, require
from engine.time import Moment, check_moments


class Link(Struct, frozen=True, kw_only=True):
    """Of the invitation and the secret only digests are kept."""

    tag: str  # the realm of its callers
    port: Annotated[int, Meta(ge=1, le=65535)]  # in its latest invitation
    invitation: str = ""
    invitation_is_used: bool = False
    secret: str = ""  # empty unless it is linked
    ended: Literal["unlinked", "left"] | None = None
    joined: Moment | None = None  # for the first time
    last_call: Moment | None = None
    calls: int = 0
    version: str = ""  # of its flutdoor, when last heard

    @property
    def is_invited(self) -> bool:
        return bool(self.invitation) and not self.invitation_is_used

    @property
    def is_linked(self) -> bool:
        return bool(self.secret)


class Links(Document, frozen=True, kw_only=True):
    boards: dict[str, Link] = field(default_factory=dict)  # by tag

    @property
    def current(self) -> list[Link]:
        """Those that may call, now or once they have joined."""
        return [link for link in self.boards.values() if link.is_linked or link.is_invited]

    def check(self) -> None:
        for tag, link in self.boards.items():
            require(tag == link.tag, "a board is listed under another's tag")
            check_moments(link.joined, link.last_call)
