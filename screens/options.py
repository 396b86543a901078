"""What the sysop has chosen, as far as screens care."""

from msgspec import Struct, field

from engine.limits import Limits
from screens.terminal.canvas import Row


class Options(Struct, frozen=True):
    limits: Limits = field(default_factory=Limits)
    language: str = "en"
    editor: bool = True
    art: dict[str, list[Row]] = field(default_factory=dict)  # the sysop's own `title` and `goodbye`
    flut_help: list[list[str]] | None = None  # the pages of an original flut.help
