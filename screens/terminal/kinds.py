"""The terminals that we serve, and how to know one by the name that it reports."""

from typing import Literal, NamedTuple

from screens.terminal import charsets, keys
from screens.terminal.ansi import AmigaPainter, AnsiPainter, XtermPainter
from screens.terminal.eightbit import AtasciiPainter, PetsciiPainter
from screens.terminal.painter import Painter

KindName = Literal["ansi", "utf8", "amiga", "plain", "petscii", "atascii"]
Size = tuple[int, int]
NARROWEST = 40
SHORTEST = 8


class Kind(NamedTuple):
    name: KindName
    label: str
    charset: charsets.Charset
    key_table: keys.KeyTable
    painter: type[Painter] | None  # None: it only scrolls
    usual_size: Size = (80, 24)

    @property
    def takes_escapes(self) -> bool:
        return self.painter is not None and issubclass(self.painter, AnsiPainter)

    def decoder(self) -> keys.Decoder:
        return keys.Decoder(
            self.key_table, utf8=self.name in ("utf8", "plain"), eight_bit_csi=self.name == "amiga"
        )

    def usable_size(self, reported: Size | None, largest: Size) -> Size:
        columns, rows = reported or (0, 0)
        if self.usual_size[0] == NARROWEST:
            return NARROWEST - 1, max(SHORTEST, min(rows, 25)) if columns == NARROWEST else self.usual_size[1]
        columns = max(NARROWEST, min(columns or self.usual_size[0], largest[0]))
        rows = max(SHORTEST, min(rows or self.usual_size[1], largest[1]))
        return (columns, rows) if self.painter else (min(columns - 1, 72), self.usual_size[1])


# In the order of the TERMINAL question.
KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        Kind("ansi", "ANSI", charsets.CP437, keys.CP437_KEYS, AnsiPainter),
        Kind("utf8", "UTF-8", charsets.UNICODE, keys.ASCII_KEYS, XtermPainter),
        Kind("amiga", "Amiga", charsets.LATIN_1, keys.LATIN_1_KEYS, AmigaPainter),
        Kind("plain", "Plain", charsets.ASCII, keys.ASCII_KEYS, None),
        Kind("petscii", "PETSCII", charsets.PETSCII, keys.PETSCII_KEYS, PetsciiPainter, (40, 24)),
        Kind("atascii", "ATASCII", charsets.ATASCII, keys.ATASCII_KEYS, AtasciiPainter, (40, 23)),
    )
}

_NAME_STARTS = {
    "petscii": ("petscii", "c64", "c128", "commodore", "cbm"),
    "atascii": ("atascii", "atari"),
    "amiga": ("amiga", "topaz"),
    "plain": ("dumb", "tty33", "tty37", "glasstty", "plain"),
    "ansi": ("syncterm", "cterm", "ansi", "pcansi", "pc-ansi", "scoansi", "netrunner", "magiterm", "qodem"),
    "utf8": (
        *("xterm", "putty", "screen", "tmux", "linux", "rxvt", "vte", "gnome", "konsole", "alacritty"),
        *("kitty", "foot", "wezterm", "ghostty", "mintty", "iterm", "nsterm", "st-", "utf"),
    ),
}


def kind_named(reported: str) -> Kind | None:
    """None for a name such as `vt100`, which says nothing about the character set."""
    reported = reported.strip().lower()
    return next((KINDS[kind] for kind, starts in _NAME_STARTS.items() if reported.startswith(starts)), None)
