"""What the sysop has chosen, as far as screens care."""

from msgspec import Struct, field

from screens.terminal.picture import Picture


class Options(Struct, frozen=True):
    language: str = "en"
    editor: bool = True
    art: dict[str, Picture] = field(default_factory=dict)  # the sysop's own `title` and `goodbye`
    flut_help: list[list[str]] | None = None  # the pages of an original flut.help
    web_url: str = ""  # the public address of the web page, for links
    board_name: str = ""
