"""The terminals that we serve. What one can do is a field here: no other code tests a kind's name."""

from msgspec import Struct
from msgspec.structs import replace

from screens.terminal import charsets, keys
from screens.terminal.ansi import AmigaPainter, AnsiPainter, NarrowXtermPainter, XtermPainter
from screens.terminal.decoder import Decoder
from screens.terminal.eightbit import AtasciiPainter, PetsciiPainter
from screens.terminal.painter import Painter

Size = tuple[int, int]  # columns, rows
NARROWEST = 40
SHORTEST = 8
_TALLEST_FIXED = 25
_WIDEST_SCROLLING = 72
SYNCTERM = ("syncterm", "cterm")
# They send whole lines, and have a scrolling page with no cursor.
MUD_CLIENTS = (
    *("mudlet", "mushclient", "tintin", "zmud", "cmud", "blightmud", "tinyfugue"),
    *("mudrammer", "blowtorch", "kildclient", "beip", "potato", "atlantis"),
)
_TOPAZ_PLUS = 40


class Kind(Struct, frozen=True):
    name: str  # in flags, config and accounts
    label: str  # in the TERMINAL question and Settings
    reported_names: tuple[str, ...]  # how its telnet terminal type or $TERM starts, in lower case
    charset: charsets.Charset
    key_table: keys.KeyTable
    painter: type[Painter] | None  # None: it only scrolls, or is a browser
    shapes: str  # which set it gets from `buckets.toml` and `pawns.toml` in `data/art`
    art_forms: tuple[str, ...]  # which `data/art/*-FORM.ans` it can show, the best first
    usual_size: Size = (80, 24)
    fixed_width: bool = False  # always as wide as usual, and its last column must stay empty
    has_square_cells: bool = False  # where others' are twice as tall as wide
    sends_utf8: bool = False
    is_converted_by_hosts: bool = False  # for a UTF-8 caller, whose keys then come to us unconverted
    sends_eight_bit_csi: bool = False  # 0x9B in place of `ESC [`
    has_commodore_keys: bool = False  # no Tab, and RUN/STOP in place of Esc
    takes_escapes: bool = False  # so it can be asked for its cursor and its mouse
    font: int | None = None  # SyncTERM's number for the font that it needs
    has_colour: bool = True
    bell: bytes = b"\x07"
    shows_sysop_art: bool = False  # which is drawn in CP437 and 16 colours
    is_modern: bool = False  # a window on a fast line, with an xterm's mouse and bracketed paste
    scrolling: bool = False  # it has no cursor control
    is_browser: bool = False  # our own web page, which is sent cells and controls in place of escapes
    is_touched: bool = False  # by a finger, so there may be no keyboard
    borrows_pictures_of: str = ""  # the name of another kind

    @property
    def pictures(self) -> str:
        """The name of the kind for which its pictures are drawn."""
        return self.borrows_pictures_of or self.name

    def decoder(self, may_type_utf8: bool = False) -> Decoder:
        """A caller behind a host `may_type_utf8` though we send CP437. Then either is read."""
        if self.is_converted_by_hosts and may_type_utf8:
            return Decoder(self.key_table, utf8=True)
        return Decoder(self.key_table, self.sends_utf8, self.sends_eight_bit_csi)

    def has_xterm_modes(self, reported_name: str) -> bool:
        """Whether mouse reports and bracketed paste are known to work, whatever character set is on."""
        if not self.takes_escapes:
            return False
        return self.is_modern or reported_name.lower().startswith(SYNCTERM + UTF8.reported_names)

    def usable_size(self, reported: Size | None, largest: Size) -> Size:
        columns, rows = reported or (0, 0)
        usual_columns, usual_rows = self.usual_size
        if self.fixed_width:
            if columns != usual_columns:  # the report is about some other window
                return usual_columns - 1, usual_rows
            return usual_columns - 1, _within(rows, SHORTEST, _TALLEST_FIXED)
        columns = _within(columns or usual_columns, NARROWEST, largest[0])
        if self.scrolling:
            return min(columns - 1, _WIDEST_SCROLLING), usual_rows
        return columns, _within(rows or usual_rows, SHORTEST, largest[1])


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


ANSI = Kind(
    name="ansi",
    label="ANSI",
    reported_names=(
        *("syncterm", "cterm", "ansi", "pcansi", "pc-ansi", "scoansi"),
        *("netrunner", "magiterm", "qodem"),
    ),
    charset=charsets.CP437,
    key_table=keys.CP437_KEYS,
    painter=AnsiPainter,
    shapes="ansi",
    art_forms=("wide", "narrow"),
    is_converted_by_hosts=True,
    takes_escapes=True,
    shows_sysop_art=True,
)
UTF8 = Kind(
    name="utf8",
    label="UTF-8",
    reported_names=(
        *("xterm", "putty", "screen", "tmux", "linux", "rxvt", "vte", "gnome", "konsole", "alacritty"),
        *("kitty", "foot", "wezterm", "ghostty", "mintty", "iterm", "nsterm", "st-", "utf"),
    ),
    charset=charsets.UNICODE,
    key_table=keys.ASCII_KEYS,
    painter=XtermPainter,
    shapes="utf8",
    art_forms=("wide", "narrow"),
    sends_utf8=True,
    takes_escapes=True,
    shows_sysop_art=True,
    is_modern=True,
)
AMIGA = Kind(
    name="amiga",
    label="Amiga",
    reported_names=("amiga", "topaz"),
    charset=charsets.LATIN_1,
    key_table=keys.LATIN_1_KEYS,
    painter=AmigaPainter,
    shapes="amiga",
    art_forms=("amiga", "amiga-narrow", "plain"),
    sends_eight_bit_csi=True,
    font=_TOPAZ_PLUS,
    takes_escapes=True,
)
PLAIN = Kind(
    name="plain",
    label="Plain",
    reported_names=(
        *("dumb", "tty33", "tty37", "glasstty", "plain"),
        *("vt52", "atarist", "atari-st", "atari st"),  # their escapes are not ANSI's
        *MUD_CLIENTS,
    ),
    charset=charsets.ASCII,
    key_table=keys.ASCII_KEYS,
    painter=None,
    shapes="plain",
    art_forms=("plain",),
    sends_utf8=True,
    has_colour=False,
    scrolling=True,
)
PETSCII = Kind(
    name="petscii",
    label="PETSCII",
    reported_names=("petscii", "c64", "c128", "commodore", "cbm"),
    charset=charsets.PETSCII,
    key_table=keys.PETSCII_KEYS,
    has_commodore_keys=True,
    painter=PetsciiPainter,
    shapes="petscii",
    art_forms=("c64", "narrow"),
    usual_size=(40, 24),
    fixed_width=True,
    has_square_cells=True,
)
ATASCII = Kind(
    name="atascii",
    label="ATASCII",
    reported_names=("atascii", "atari"),
    charset=charsets.ATASCII,
    key_table=keys.ATASCII_KEYS,
    painter=AtasciiPainter,
    shapes="atascii",
    art_forms=("atari", "narrow"),
    usual_size=(40, 23),
    fixed_width=True,
    has_square_cells=True,
    has_colour=False,
    bell=b"\xfd",
)

# In the order of the TERMINAL question, whose numbers are public: a new kind goes last.
KINDS = {kind.name: kind for kind in (ANSI, UTF8, AMIGA, PLAIN, PETSCII, ATASCII)}

# Nobody chooses this either: a probe finds it out. The Amiga's art needs no lines or blocks.
UTF8_NARROW = replace(
    UTF8,
    charset=charsets.UNICODE_NARROW,
    painter=NarrowXtermPainter,
    shapes=AMIGA.shapes,
    art_forms=AMIGA.art_forms,
    borrows_pictures_of=AMIGA.name,
    shows_sysop_art=False,
)

# The web page says which of these it is, so nobody chooses them. Each keeps the name, and so the art, of
# the terminal that it looks like.
BROWSER = replace(UTF8, label="Browser", painter=None, is_browser=True)
_BROWSERS = {
    "browser": BROWSER,
    "browser-touch": replace(BROWSER, is_touched=True),
    "browser-plain": replace(PLAIN, label="Browser", charset=charsets.UNICODE_TEXT, is_browser=True),
}


def kind_named(reported: str) -> Kind | None:
    """None for a name such as `vt100`, which says nothing about the character set."""
    reported = reported.strip().lower()
    if reported in _BROWSERS:
        return _BROWSERS[reported]
    for kind in KINDS.values():
        if reported.startswith(kind.reported_names):
            return kind
    return None
