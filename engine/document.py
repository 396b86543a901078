"""What every stored file has in common."""

from msgspec import Struct

FORMAT = 1


class Document(Struct, frozen=True, kw_only=True, dict=True):
    format: int = FORMAT
