"""What every stored file has in common. `engine/store/registry.py` lists them all."""

from msgspec import Struct


class Document(Struct, frozen=True, kw_only=True):
    def check(self) -> None:
        """Raise ValueError for content that has the right types but cannot be true.

        The store calls this on each file that it reads, so the rest of the program may rely on it.
        """


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)
