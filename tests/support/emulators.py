"""What each terminal would show for our bytes. Each fails on anything that its terminal lacks."""

import codecs
import re
import unicodedata

import pyte

_ANSI_SYS = re.compile(
    rb"\x1b\[(?:\d*[ABCD]|(?:\d+;\d+)?H|2J|K|6n|(?:(?:0|1|3[0-7]|4[0-7]);?)+m|\?(?:100[06]|2004)[hl])"
)
_SEQUENCE = re.compile(rb"\x1b\[[0-?]*[@-~]")
SYNCTERM, FTELNET = b"=67;84;101;114;109;1;332", b"?50;86;84;88"
_SYNCTERMS_OWN = re.compile(rb"\x1b\[(?:c|=1n|0;(\d+) D)")


class Emulator:
    enter, backspace = b"\r", b"\x08"
    arrows = dict(
        zip(("up", "down", "left", "right"), (b"\x1b[A", b"\x1b[B", b"\x1b[D", b"\x1b[C"), strict=True)
    )
    encoding = "ascii"
    strict = True
    bell = b"\x07"

    def __init__(self, size):
        self.columns, self.rows = size
        self.answers = b""
        self.rings = 0

    def without_bell(self, data):
        self.rings += data.count(self.bell)
        return data.replace(self.bell, b"")

    def encode(self, text):
        return text.encode(self.encoding).replace(b"\r", self.enter).replace(b"\b", self.backspace)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)


class _Screen(pyte.Screen):
    """pyte wraps late, like xterm. A classic terminal wraps at once, and scrolls at the last cell."""

    classic = False
    draws_double = False  # the characters whose width Unicode leaves open

    def draw(self, data):
        for character in data:
            last_cell = (self.cursor.x, self.cursor.y) == (self.columns - 1, self.lines - 1)
            assert not (last_cell and self.owner.strict), "wrote the last cell"
            super().draw(character)
            if self.draws_double and unicodedata.east_asian_width(character) == "A":
                super().draw(" ")
            if self.classic and self.cursor.x == self.columns:
                self.carriage_return()
                self.linefeed()

    def write_process_input(self, data):
        self.owner.answers += data.encode()


class Utf8(Emulator):
    encoding, reports = "utf-8", "xterm"

    def __init__(self, size=(80, 24)):
        super().__init__(size)
        self.screen = _Screen(*size)
        self.screen.owner, self.screen.classic = self, self.encoding != "utf-8"
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder(self.encoding)()

    def feed(self, data):
        self._decoder.errors = "strict" if self.strict else "replace"
        self._stream.feed(self._decoder.decode(self.without_bell(data)))

    def resize(self, size):
        self.columns, self.rows = size
        self.screen.resize(self.rows, self.columns)

    @property
    def lines(self):
        buffer = self.screen.buffer
        return ["".join(buffer[y][x].data for x in range(self.columns)) for y in range(self.rows)]


class Ansi(Utf8):
    encoding, reports = "cp437", "syncterm"
    lacks = rb"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f\xff]"
    maker = None  # its answer to `ESC[c`; None for a terminal that keeps to ANSI.SYS
    font = 0
    _unfinished = b""

    def feed(self, data):
        data = self._unfinished + self.without_bell(data)
        cut = re.search(rb"\x1b(\[[ 0-?]*)?$", data)
        data, self._unfinished = (data[: cut.start()], cut[0]) if cut else (data, b"")
        data = _SYNCTERMS_OWN.sub(self._as_syncterm, data)
        super().feed(data)
        if self.strict:
            for sequence in _SEQUENCE.findall(data):
                self.check(sequence)
            assert not re.search(self.lacks, _SEQUENCE.sub(b"", data)), data

    def _as_syncterm(self, sequence):
        if not self.maker:
            assert sequence[0] == b"\x1b[c", sequence[0]
        elif sequence[0] == b"\x1b[c":
            self.answers += b"\x1b[%bc" % self.maker
        elif sequence[0] == b"\x1b[=1n":
            self.answers += b"\x1b[=1;46;99;%d;0;0;0n" % self.font
        else:
            self.font = int(sequence[1])
        return b""

    def check(self, sequence):
        assert _ANSI_SYS.fullmatch(sequence), sequence


class Amiga(Ansi):
    encoding, reports = "latin-1", "amiga"
    lacks = rb"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\xff]"

    def check(self, sequence):
        super().check(sequence)
        assert not re.search(rb"[\[;]1[;m]", sequence) or not sequence.endswith(b"m"), (
            "bold is no colour here"
        )


class Plain(Emulator):
    reports = "dumb"

    def __init__(self, size=(80, 24)):
        super().__init__(size)
        self.paper = [""]
        self.read_to = 0  # `lines` starts here, so a test sees only what came after its last key

    def feed(self, data):
        for character in self.without_bell(data).decode("ascii" if self.strict else "latin-1"):
            if character == "\n":
                self.paper.append("")
            elif character == "\b":
                self.paper[-1] = self.paper[-1][:-1]
            elif character != "\r":
                assert character.isprintable() or not self.strict, character
                self.paper[-1] += character
                assert len(self.paper[-1]) < self.columns or self._is_typed(), self.paper[-1]

    def _is_typed(self):
        return re.match(r"[\w ]+: ", self.paper[-1]) and not self.paper[-1].endswith(".")

    @property
    def lines(self):
        return self.paper[self.read_to :]


class _EightBit(Emulator):
    def __init__(self, size):
        super().__init__(size)
        self.clear()

    def clear(self):
        self.cells = [[" "] * self.columns for _ in range(self.rows)]
        self.inverse = set()
        self.written = {}  # the byte and the colour code at each place, for pictures
        self.x = self.y = 0

    def move(self, dx, dy):
        self.x, self.y = self.x + dx, self.y + dy
        if not self.strict and self.y == self.rows:
            self.cells, self.y = [*self.cells[1:], [" "] * self.columns], self.rows - 1
        assert self.x >= 0 and 0 <= self.y < self.rows, "moved off the screen"
        if self.x == self.columns:
            assert not self.strict, "wrote column 40, which inserts a line on the real machine"
            self.move(-self.x, 1)

    def put(self, character, inverse, code, colour=None):
        self.written[self.x, self.y] = code, colour
        self.cells[self.y][self.x] = character
        (self.inverse.add if inverse else self.inverse.discard)((self.x, self.y))
        self.move(1, 0)

    def step(self, code):
        for (_, key), (dx, dy) in zip(self.arrows.items(), ((0, -1), (0, 1), (-1, 0), (1, 0)), strict=True):
            if key[0] == code:
                self.move(dx, dy)
                return True
        return False

    @property
    def lines(self):
        return ["".join(row) for row in self.cells]


class Petscii(_EightBit):
    reports, backspace = "PETSCII", b"\x14"
    arrows = dict(zip(Emulator.arrows, (b"\x91", b"\x11", b"\x9d", b"\x1d"), strict=True))
    _COLOURS = b"\x90\x05\x1c\x9f\x9c\x1e\x1f\x9e\x81\x95\x96\x97\x98\x99\x9a\x9b"

    def __init__(self, size=(40, 24)):
        super().__init__(size)
        self._reverse = False
        self._colour = 0x9B

    def encode(self, text):
        data = super().encode(text)
        return bytes(
            code - 0x20 if 0x61 <= code <= 0x7A else code + 0x80 * (0x41 <= code <= 0x5A) for code in data
        )

    def feed(self, data):
        for code in self.without_bell(data):
            if code in (0x12, 0x92):
                self._reverse = code == 0x12
            elif code == 0x0D:
                self._reverse = False
                self.move(-self.x, 1)
            elif code == 0x93:
                self.clear()
            elif code in self._COLOURS:
                self._colour = code
            elif code != 0x0E and not self.step(code):
                shown = 0x20 <= code <= 0x5F or 0xA0 <= code <= 0xDF
                assert (shown and code != 0x22) or not self.strict, hex(code)
                if shown:
                    letter = chr(code + 0x20) if 0x41 <= code <= 0x5A else chr(code & 0x7F)
                    character = letter if code < 0x5E or 0xC1 <= code <= 0xDA else "▒"
                    self.put(character, self._reverse, code, self._colour)


class Atascii(_EightBit):
    reports, enter, backspace = "ATASCII", b"\x9b", b"\x7e"
    bell = b"\xfd"
    arrows = dict(zip(Emulator.arrows, (b"\x1c", b"\x1d", b"\x1e", b"\x1f"), strict=True))

    def __init__(self, size=(40, 23)):
        super().__init__(size)

    def feed(self, data):
        for code in self.without_bell(data):
            if code == 0x9B:
                self.move(-self.x, 1)
            elif code == 0x7D:
                self.clear()
            elif not self.step(code):
                low = code & 0x7F
                assert not (0x1B <= low <= 0x1F or low >= 0x7D) or not self.strict, hex(code)
                graphic = "●" if low == 0x14 else "▒"
                self.put(chr(low) if 0x20 <= low <= 0x7A else graphic, code > 0x7F, code)


EMULATORS = {
    "ansi": Ansi,
    "utf8": Utf8,
    "amiga": Amiga,
    "plain": Plain,
    "petscii": Petscii,
    "atascii": Atascii,
}
